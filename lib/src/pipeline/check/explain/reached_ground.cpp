#include "reached_ground.hpp"

namespace walkbake::check {

ReachedGround::ReachedGround(const Reach& reach, std::size_t map)
    : reach_(reach), view_(reach.graph.views().of(map)), shut_(reach.shut_in(map)),
      space_(view_->spaces.space(body(), shut_)), entries_(reach.entries_in(map)) {}

std::optional<Bit> ReachedGround::held_in(const Zone& zone) const {
    const Patch positions = positions_in(zone, body(), map().lattice);
    const Point centre = centre_of(positions.rect());
    std::optional<Bit> best;
    for (int y = 0; y < positions.rect().h; ++y) {
        for_each_run(positions.mask.solid.row(y), [&](int begin, int end) {
            for (int x = begin; x < end; ++x) {
                const Point each = positions.at + Point{x, y};
                const bool is_nearer =
                    !best || squared_distance(each, centre) < squared_distance(best->index(), centre);
                if (is_nearer && holds(Bit::at(each))) best = Bit::at(each);
            }
        });
    }
    return best;
}

Point ReachedGround::entry_for(Point goal) const {
    const auto entry = std::find_if(entries_.begin(), entries_.end(),
                                    [&](Bit each) { return space_->joins(each.index(), goal); });
    return entry == entries_.end() ? goal : entry->index();
}

std::optional<Bottleneck> ReachedGround::bottleneck_to(Bit goal) {
    if (map().lattice.has_tiles() || !space_->free.holds(goal)) return std::nullopt;
    return find_bottleneck(view_->spaces, body(), shut_, entry_for(goal.index()), goal.index());
}

std::vector<Point> ReachedGround::route_to(Bit goal, const std::optional<Bottleneck>& bottleneck) {
    std::vector<Point> route;
    if (map().lattice.has_tiles()) {
        if (!tiles_) tiles_.emplace(space_->free.open, *view_->level->tiling(), entries_, Breach::nothing);
        if (const auto way = tiles_->to(BitArea::of(goal).patch()))
            for (const Bit turn : way->blockage.route)
                route.push_back(map().lattice.pixel_of(turn));
        return route;
    }
    if (!pixels_) pixels_.emplace(space_->free);
    route = {entry_for(goal.index())};
    const auto extend = [&](Point to) {
        if (const auto path = pixels_->find(route.back(), to, scratch_))
            route.insert(route.end(), path->waypoints.begin() + 1, path->waypoints.end());
    };
    if (bottleneck && bottleneck->is_gap) extend(bottleneck->position);
    extend(goal.index());
    return route;
}

}  // namespace walkbake::check
