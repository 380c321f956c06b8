// Findings as the callouts of pictures.
#include <walkbake/draw/callouts.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/report/findings.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

std::string caption_of_link(const Finding& finding, const std::string& kind) {
    if (kind == "no_map") return "leads to no map";
    if (kind == "no_point") return "leads to no point";
    if (kind == "outside") return "lands outside its map";
    if (kind == "blocked") return "lands in a wall";
    return finding.detail<std::string>("reason") == "one_way" ? "link behind a one-way side"
                                                              : "link sealed off";
}

/// What stands in the way under tile movement.
std::string caption_of_tiles(int cells, int sides) {
    const auto some = [](int count, const char* noun) {
        return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
    };
    if (cells > 0 && sides > 0) return some(cells, "cell") + " and " + some(sides, "side");
    return cells > 0 ? some(cells, "blocked cell") : some(sides, "shut side");
}

std::string caption_of(const Finding& finding) {
    const auto kind = finding.detail<std::string>("kind");
    if (kind == "went" || kind == "came" || kind == "changed") return finding.rule + " " + *kind;
    if (finding.rule == "link" && kind) return caption_of_link(finding, *kind);
    if (finding.rule == "trap") return "no way out";
    if (finding.rule == "unvisited") return "never visited";
    const auto spare = finding.detail<int>("spare");
    if (finding.rule == "tight" && spare) return fmt::format("{} px to spare", *spare);

    const bool has_opened = finding.rule == "opened";
    if (const auto short_by = finding.detail<int>("short_by"))
        return has_opened ? fmt::format("opened by {} px", *short_by)
                          : fmt::format("{} px too narrow", *short_by);
    if (const auto reason = finding.detail<std::string>("reason")) {
        if (reason == "one_way") return "one way only";
        return reason == "own_door" ? "key behind its door" : "key out of reach";
    }
    const int cells = finding.detail<int>("cells").value_or(0);
    const int sides = finding.detail<int>("sides").value_or(0);
    if (cells + sides > 0 && !has_opened) return caption_of_tiles(cells, sides);
    if (const auto thickness = finding.detail<int>("thickness"); thickness && !has_opened)
        return fmt::format("{} px of wall", *thickness);
    return spare || finding.rule == "contained" ? "leak" : finding.rule;
}

Callout callout_of(const Level& level, const Finding& finding) {
    Callout callout{finding.at, finding.area, caption_of(finding),
                    finding.severity == Severity::error ? palette::blocked : palette::warning};
    if (finding.rule == "opened") callout.colour = palette::start;
    callout.route = finding.route;
    callout.figure = finding.figure.get();
    callout.figure_at = finding.figure_at;
    const auto blocked_at = finding.detail<Point>("blocked_at");
    callout.related = blocked_at ? blocked_at : finding.detail<Point>("key_at");
    callout.tints_solid = finding.rule == "speck";
    if (callout.tints_solid) callout.subject = finding.area.size();
    if (finding.figure && !blocked_at) callout.subject = finding.figure->size();
    callout.marks_spot =
        finding.detail<int>("thickness") && !finding.detail<std::string>("gate") && !blocked_at;
    for (const NamedBody* body : level.bodies())
        if (finding.rule == "grid_mismatch" && body->name == finding.body) callout.grid = &level.grid(*body);
    return callout;
}

std::vector<Callout> callouts_of(const Level& level, std::span<const Finding> findings) {
    std::vector<Callout> callouts;
    for (const Finding& finding : findings)
        callouts.push_back(callout_of(level, finding));
    return callouts;
}

void save(Session& session, const std::string& path, const Picture& picture) {
    session.write(path, [&](Output& out) { write_png(out, picture.image()); });
}

/// `view` and `change` are in the later revision, where the level's pixel (0,0) lies at `shift`.
Revised revised(const Level& level, Point shift, Rect view, const Change& change) {
    const Point back = Point{} - shift;
    const Size bit = level.tiling() != nullptr ? level.cell_size() : Size{1, 1};
    Revised side{level, view.moved(back), {{change.bits}, {back.x / bit.w, back.y / bit.h}}};
    for (const Change::Area& area : change.areas)
        side.areas.push_back(area.rect.moved(back));
    return side;
}

}  // namespace

void write_pictures(const Level& level, CheckResult& result, const std::string& stem) {
    const std::vector<Callout> callouts = callouts_of(level, result.findings);
    result.picture = stem + ".png";
    save(level.session(), result.picture, overview_picture(level, callouts));
    draw_close_ups(level, callouts, [&](std::size_t i, const Picture& picture) {
        Finding& finding = result.findings[i];
        const std::string path = fmt::format("{}.{}.{}.png", stem, i + 1, finding.rule);
        save(level.session(), path, picture);
        finding.details.push_back({"picture", path});
    });
}

void write_diff_picture(Output& out, const Level& before, const Level& after, const Diff& diff) {
    const Rect view = hull(Rect::at(diff.shift, before.size()), Rect::at({}, after.size()));
    Revised later = revised(after, {}, view, diff.became_solid);
    if (!diff.routes.empty()) later.route = diff.routes.front().route;
    later.callouts = callouts_of(after, diff.connections);
    for (const auto* findings : {&diff.points, &diff.links})
        for (const Finding& finding : *findings)
            later.callouts.push_back(callout_of(after, finding));
    write_png(out, revisions_image(revised(before, diff.shift, view, diff.became_free), later));
}

}  // namespace walkbake
