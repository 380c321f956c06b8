#include "../rule.hpp"
#include "../shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

/// A gap is tight if a body that is this much larger does not pass.
constexpr int default_margin = 3;
constexpr std::size_t most_gaps = 500;

/// The positions that may lie in a gap: those far from any with room, as in a corridor, and those between two
/// such on a slant, as where two corners face each other.
Bitmap possible_gaps(Bitmap plain, const Bitmap& roomy, int margin) {
    Bitmap beside_room = spread(roomy, (margin + 1) / 2);
    for (const Point slant : {Point{margin, margin}, Point{margin, -margin}}) {
        Bitmap between = cropped(roomy, roomy.rect().moved(slant));
        blend(between, cropped(roomy, roomy.rect().moved(Point{} - slant)), {}, Blend::intersect);
        blend(beside_room, between, {}, Blend::subtract);
    }
    blend(plain, beside_room, {}, Blend::subtract);
    blend(plain, roomy, {}, Blend::subtract);
    return plain;
}

/// How much larger the body could be and still pass through `neck`, if that joins two places with room.
std::optional<int> spare_in(Spaces& spaces, const Body& body, Rect neck, Point inside, int margin) {
    const Rect view = neck.grown(margin + 2);
    const auto regions_for = [&](int spare) {
        return label_regions(cropped(spaces.space(resized(body, spare))->free.open, view));
    };
    const Regions plain = regions_for(0);
    std::vector<Point> rooms;
    for (const Extent& room : extents_of(regions_for(margin)))
        if (room.pixels > 0 && plain.at(room.inside) == plain.at(inside - view.corner()))
            rooms.push_back(room.inside);
    if (rooms.size() < 2) return std::nullopt;
    int spare = margin - 1;
    for (; spare > 0; --spare) {
        const Regions wider = regions_for(spare);
        const auto joins_first = [&](Point room) { return wider.at(room) == wider.at(rooms.front()); };
        if (std::all_of(rooms.begin(), rooms.end(), joins_first)) break;
    }
    return spare;
}

Flaws check_tight(const Checker& checker, MapView& view, const Task& task) {
    const Body& body = task.body.body;
    const int side = longer_side(body.size());
    const int margin = std::min(task.rule.margin.value_or(default_margin), limits::body_side - side);
    const auto plain = view.spaces.space(body);
    const Bitmap played =
        bits_of(plain->regions, view.info.lattice.size(), checker.regions_in_play(view.index, *plain));
    const Regions necks =
        label_regions(possible_gaps(played, view.spaces.space(resized(body, margin))->free.open, margin));
    const std::vector<Extent> extents = extents_of(necks);
    Flaws flaws;
    for (RegionId neck = 1; neck <= necks.count && flaws.size() < most_gaps; ++neck) {
        const Rect box = extents[neck].bounds;
        const auto spare = spare_in(view.spaces, body, box, extents[neck].inside, margin);
        if (!spare) continue;
        const Point position = *nearest_within(necks, centre_of(box), box.w + box.h,
                                               [neck](RegionId region, Point) { return region == neck; });
        const Point at = position + centre_of(extent_of(body));
        const Rect near = Rect::at(at, {1, 1}).grown(side);
        if (is_excepted(task.rule, view.info, near) || has_flaw_in(flaws, near)) continue;
        Flaw& flaw = flaws.emplace_back(
            flaw_at(view.info, view.index, task.body, at,
                    fmt::format("{} passes the gap at {} with only {} px to spare",
                                text_of(view.info, task.body), view.info.text_of(at), *spare)));
        flaw.finding.details = {{"spare", *spare}};
        show_body(flaw.finding, view.info, body, Bit::at(position));
    }
    return flaws;
}

}  // namespace

extern const RuleKind tight_rule{"tight", OnEachBody{check_tight}, Severity::off, "body except margin limit",
                                 "A body passes a gap with next to nothing to spare."};

}  // namespace walkbake::check
