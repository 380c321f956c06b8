#include "wording.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/image/write.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

/// Each pass over the art fills this many pictures, which bounds the memory.
constexpr std::size_t batch_size = 16;
constexpr int close_up_side = 720;
constexpr int least_view = 96;  ///< Map pixels down a close-up.

Rgba colour_of(const Finding& finding) {
    if (finding.rule == "opened") return palette::start;
    return finding.severity == Severity::error ? palette::blocked : palette::warning;
}

/// A view of four by three round `area` that stays inside the map where it can.
Rect view_round(Rect area, Size map) {
    const int margin = std::min(std::max(area.w, area.h), 64);
    const int height = std::max({least_view, area.h + 2 * margin, (area.w + 2 * margin) * 3 / 4});
    const Size size{std::min(height * 4 / 3, map.w), std::min(height, map.h)};
    return Rect::at({std::clamp(area.x + (area.w - size.w) / 2, 0, map.w - size.w),
                     std::clamp(area.y + (area.h - size.h) / 2, 0, map.h - size.h)},
                    size);
}

std::string caption_of(const Finding& finding) {
    if (const auto short_by = finding.detail<int>("short_by"))
        return fmt::format(fmt::runtime(finding.rule == "opened" ? "opened by {} px" : "{} px too narrow"),
                           *short_by);
    if (const auto reason = finding.detail<std::string>("reason"))
        return reason == "own_door" ? "key behind its door" : "key out of reach";
    if (const auto thickness = finding.detail<int>("thickness"); thickness && finding.rule != "opened")
        return fmt::format("{} px of wall", *thickness);
    if (finding.detail<int>("spare") || finding.rule == "contained") return "leak";
    return finding.rule;
}

/// A gate may have no art of its own.
void draw_gates(Picture& picture, const Level& level) {
    for (const Gate& gate : level.gates()) {
        picture.tint(gate.area.mask.solid, gate.area.at, palette::goal.with_alpha(50));
        picture.trace_edges(gate.area.mask.solid, gate.area.at, palette::goal);
    }
}

void draw_points(Picture& picture, const Level& level) {
    constexpr std::size_t most_labels = 24;
    const auto& points = level.scene().points;
    for (const NamedPoint& point : points) {
        if (!picture.view().contains(point.at)) continue;
        picture.marker(point.at, palette::start, 4);
        if (points.size() <= most_labels) picture.label(point.at, point.name, palette::start);
    }
}

void draw_route(Picture& picture, const Finding& finding) {
    if (finding.route.size() < 2) return;
    picture.line(finding.route, palette::ink.with_alpha(160), 4);
    picture.line(finding.route, palette::route, 2);
}

/// The body, with what it runs into in red.
void draw_figure(Picture& picture, const Level& level, const Finding& finding) {
    if (!finding.figure) return;
    draw_body(picture, *finding.figure, finding.figure_at);
    const Rect box = finding.figure->box_at(finding.figure_at);
    Bitmap overlap = cropped(level.mask().solid, box);
    blend(overlap, finding.figure->mask().solid, {}, Blend::intersect);
    picture.tint(overlap, box.corner(), palette::blocked);
    if (picture.zoom() >= 3) picture.trace_edges(overlap, box.corner(), palette::white);
}

/// A ring that clears the body or speck, with the caption on top.
void draw_callout(Picture& picture, const Finding& finding, const std::string& caption) {
    const Size size = finding.figure            ? finding.figure->size()
                      : finding.rule == "speck" ? finding.area.size()
                                                : Size{};
    const double radius = std::clamp(0.72 * std::max(size.w, size.h) * picture.zoom() + 6, 18.0, 160.0);
    picture.ring(finding.at, radius, palette::ink.with_alpha(170), 6);
    picture.ring(finding.at, radius, colour_of(finding), 3);
    const int rise = static_cast<int>(radius / picture.zoom());
    // With no room above, the caption goes below.
    const int label_height = static_cast<int>(32 / picture.zoom());
    const bool fits_above = finding.at.y - rise - label_height >= picture.view().y;
    picture.label(finding.at + Point{0, fits_above ? -rise : rise + label_height}, caption);
}

void draw_key(Picture& picture, const Finding& finding) {
    const auto key = finding.detail<Point>("key_at");
    if (!key) return;
    picture.line(std::vector{finding.at, *key}, palette::goal, 2);
    picture.ring(*key, 10, palette::goal, 3);
}

void draw_findings(Picture& picture, const Level& level, std::span<const Finding> findings,
                   std::size_t first_number) {
    draw_gates(picture, level);
    for (const Finding& finding : findings) {
        draw_route(picture, finding);
        draw_key(picture, finding);
        draw_figure(picture, level, finding);
    }
    draw_points(picture, level);
    // The first findings matter most, so they lie on top, and only they have room for words.
    constexpr std::size_t most_captions = 8;
    for (std::size_t i = findings.size(); i-- > 0;) {
        const auto earlier = findings.first(i);
        if (std::any_of(earlier.begin(), earlier.end(),
                        [&](const Finding& other) { return other.at == findings[i].at; }))
            continue;  // Goals behind one gap share its callout.
        const std::string number = std::to_string(first_number + i);
        draw_callout(picture, findings[i],
                     i < most_captions ? number + ": " + caption_of(findings[i]) : number);
    }
}

/// Art does not show what is solid, least of all where it is nearly invisible.
void draw_solid(Picture& picture, const Level& level, const Finding& finding) {
    const Rect view = picture.view().grown(1);
    if (finding.rule == "speck")
        picture.tint(cropped(level.mask().solid, finding.area), finding.area.corner(), palette::blocked);
    picture.trace_edges(cropped(level.mask().solid, view), view.corner(), palette::white.with_alpha(170));
    if (finding.detail<int>("thickness") && !finding.detail<std::string>("gate"))
        picture.marker(finding.at, palette::blocked);
    if (finding.rule != "grid_mismatch") return;
    for (const NamedBody* body : level.bodies())
        if (body->name == finding.body) draw_blocked_cells(picture, level.grid(*body));
}

void save(Session& session, const std::string& path, const Picture& picture) {
    session.write(path, [&](Output& out) { write_png(out, picture.image()); });
}

void draw_change(Picture& picture, const Change& change, Rgba colour) {
    picture.tint(change.bits, {}, colour.with_alpha(220));
    for (const Change::Area& area : change.areas)
        picture.outline(area.rect.grown(static_cast<int>(3 / picture.zoom()) + 1), colour, 2);
}

}  // namespace

void write_pictures(const Level& level, CheckResult& result, const std::string& stem) {
    Picture overview = picture_of(level);

    draw_findings(overview, level, result.findings, 1);
    result.picture = stem + ".png";
    save(level.session(), result.picture, overview);

    for (std::size_t first = 0; first < result.findings.size(); first += batch_size) {
        const auto batch =
            std::span(result.findings).subspan(first, std::min(batch_size, result.findings.size() - first));
        std::vector<Picture> pictures;
        for (const Finding& finding : batch)
            pictures.emplace_back(view_round(finding.area, level.size()), palette::ground, close_up_side,
                                  1024);
        draw_art(level, pictures);
        for (std::size_t i = 0; i < batch.size(); ++i) {

            draw_solid(pictures[i], level, batch[i]);
            draw_findings(pictures[i], level, batch.subspan(i, 1), first + i + 1);
            const std::string path = fmt::format("{}.{}.{}.png", stem, first + i + 1, batch[i].rule);
            save(level.session(), path, pictures[i]);
            batch[i].details.push_back({"picture", path});
        }
    }
}

void write_diff_picture(Output& out, const Level& before, const Level& after, const Diff& diff) {
    constexpr int gutter = 8;
    const auto draw = [&](const Level& level, std::string_view title) {
        Picture picture(diff.became_solid.bits.rect(), palette::ground, 800, 1400);
        draw_art(level, std::span(&picture, 1));
        if (&level == &before) {
            draw_change(picture, diff.became_free, palette::start);
            draw_points(picture, level);
        } else {
            draw_change(picture, diff.became_solid, palette::blocked);
            if (!diff.routes.empty()) draw_route(picture, diff.routes.front());
            draw_findings(picture, level, diff.connections, 1);
        }
        picture.label({}, title);
        return picture.image();
    };
    const Image left = draw(before, "before: green became free");
    const Image right = draw(after, "after: red became solid");
    // Wide maps go one above the other.
    const bool is_wide = left.size.w > 2 * left.size.h;
    const Point second = is_wide ? Point{0, left.size.h + gutter} : Point{left.size.w + gutter, 0};
    Image both = Image::filled({second.x + right.size.w, second.y + right.size.h}, palette::ink);
    for (int y = 0; y < left.size.h; ++y) {
        std::copy(left.row(y).begin(), left.row(y).end(), both.edit_row(y).begin());
        std::copy(right.row(y).begin(), right.row(y).end(), both.edit_row(second.y + y).begin() + second.x);
    }
    write_png(out, both);
}

}  // namespace walkbake
