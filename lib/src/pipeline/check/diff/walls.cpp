// The walls and fences that an edit put up or took down.
#include "../shapes.hpp"
#include "revisions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

constexpr std::size_t most_areas = 100;

/// The bits of `frame`, in the later revision's terms, that are free in that revision.
Bitmap free_bits(const Revisions& revisions, Revision revision, Rect frame) {
    Bitmap bits = revisions.views[revision]->level->walls();
    invert(bits);
    return cropped(bits, frame.moved(Point{} - revisions.shift_of(revision)));
}

Bitmap only_in_first(Bitmap first, const Bitmap& second) {
    blend(first, second, {}, Blend::subtract);
    return first;
}

/// `bits` cover `frame`.
Change change_of(const Bitmap& bits, Rect frame, const Lattice& lattice) {
    Change change;
    if (!any_set(bits, bits.rect())) return change;
    // A moved outline breaks into many slivers, which are one edit.
    const Regions groups = label_regions(spread(bits, lattice.has_tiles() ? 1 : 2));
    std::vector<Change::Area> areas(groups.count);
    for (int y = 0; y < frame.h; ++y) {
        for_each_run(bits.row(y), [&](int begin, int end) {
            Change::Area& area = areas[groups.at(begin, y) - 1];
            const Rect run = lattice.pixels_in(Rect{begin, y, end - begin, 1}.moved(frame.corner()));
            if (area.pixels == 0) area.at = lattice.pixel_of(lattice.bit_at(centre_of(run)));
            area.rect = hull(area.rect, run);
            area.pixels += run.size().area();
            change.pixels += run.size().area();
        });
    }
    std::stable_sort(areas.begin(), areas.end(),
                     [](const auto& a, const auto& b) { return a.pixels > b.pixels; });
    change.area_count = areas.size();
    areas.resize(std::min(areas.size(), most_areas));
    change.areas = std::move(areas);
    change.bits = cropped(bits, {-frame.x, -frame.y, frame.right(), frame.bottom()});
    return change;
}

/// The cells on both sides of each step that only `revision` allows, among those that are `open` in both.
Bitmap cells_at_steps_of(const Revisions& revisions, Revision revision, const Bitmap& open) {
    const Tiling& old = *revisions.views[earlier]->level->tiling();
    const Tiling& now = *revisions.views[later]->level->tiling();
    Bitmap cells(now.cells);
    for (int y = 0; y < now.cells.h; ++y) {
        for (int x = 0; x < now.cells.w; ++x) {
            if (!open.test(x, y)) continue;
            const std::array sides{old.sides_of({x - revisions.shift.x, y - revisions.shift.y}),
                                   now.sides_of({x, y})};
            const int lone = (sides[earlier] ^ sides[later]) & sides[revision];
            for (const Sides one : side::each) {
                if ((lone & one) == 0) continue;
                const Cell next = now.beyond({x, y}, one);
                if (!open.test(next.x, next.y)) continue;
                cells.set(x, y);
                cells.set(next.x, next.y);
            }
        }
    }
    return cells;
}

std::string area_text(const WorldMap& map, const Change::Area& area, std::string_view kind) {
    const std::string first = map.text_of(area.rect.corner());
    const std::string last = map.text_of({area.rect.right() - 1, area.rect.bottom() - 1});
    if (kind == "shut" || kind == "opened")
        return fmt::format("a fence or one-way side {} between {} and {}", kind == "shut" ? "came" : "went",
                           first, last);
    if (first == last) return fmt::format("{} became {}", first, kind);
    const auto bits = static_cast<std::size_t>(area.pixels / map.lattice.bit_size().area());
    return fmt::format("{} became {} between {} and {}",
                       counted(bits, map.lattice.has_tiles() ? "cell" : "pixel"), kind, first, last);
}

}  // namespace

void add_changed_walls(Diff& diff, const Revisions& revisions) {
    const WorldMap& map = revisions.map();
    const Rect own = Rect::at({}, map.lattice.bits());
    const Rect frame = hull(Rect::at(revisions.shift, revisions.map(earlier).lattice.bits()), own);
    require_map_size(frame.w, frame.h, {map.file});
    Bitmap was_free = free_bits(revisions, earlier, frame);
    const Bitmap is_free = free_bits(revisions, later, frame);
    diff.became_solid = change_of(only_in_first(was_free, is_free), frame, map.lattice);
    diff.became_free = change_of(only_in_first(is_free, was_free), frame, map.lattice);
    if (map.lattice.has_tiles()) {
        blend(was_free, is_free, {}, Blend::intersect);
        const Bitmap open = cropped(was_free, own.moved(Point{} - frame.corner()));
        diff.sides_shut = change_of(cells_at_steps_of(revisions, earlier, open), own, map.lattice);
        diff.sides_opened = change_of(cells_at_steps_of(revisions, later, open), own, map.lattice);
    }

    const auto tell = [&](const Change& change, const char* kind) {
        for (const Change::Area& area : change.areas)
            diff.walls.emplace_back(revisions.note_at(area.at, "wall", kind, area_text(map, area, kind)))
                .area = area.rect;
    };
    tell(diff.became_solid, "solid");
    tell(diff.became_free, "free");
    tell(diff.sides_shut, "shut");
    tell(diff.sides_opened, "opened");
}

}  // namespace walkbake::check
