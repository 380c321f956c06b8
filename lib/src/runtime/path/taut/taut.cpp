// A* over the corners of free space, with only the legs that keep a way taut, as in Oh and Leong, "Strict
// Theta*" (2016). A corner looks for its neighbours when it is taken up, so nothing is prepared or kept.
#include "taut.hpp"

#include "../line_cover.hpp"
#include "../scratch.hpp"

namespace walkbake::path {
namespace {

std::vector<Point> search_corners(const Bitmap& open, Point from, Point to, double longest,
                                  SearchScratch& scratch) {
    JumpNodes<double>& nodes = scratch.data().weighted_nodes;
    BucketQueue& queue = scratch.data().queue;
    Lookout& lookout = scratch.data().lookout;
    const auto number_of = [&](Point pixel) { return nodes.number_of(pack(as_cell(pixel))); };
    const auto pixel_of = [&](std::uint32_t number) { return as_point(unpack(nodes[number].cell)); };
    const auto key_of = [](double length) { return static_cast<BucketQueue::Key>(length * 16); };

    // The start is node 0, and the corners that see the goal come next.
    nodes.clear();
    nodes[number_of(from)].distance = 0;
    lookout.reset(open, {from, longest});
    lookout.look_all_round(to);
    std::uint32_t last_in_sight = 0;
    for (const Sight& sight : lookout.sights())
        last_in_sight = std::max(last_in_sight, number_of(sight.corner));

    queue.reset(key_of(distance_between(from, to)));
    queue.push(0, 0);
    double shortest = longest;
    std::uint32_t last_turn = 0;
    for (std::uint32_t number = 0;
         queue.pop(last_turn == 0 ? BucketQueue::no_limit : key_of(shortest), number);) {
        if (std::exchange(nodes[number].expanded, true)) continue;
        const Point here = pixel_of(number);
        const double so_far = nodes[number].distance;
        lookout.reset(open, {to, shortest - so_far});
        number == 0 ? lookout.look_all_round(here)
                    : lookout.look_past(here, here - pixel_of(nodes[number].parent));
        for (const Sight& sight : lookout.sights()) {
            const std::uint32_t next = number_of(sight.corner);
            const double distance = so_far + distance_between(here, sight.corner);
            if (distance >= nodes[next].distance) continue;
            nodes[next].distance = distance;
            nodes[next].parent = number;
            nodes[next].expanded = false;
            const double total = distance + distance_between(sight.corner, to);
            if (total >= shortest) continue;
            if (next > last_in_sight) {
                queue.push(key_of(total), next);
            } else {
                shortest = total;
                last_turn = next;
            }
        }
    }
    if (last_turn == 0) return {};

    std::vector<Point> way{to};
    for (std::uint32_t number = last_turn; number != 0; number = nodes[number].parent)
        extend(way, pixel_of(number));
    extend(way, from);
    std::reverse(way.begin(), way.end());
    return way;
}

}  // namespace

std::vector<Point> taut_way(const Bitmap& open, Point from, Point to, TautHints hints,
                            SearchScratch& scratch) {
    if (from == to) return {from};
    if (leg_is_free(open, from, to, from.y)) return {from, to};
    constexpr double slack = 0.5;  // So that the known way is among those found.
    const double longest = hints.longest + slack;
    if (hints.graph != nullptr)
        if (auto way = way_by_corners(*hints.graph, open, from, to, longest, scratch); !way.empty())
            return way;
    return search_corners(open, from, to, longest, scratch);
}

}  // namespace walkbake::path
