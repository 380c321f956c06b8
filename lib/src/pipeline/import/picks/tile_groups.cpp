#include "tile_groups.hpp"

#include "footprint.hpp"

#include <walkbake/core/disjoint_sets.hpp>
#include <walkbake/import/fill_in.hpp>

#include <algorithm>
#include <map>
#include <tuple>

namespace walkbake {
namespace {

void add_templates(const Reference& reference, std::vector<std::string>& templates) {
    if (const auto* place = std::get_if<Mention>(&reference)) return templates.push_back(place->text);
    for (const Pick::Test& test : std::get<Pick>(reference).tests)
        for (const Pattern& value : test.any_of)
            templates.push_back(value.text());
}

void add_question(const Pick& pick, std::vector<std::string> templates,
                  std::vector<TileQuestion>& questions) {
    if (!pick.of_tiles) return;
    TileQuestion& question = questions.emplace_back(TileQuestion{pick, {}, std::move(templates)});
    question.pick.tests.clear();
    for (const Pick::Test& test : pick.tests) {
        const bool is_open = std::any_of(test.any_of.begin(), test.any_of.end(),
                                         [](const Pattern& value) { return has_placeholder(value.text()); });
        (is_open ? question.open_tests : question.pick.tests).push_back(test);
    }
}

/// For each question, all that its answer depends on. Nothing for one that the tile does not match.
using TileAnswers = std::vector<std::optional<std::vector<std::string>>>;

TileAnswers answers_of(const Piece& tile, std::span<const TileQuestion> questions) {
    TileAnswers answers;
    for (const TileQuestion& question : questions) {
        auto& answer = answers.emplace_back();
        const std::vector<Match> matches = matches_of(question.pick, tile);
        if (matches.empty()) {
            // It is to be a broken link.
            if (auto text = misfit_in(question.pick, tile)) answer = std::vector{*std::move(text)};
            continue;
        }
        answer.emplace();
        for (const Pick::Test& test : question.open_tests)
            for (const std::string_view value : values_for(test, tile, true))
                answer->push_back(test.label() + "=" + std::string(value));
        for (const Match& match : matches)
            for (const std::string& text : question.templates)
                for (std::string& filled : fill_in(text, match).texts)
                    answer->push_back(std::move(filled));
    }
    return answers;
}

/// Cells side by side whose tiles answer alike.
struct TileRun {
    std::size_t kind = 0;  ///< The number of those answers.
    Rect pixels;
    std::size_t tile = 0;  ///< That of its first cell.
};

/// Lists the cells of one layer that some question matches.
class RunLister final : public TileVisitor {
public:
    RunLister(std::span<const TileQuestion> questions, Size cell, Point shift)
        : questions_(questions), cell_(cell), shift_(shift) {}

    std::optional<std::size_t> meet(const Piece& tile, const TileForm&) override {
        TileAnswers answers = answers_of(tile, questions_);
        if (std::none_of(answers.begin(), answers.end(), [](const auto& one) { return one.has_value(); }))
            return std::nullopt;
        tiles_.emplace_back(tile, kinds_.try_emplace(std::move(answers), kinds_.size()).first->second);
        return tiles_.size() - 1;
    }

    void put(std::size_t tile, Point corner) override { put_row(tile, corner, 1, cell_.w); }

    void put_row(std::size_t tile, Point corner, int count, int) override {
        append({tiles_[tile].second, Rect::at(corner + shift_, {count * cell_.w, cell_.h}), tile});
    }

    /// By kind and then in reading order, each as long as it can be.
    [[nodiscard]] std::vector<TileRun> take_runs() {
        std::vector<TileRun> pieces = std::exchange(runs_, {});
        std::stable_sort(pieces.begin(), pieces.end(), [](const TileRun& a, const TileRun& b) {
            return std::tie(a.kind, a.pixels.y, a.pixels.x) < std::tie(b.kind, b.pixels.y, b.pixels.x);
        });
        for (const TileRun& piece : pieces)
            append(piece);
        return std::move(runs_);
    }

    [[nodiscard]] const Piece& tile(std::size_t number) const { return tiles_[number].first; }

private:
    void append(const TileRun& run) {
        TileRun* last = runs_.empty() ? nullptr : &runs_.back();
        if (last != nullptr && last->kind == run.kind && last->pixels.y == run.pixels.y &&
            last->pixels.x <= run.pixels.x && run.pixels.x <= last->pixels.right()) {
            last->pixels = hull(last->pixels, run.pixels);
        } else {
            runs_.push_back(run);
        }
    }

    std::span<const TileQuestion> questions_;
    Size cell_;
    Point shift_;
    std::map<TileAnswers, std::size_t> kinds_;
    std::vector<std::pair<Piece, std::size_t>> tiles_;  ///< Each with its kind.
    std::vector<TileRun> runs_;
};

/// Joins each run to those of its kind that it touches in the row above.
DisjointSets connect_runs(std::span<const TileRun> runs) {
    DisjointSets groups(runs.size());
    std::uint32_t first_above = 0;
    for (std::uint32_t i = 0; i < runs.size(); ++i) {
        const Rect own = runs[i].pixels;
        const auto row_of = [&](std::uint32_t other) {
            return std::pair(runs[other].kind, runs[other].pixels.bottom());
        };
        const std::pair above(runs[i].kind, own.y);
        while (std::pair(row_of(first_above), runs[first_above].pixels.right()) <= std::pair(above, own.x))
            ++first_above;
        for (std::uint32_t j = first_above; row_of(j) == above && runs[j].pixels.x < own.right(); ++j)
            groups.join(i, j);
    }
    return groups;
}

Rect box_round(std::span<const Rect> runs) {
    Rect box;
    for (const Rect run : runs)
        box = hull(box, run);
    return box;
}

/// The middle of a ring or an L lies off it, and a point must lie on it.
Rect figure_box_of(std::span<const Rect> runs, Size cell) {
    const Rect box = box_round(runs);
    if (std::all_of(runs.begin(), runs.end(), [&](Rect run) { return run.w == box.w; })) return box;
    const Point middle{box.x + (box.w - cell.w) / 2, box.y + (box.h - cell.h) / 2};
    const auto steps_to_middle = [&](Point at) {
        return std::abs(at.x - middle.x) + std::abs(at.y - middle.y);
    };
    Point best = runs.front().corner();
    for (const Rect run : runs) {
        const int column = std::clamp(middle.x - run.x, 0, run.w - cell.w) / cell.w;
        const Point corner{run.x + column * cell.w, run.y};
        if (steps_to_middle(corner) < steps_to_middle(best)) best = corner;
    }
    return Rect::at(best, cell);
}

void add_groups(const EditorMap& map, const EditorLayer& layer, Sheets& sheets,
                std::span<const TileQuestion> questions, std::vector<MapObject>& objects) {
    // An isometric layer's offset only lifts its art.
    RunLister lister(questions, layer.grid, (map.diamond ? Point{} : layer.offset) - map.area.corner());
    Allowance allowance({}, map.place);
    layer.walk({lister, map.area, sheets.solid_size(), allowance});
    const std::vector<TileRun> runs = lister.take_runs();
    DisjointSets sets = connect_runs(runs);

    // A set's root is its first run, so these sort in reading order.
    std::map<std::tuple<int, int, std::uint32_t>, std::vector<Rect>> groups;
    for (std::uint32_t i = 0; i < runs.size(); ++i) {
        const std::uint32_t root = sets.root_of(i);
        groups[{runs[root].pixels.y, runs[root].pixels.x, root}].push_back(runs[i].pixels);
    }
    for (auto& [first, rects] : groups) {
        MapObject& group =
            objects.emplace_back(MapObject{lister.tile(runs[std::get<2>(first)].tile), {}, map.place});
        group.id = std::to_string(objects.size());
        group.is_tile_group = true;
        give_runs(group, std::move(rects), layer.grid);
    }
}

}  // namespace

std::vector<TileQuestion> tile_questions_of(const Picks& picks) {
    std::vector<TileQuestion> questions;
    const auto ask = [&](const Pick* objects, const std::string& name, std::vector<Reference> references,
                         std::span<const Reference> more) {
        references.insert(references.end(), more.begin(), more.end());
        std::vector<std::string> templates{name};
        for (const Reference& reference : references) {
            add_templates(reference, templates);
            if (const auto* target = std::get_if<Pick>(&reference)) add_question(*target, {}, questions);
        }
        if (objects != nullptr) add_question(*objects, std::move(templates), questions);
    };
    for (const PointPick& point : picks.points)
        add_question(point.objects, {point.name}, questions);
    for (const GatePick& gate : picks.gates)
        ask(&gate.objects, gate.name, gate.openers, gate.shutters);
    for (const LinkEntry& entry : picks.links)
        ask(entry.objects ? &*entry.objects : nullptr, entry.link.name, {entry.to}, entry.needs);
    return questions;
}

std::vector<MapObject> tile_groups_of(const EditorMap& map, Sheets& sheets,
                                      std::span<const TileQuestion> questions) {
    std::vector<MapObject> objects;
    for (const EditorLayer& layer : map.layers) {
        const bool has_cells =
            layer.kind == EditorLayer::Kind::tiles || layer.kind == EditorLayer::Kind::int_grid;
        const auto may_match = [&](const TileQuestion& each) { return may_match_in(each.pick, layer.info); };
        if (has_cells && layer.walk && std::any_of(questions.begin(), questions.end(), may_match))
            add_groups(map, layer, sheets, questions, objects);
    }
    return objects;
}

void give_runs(MapObject& group, std::vector<Rect> runs, Size cell) {
    const Rect box = figure_box_of(runs, cell);
    group.figure = Figure::box(box.size(), Affine::shift(box.x, box.y));
    group.runs = std::make_shared<const std::vector<Rect>>(std::move(runs));
}

Rect bounds_of_group(const MapObject& group) {
    return box_round(*group.runs);
}

Area area_of_group(const MapObject& group, Point offset) {
    const Rect box = bounds_of_group(group);
    const Size cell{static_cast<int>(group.figure.size.x), static_cast<int>(group.figure.size.y)};
    if (cell == box.size()) return box.moved(offset);
    Patch cells{{Bitmap({box.w / cell.w, box.h / cell.h})}, {}};
    for (const Rect run : *group.runs)
        fill(cells.mask.solid, {(run.x - box.x) / cell.w, (run.y - box.y) / cell.h, run.w / cell.w, 1});
    return area_of_cells(cells, Rect::at(box.corner() + offset, cell), group.place);
}

}  // namespace walkbake
