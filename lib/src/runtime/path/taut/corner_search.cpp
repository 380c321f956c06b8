#include "../scratch.hpp"

#include <walkbake/core/prefetch.hpp>

namespace walkbake::path {
namespace {

using CornerSide = CornerScratch::Side;

class CornerSearch {
public:
    CornerSearch(const CornerGraph& graph, const Bitmap& open, double longest, SearchScratch::Data& scratch)
        : table_(graph.corners.view()), open_(open), longest_(longest), lookout_(scratch.lookout),
          notches_(scratch.corners.notches) {}

    /// Labels the corners that `end` sees, and those that it reaches by legs which the graph leaves out.
    void spread(CornerSide& side, Point end, Point other_end) {
        for (const std::uint32_t slot : side.reached)
            side.labels[slot] = {};
        side.reached.clear();
        side.seeds.clear();
        if (side.labels.size() < table_.size()) side.labels.resize(table_.size());
        notches_.clear();

        lookout_.reset(open_, {other_end, longest_});
        lookout_.look_all_round(end);
        label_sights(side, end, std::nullopt, other_end);
        for (std::size_t i = 0; i < notches_.size(); ++i) {
            const auto [slot, wedge] = notches_[i];
            lookout_.reset(open_, {other_end, longest_ - side.labels[slot].distance});
            lookout_.look(table_[slot].at(), wedge);
            label_sights(side, table_[slot].at(), slot, other_end);
        }
    }

    /// From the corner in `slot` back to the one that the side's end sees.
    [[nodiscard]] std::vector<Point> trail(const CornerSide& side, std::uint32_t slot) const {
        std::vector<Point> pixels{table_[slot].at()};
        for (; side.labels[slot].parent != slot; slot = side.labels[slot].parent)
            pixels.push_back(table_[side.labels[slot].parent].at());
        return pixels;
    }

private:
    void label_sights(CornerSide& side, Point from, std::optional<std::uint32_t> parent, Point other_end) {
        for (const Sight& sight : lookout_.sights()) {
            const std::uint32_t slot = first_slot_for(table_.size(), sight.corner);
            prefetch_memory(&table_[slot]);
            prefetch_memory(&side.labels[slot]);
        }
        const double so_far = parent ? side.labels[*parent].distance : 0;
        for (const auto [pixel, turns_level] : lookout_.sights()) {
            const double distance = so_far + distance_between(from, pixel);
            if (distance + distance_between(pixel, other_end) > longest_) continue;
            const std::uint32_t slot = slot_of(table_, pixel);
            const Corner& corner = table_[slot];
            CornerScratch::Label& label = side.labels[slot];
            if (distance >= label.distance || corner.pixel == Corner::no_pixel) continue;
            if (label.distance == infinity) side.reached.push_back(slot);
            label = {distance, parent.value_or(slot)};

            const Point slant = slant_of(pixel - from);
            if (corner.node != Hierarchy::none && !corner.is_dead_end(slant, turns_level))
                side.seeds.push_back({corner.node, units_above(distance)});
            // A leg that turns only a little from here is a dead end when it is walked backward.
            if (!corner.is_dead_end(slant, !turns_level)) continue;
            const auto is_wall = [&, at = pixel](Point wall) { return is_corner_of(open_, at, wall); };
            const Point wall = *std::find_if(quadrants.begin(), quadrants.end() - 1, is_wall);
            Wedge wedge = turns_level ? to_level_side(wall, slant) : to_upright_side(wall, slant);
            (turns_level ? wedge.flat : wedge.steep) = corner.limit(!turns_level);
            notches_.emplace_back(slot, wedge);
        }
    }

    std::span<const Corner> table_;
    const Bitmap& open_;
    double longest_;
    Lookout& lookout_;
    std::vector<std::pair<std::uint32_t, Wedge>>& notches_;
};

}  // namespace

std::vector<Point> way_by_corners(const CornerGraph& graph, const Bitmap& open, Point from, Point to,
                                  double longest, SearchScratch& scratch) {
    auto& [forward, backward] = scratch.data().corners.sides;
    CornerSearch search(graph, open, longest, scratch.data());
    search.spread(forward, from, to);
    search.spread(backward, to, from);

    double shortest = longest;
    std::vector<Point> middle;
    for (const std::uint32_t slot : forward.reached) {
        const double length = forward.labels[slot].distance + backward.labels[slot].distance;
        if (length >= shortest) continue;
        shortest = length;
        middle.assign(1, graph.corners[slot].at());
    }
    const Hierarchy::End start{as_cell(from), forward.seeds};
    const Hierarchy::End goal{as_cell(to), backward.seeds};
    if (auto stored = straight_path(graph.hierarchy, start, goal, shortest, scratch); !stored.empty())
        middle = std::move(stored);
    if (middle.empty()) return {};

    const std::uint32_t first = slot_of(graph.corners.view(), middle.front());
    const std::uint32_t last = slot_of(graph.corners.view(), middle.back());
    if (forward.labels[first].distance == infinity || backward.labels[last].distance == infinity) return {};
    std::vector<Point> way{from};
    way.reserve(middle.size() + 8);
    const std::vector<Point> outset = search.trail(forward, first);
    std::for_each(outset.rbegin(), outset.rend(), [&](Point pixel) { extend(way, pixel); });
    for (std::size_t i = 1; i + 1 < middle.size(); ++i)
        extend(way, middle[i]);
    for (const Point pixel : search.trail(backward, last))
        if (pixel != way.back()) extend(way, pixel);
    extend(way, to);
    return way;
}

}  // namespace walkbake::path
