// Two revisions of one map: their pixels, and the steps that compare the rest.
#include "../shapes.hpp"
#include "revisions.hpp"

#include <algorithm>

namespace walkbake {
namespace check {
namespace {

constexpr std::size_t most_areas = 100;

/// The bits of `frame`, in the later revision's terms, that are free in that revision.
Bitmap free_bits(const Revisions& revisions, Revision revision, Rect frame) {
    Bitmap bits = revisions.views[revision]->spaces.map().mask().solid;
    invert(bits);
    return cropped(bits, frame.moved(Point{} - revisions.shift_of(revision)));
}

/// The bits of `frame` that are in `first` and not in `second`.
Change change_between(Bitmap first, const Bitmap& second, Rect frame, const WorldMap& map) {
    Change change;
    blend(first, second, {}, Blend::subtract);
    // A moved outline breaks into many slivers, which are one edit.
    const Regions groups = label_regions(spread(first, map.lattice.has_tiles() ? 1 : 2));
    const std::int64_t bit_area = map.lattice.pixels_in({0, 0, 1, 1}).size().area();
    std::vector<Change::Area> areas(groups.count);
    for (int y = 0; y < frame.h; ++y) {
        for_each_run(first.row(y), [&](int begin, int end) {
            Change::Area& area = areas[groups.at(begin, y) - 1];
            area.rect =
                hull(area.rect, map.lattice.pixels_in(Rect{begin, y, end - begin, 1}.moved(frame.corner())));
            area.pixels += (end - begin) * bit_area;
            change.pixels += (end - begin) * bit_area;
        });
    }
    std::stable_sort(areas.begin(), areas.end(),
                     [](const auto& a, const auto& b) { return a.pixels > b.pixels; });
    change.area_count = areas.size();
    areas.resize(std::min(areas.size(), most_areas));
    change.areas = std::move(areas);
    change.bits = cropped(first, {-frame.x, -frame.y, frame.right(), frame.bottom()});
    return change;
}

bool have_same_sides(const Tiling* a, const Tiling* b) {
    return a == nullptr ||
           (a->cells == b->cells && std::equal(a->sides.begin(), a->sides.end(), b->sides.begin()));
}

}  // namespace

Finding Revisions::finding_at(const NamedBody& body, Bit bit, std::string rule, std::string message) const {
    Finding finding =
        flaw_at(map(), views[later]->index, body, map().lattice.pixel_of(bit), std::move(message)).finding;
    finding.rule = std::move(rule);
    finding.place = {finding.file};
    return finding;
}

Diff diff_maps(const World& before, std::size_t old_map, const World& after, std::size_t new_map,
               std::span<const WorldPoint> watched) {
    MapView old(before, old_map);
    MapView now(after, new_map);
    if (old.info.lattice.has_tiles() != now.info.lattice.has_tiles())
        throw Error({now.info.file}, "one revision has tile movement and the other has not",
                    "compare them under one --movement");
    Diff diff;
    diff.origin = now.info.coordinates.origin;
    diff.shift = old.level->scene().origin - now.level->scene().origin;
    Revisions revisions{{&old, &now},
                        now.info.lattice.bit_at(old.info.lattice.pixel_of({}) + diff.shift).index()};
    const Rect frame =
        hull(Rect::at(revisions.shift, old.info.lattice.bits()), Rect::at({}, now.info.lattice.bits()));
    require_map_size(frame.w, frame.h, {now.info.file});

    add_changed_objects(diff, revisions, {&before, &after});
    for (const WorldPoint& point : watched) {
        if (point.map != new_map) continue;
        const auto is_it = [&](const SharedPoint& other) { return other.name == point.name; };
        if (std::any_of(revisions.points.begin(), revisions.points.end(), is_it)) continue;
        const Bit bit = now.info.lattice.bit_at(point.at);
        revisions.points.push_back({point.name, {Bit::at(bit.index() - revisions.shift), bit}});
    }

    const Bitmap was_free = free_bits(revisions, earlier, frame);
    const Bitmap is_free = free_bits(revisions, later, frame);
    diff.became_solid = change_between(was_free, is_free, frame, now.info);
    diff.became_free = change_between(is_free, was_free, frame, now.info);
    const bool has_same_walls =
        was_free == is_free && have_same_sides(old.level->tiling(), now.level->tiling());
    const bool has_same_points =
        std::all_of(revisions.points.begin(), revisions.points.end(),
                    [&](const auto& p) { return revisions.in_later(earlier, p.at[earlier]) == p.at[later]; });
    for (const NamedBody* body : now.level->bodies()) {
        if (has_same_walls && has_same_points && revisions.shape(earlier, *body) == body->body) continue;
        add_connections(diff, revisions, *body);
        add_routes(diff, revisions, *body);
    }
    return diff;
}

}  // namespace check

bool Diff::is_ok() const {
    const auto is_error = [](const Finding& finding) { return finding.severity == Severity::error; };
    return connections.empty() && std::none_of(points.begin(), points.end(), is_error);
}

}  // namespace walkbake
