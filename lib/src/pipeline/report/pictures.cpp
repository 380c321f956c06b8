// Findings as the callouts of pictures.
#include "pictures.hpp"

#include "captions.hpp"
#include "wording.hpp"

#include <walkbake/draw/callouts.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/report/findings.hpp>

#include <fmt/format.h>

#include <set>

namespace walkbake {
namespace {

Callout callout_of(const Level& level, const Finding& finding) {
    Callout callout{finding.at, finding.area, report::caption_of(finding),
                    finding.severity == Severity::error ? palette::blocked : palette::warning};
    if (finding.is_note) callout.colour = palette::body;
    if (finding.rule == "opened") callout.colour = palette::start;
    callout.route = finding.route;
    callout.figure = finding.figure.get();
    callout.figure_at = finding.figure_at;
    const auto blocked_at = finding.detail<Point>("blocked_at");
    callout.related = blocked_at ? blocked_at : finding.detail<Point>("key_at");
    if (blocked_at && blocked_at != finding.at) callout.related_caption = "blocked here";
    if (const auto left_at = finding.detail<Point>("left_at")) {
        callout.related = left_at;
        callout.related_caption = "left behind: " + finding.detail<std::string>("left_behind").value_or("");
    }
    if (const auto way_back = finding.detail<Point>("way_back");
        way_back && !finding.detail<Point>("landing")) {
        callout.related = way_back;
        callout.related_caption = "the way back";
    }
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

constexpr std::string_view signature_start = "walkbake check ";

/// What a picture carries, by which a later run knows it for its own. A copy under another name is the
/// user's.
std::string signature_of(std::string_view world, std::string_view map, const std::string& path) {
    return fmt::format("{}{} {} {}", signature_start, report::uri_of(world), report::uri_of(map),
                       report::uri_of(file_name(path)));
}

/// `view` and the changes are in the later revision, where the level's pixel (0,0) lies at `shift`.
Revised revised(const Level& level, std::string title, Point shift, Rect view, const Change& walls,
                const Change& sides) {
    const Point back = Point{} - shift;
    const Size bit = level.lattice().bit_size();
    Revised side{level, std::move(title), view.moved(back), {{walls.bits}, {back.x / bit.w, back.y / bit.h}}};
    for (const Change* change : {&walls, &sides})
        for (const Change::Area& area : change->areas)
            side.areas.push_back(area.rect.moved(back));
    return side;
}

/// Round all that changed or was found, with enough of the map about it to know the place by.
Rect view_of_changes(const Diff& diff, const CheckResult& result, Size cell) {
    constexpr int cells_about = 10;
    Rect view;
    for (const Finding& finding : result.findings)
        view = hull(view, Rect::at(finding.at, {1, 1}));
    for (const Finding& wall : diff.walls)
        view = hull(view, wall.area);
    return view.grown(cells_about * std::max({cell.w, cell.h, 16}));
}

}  // namespace

namespace report {

void write_own_picture(Session& session, const std::string& path, std::string_view world,
                       std::string_view map, const Image& image) {
    session.write(path, [&](Output& out) { write_png(out, image, signature_of(world, map, path)); });
}

Image diff_image(const Level& before, const Level& after, const Diff& diff, const CheckResult& result,
                 bool whole) {
    Rect view = hull(Rect::at(diff.shift, before.size()), Rect::at({}, after.size()));
    const Rect part = intersection(view, view_of_changes(diff, result, after.cell_size()));
    if (!whole && !part.empty()) view = part;
    const std::string name = whole ? "" : result.name + " ";
    Revised later =
        revised(after, name + "after: red became solid", {}, view, diff.became_solid, diff.sides_shut);
    if (!diff.routes.empty()) later.route = diff.routes.front().route;
    // These two come last, so the others keep their numbers.
    for (const Finding& finding : result.findings)
        if (finding.rule != "wall" && finding.rule != "longer")
            later.callouts.push_back(callout_of(after, finding));
    return revisions_image(revised(before, name + "before: green became free", diff.shift, view,
                                   diff.became_free, diff.sides_opened),
                           later);
}

}  // namespace report

void write_pictures(const World& world, std::size_t map, CheckResult& result, const std::string& stem) {
    const std::shared_ptr<const Level> level = world.level_with_art(map);
    const auto save = [&](const std::string& path, const Picture& picture) {
        report::write_own_picture(level->session(), path, world.source().name, world.map(map).name,
                                  picture.image());
    };
    const std::vector<Callout> callouts = callouts_of(*level, result.findings);
    result.picture = stem + ".png";
    save(result.picture, overview_picture(*level, callouts));
    draw_close_ups(*level, callouts, [&](std::size_t i, const Picture& picture) {
        Finding& finding = result.findings[i];
        const std::string path = fmt::format("{}.{}.{}.png", stem, i + 1, finding.rule);
        save(path, picture);
        finding.details.push_back({"picture", path});
    });
}

void remove_old_pictures(Session& session, const std::string& folder, std::span<const WorldSource> worlds,
                         const CheckReport& report) {
    // Bad input anywhere in a world may have kept its rules from running.
    if (!worlds.front().is_lone && report.has_bad_input()) return;
    std::set<std::string> own_worlds;
    // The findings of a map that was left out, or has bad input, are not known to be gone.
    std::set<std::string> unjudged;
    for (const WorldSource& world : worlds) {
        own_worlds.insert(report::uri_of(world.name));
        for (const MapSource& map : world.maps)
            unjudged.insert(report::uri_of(map.name));
    }
    for (const CheckResult& map : report.maps)
        if (map.errors.empty() && !map.left_out_for) unjudged.erase(report::uri_of(map.name));
    session.remove_on_commit(folder, [&](const InputFile& file) {
        const std::string signature = read_png_comment(file);
        const std::vector<std::string_view> words = split(signature, " ");
        return words.size() == 5 && signature.starts_with(signature_start) &&
               own_worlds.contains(std::string(words[2])) && !unjudged.contains(std::string(words[3])) &&
               words[4] == report::uri_of(file_name(file.path()));
    });
}

}  // namespace walkbake
