// Findings as the callouts of pictures.
#include "captions.hpp"

#include <walkbake/draw/callouts.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/report/findings.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

Callout callout_of(const Level& level, const Finding& finding) {
    Callout callout{finding.at, finding.area, report::caption_of(finding),
                    finding.severity == Severity::error ? palette::blocked : palette::warning};
    if (finding.rule == "opened") callout.colour = palette::start;
    callout.route = finding.route;
    callout.figure = finding.figure.get();
    callout.figure_at = finding.figure_at;
    const auto blocked_at = finding.detail<Point>("blocked_at");
    callout.related = blocked_at ? blocked_at : finding.detail<Point>("key_at");
    if (blocked_at && blocked_at != finding.at) callout.related_caption = "blocked here";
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
    const Size bit = level.lattice().bit_size();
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
