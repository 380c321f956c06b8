#include "cell_survey.hpp"

#include "shapes.hpp"

#include <walkbake/grid/tile_regions.hpp>

#include <algorithm>

namespace walkbake::check {
namespace {

void survey_tiles(const Level& level, CellSurvey& survey) {
    const Tiling& tiling = *level.tiling();
    blend(survey.blocked, level.walls(), {}, Blend::unite);
    for (int y = 0; y < tiling.cells.h; ++y) {
        for (int x = 0; x < tiling.cells.w; ++x) {
            const Sides passable = tiling.sides_of({x, y});
            if (passable == side::all || survey.blocked.test(x, y)) continue;
            for (const Sides one : side::each) {
                const Cell next = tiling.beyond({x, y}, one);
                if ((passable & one) == 0 && tiling.contains(next) && !survey.blocked.test(next.x, next.y))
                    survey.partly.set(x, y);
            }
        }
    }
}

void survey_pixels(const Bitmap& walls, CellSurvey& survey) {
    for (int y = 0; y < survey.blocked.height(); ++y) {
        for (int x = 0; x < survey.blocked.width(); ++x) {
            const Rect pixels = intersection(survey.cells.pixels_of({x, y}), walls.rect());
            std::int64_t solid = 0;
            for (int row = pixels.y; row < pixels.bottom(); ++row)
                solid += count_run(walls.row(row), pixels.x, pixels.right());
            if (solid > 0) (2 * solid >= pixels.size().area() ? survey.blocked : survey.partly).set(x, y);
        }
    }
}

/// All but the footings. The stacks are numbered as the level has them.
CellSurvey survey_of(const Level& level) {
    const CellStacks& art = *level.scene().stacks;
    CellSurvey survey{Lattice({art.cells, art.first_cell.size(), art.first_cell.corner()}, level.size()),
                      art.by_cell,
                      {},
                      Bitmap(art.cells),
                      Bitmap(art.cells)};
    if (level.tiling() != nullptr) {
        survey_tiles(level, survey);
    } else {
        survey_pixels(level.walls(), survey);
    }
    return survey;
}

/// The cells that are joined to a foothold, or if there is none, the largest region.
Bitmap cells_in_play(const CellSurvey& survey, const Tiling* tiling, std::span<const Point> footholds) {
    Bitmap free = survey.blocked;
    invert(free);
    const Regions regions =
        tiling != nullptr ? label_tiles(free, *tiling, Joined::either_way) : label_regions(free);
    std::vector<bool> is_in_play(regions.count + 1);
    for (const Point pixel : footholds)
        is_in_play[regions.holding(survey.cells.bit_at(pixel))] = true;
    is_in_play[no_region] = false;
    if (std::find(is_in_play.begin(), is_in_play.end(), true) == is_in_play.end()) {
        const std::vector<Extent> extents = extents_of(regions);
        const auto is_smaller = [](const Extent& a, const Extent& b) { return a.pixels < b.pixels; };
        is_in_play[std::max_element(extents.begin(), extents.end(), is_smaller) - extents.begin()] = true;
    }
    return bits_of(regions, free.size(), is_in_play);
}

bool is_in_wall(const CellSurvey& survey, Point cell) {
    const auto is_alike = [&, own = survey.stacks[survey.index_of(cell)]](Point other) {
        return other != cell && survey.blocked.test(other) && survey.stacks[survey.index_of(other)] == own;
    };
    int others = 0;
    for (const Sides one : side::each) {
        const Point next = cell + side::step(one);
        if (!is_alike(next)) continue;
        ++others;
        for (const Sides further : side::each)
            others += is_alike(next + side::step(further)) ? 1 : 0;
    }
    return others >= 2;
}

Footing footing_at(const CellSurvey& survey, const Bitmap& in_play, Point cell) {
    if (!survey.blocked.test(cell)) {
        if (!in_play.test(cell)) return Footing::unseen;
        return survey.partly.test(cell) ? Footing::partly : Footing::open;
    }
    const auto is_in_play = [&](Sides one) { return in_play.test(cell + side::step(one)); };
    if (std::none_of(side::each.begin(), side::each.end(), is_in_play)) return Footing::unseen;
    return is_in_wall(survey, cell) ? Footing::wall : Footing::lone;
}

void add_footings(const Checker& checker, std::size_t index, const Tiling* tiling, CellSurvey& survey) {
    const WorldMap& map = checker.world().map(index);
    const Bitmap in_play = cells_in_play(survey, tiling, checker.footholds(index));
    Bitmap seen = spread(in_play, 1);
    const auto leave_out = [&](Rect bits) {
        fill(seen, survey.cells.bits_under(map.lattice.pixels_in(bits)).box, false);
    };
    for (const std::size_t number : map.links_out)
        if (const WorldLink& link = checker.world().links()[number]; !link.anywhere)
            leave_out(link.zone.area.box);
    for (const WorldGate& gate : map.gates)
        leave_out(gate.gate.area.rect());
    survey.footings.resize(survey.stacks.size(), Footing::unseen);
    for (int y = 0; y < seen.height(); ++y) {
        for_each_run(seen.row(y), [&](int begin, int end) {
            for (int x = begin; x < end; ++x)
                survey.footings[survey.index_of({x, y})] = footing_at(survey, in_play, {x, y});
        });
    }
}

/// Tells cells apart by art and collision, whichever table numbers their stacks.
class CellPrints {
public:
    CellPrints(const CellSurvey& survey, const std::vector<std::uint64_t>& by_stack)
        : survey_(survey), by_stack_(by_stack) {}

    [[nodiscard]] static std::vector<std::uint64_t> of_stacks(const StackTable& table) {
        constexpr std::uint64_t odd_factor = 0x9E3779B97F4A7C15;
        std::vector<std::uint64_t> prints(table.stacks().size());
        for (std::size_t i = 1; i < prints.size(); ++i) {
            const auto [below, tile] = table.stacks()[i];
            prints[i] = (prints[below] + std::hash<std::string>()(table.tile_names()[tile])) * odd_factor;
        }
        return prints;
    }

    [[nodiscard]] std::uint64_t at(Point cell) const {
        return by_stack_[survey_.stacks[survey_.index_of(cell)]] + (survey_.blocked.test(cell) ? 1 : 0) +
               (survey_.partly.test(cell) ? 2 : 0);
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (int y = 0; y < size().h; ++y)
            for (int x = 0; x < size().w; ++x)
                visit(Point{x, y}, at({x, y}));
    }

    [[nodiscard]] Size size() const { return survey_.cells.bits(); }

private:
    const CellSurvey& survey_;
    const std::vector<std::uint64_t>& by_stack_;
};

/// A map that was resized may have moved under its cells. There, a kind of cell is new if there are more of
/// it.
Bitmap cells_as_before(const CellPrints& before, const CellPrints& after) {
    Bitmap same(after.size());
    if (before.size() == after.size()) {
        after.for_each(
            [&](Point cell, std::uint64_t print) { same.set(cell.x, cell.y, before.at(cell) == print); });
        return same;
    }
    std::unordered_map<std::uint64_t, std::int64_t> growth;
    before.for_each([&](Point, std::uint64_t print) { --growth[print]; });
    after.for_each([&](Point, std::uint64_t print) { ++growth[print]; });
    after.for_each([&](Point cell, std::uint64_t print) { same.set(cell.x, cell.y, growth[print] <= 0); });
    return same;
}

}  // namespace

std::vector<CellSurvey> survey_cells(const Checker& checker, StackTable& table) {
    const World& world = checker.world();
    std::vector<CellSurvey> surveys(world.maps().size());
    std::vector<StackTable> tables(surveys.size());
    world.for_each_map([&](std::size_t map) {
        if (!world.map(map).is_made_of_tiles) return;
        const std::shared_ptr<const Level> level = world.level_with_stacks(map);
        if (!level->scene().stacks) return;
        surveys[map] = survey_of(*level);
        add_footings(checker, map, level->tiling(), surveys[map]);
        tables[map] = level->scene().stacks->table;
    });
    for (std::size_t map = 0; map < surveys.size(); ++map) {
        const std::vector<StackId> numbers = table.take_in(tables[map]);
        for (StackId& stack : surveys[map].stacks)
            stack = numbers[stack];
    }
    return surveys;
}

std::vector<Bitmap> unchanged_cells(const World& world, std::span<const CellSurvey> surveys,
                                    const StackTable& table, const World& earlier,
                                    const std::vector<bool>& wanted) {
    const std::vector<std::uint64_t> prints = CellPrints::of_stacks(table);
    const bool are_lone = world.source().is_lone && earlier.source().is_lone;
    std::vector<Bitmap> unchanged(surveys.size());
    earlier.for_each_map([&](std::size_t old) {
        const std::string& name = earlier.map(old).name;
        const std::optional<std::size_t> map = are_lone ? 0 : world.map_called(name);
        if (!map || !wanted[*map] || (!are_lone && world.map(*map).name != name)) return;
        const std::shared_ptr<const Level> level = earlier.level_with_stacks(old);
        if (!level->scene().stacks) return;
        const CellSurvey before = survey_of(*level);
        const std::vector<std::uint64_t> old_prints = CellPrints::of_stacks(level->scene().stacks->table);
        unchanged[*map] = cells_as_before({before, old_prints}, {surveys[*map], prints});
    });
    return unchanged;
}

}  // namespace walkbake::check
