#include "walks.hpp"

#include "shapes.hpp"

#include <algorithm>
#include <queue>
#include <set>

namespace walkbake::check {
namespace {

/// The bit of `positions` nearest to `centre` for which `counts`.
template <class Counts>
std::optional<Point> nearest_among(const Patch& positions, Point centre, Counts counts) {
    std::optional<Point> best;
    for (int y = 0; y < positions.rect().h; ++y) {
        for_each_run(positions.mask.solid.row(y), [&](int begin, int end) {
            for (int x = begin; x < end; ++x) {
                const Point bit = positions.at + Point{x, y};
                if ((!best || squared_distance(bit, centre) < squared_distance(*best, centre)) && counts(bit))
                    best = bit;
            }
        });
    }
    return best;
}

}  // namespace

Walks::Walks(const Journey& journey, std::size_t map)
    : journey_(journey), view_(journey.views.of(map)), shut_(journey.shut_in(map)),
      space_(view_->spaces.space(body(), shut_)), entries_(journey.entries_in(map)) {}

std::optional<Point> Walks::held_among(const Patch& positions) const {
    return nearest_among(positions, centre_of(positions.rect()), [this](Point bit) { return holds(bit); });
}

std::optional<PixelPath> Walks::by_tiles(std::span<const Point> from, const Patch& positions) {
    if (!tile_search_ || !std::equal(from.begin(), from.end(), tile_starts_.begin(), tile_starts_.end())) {
        tile_starts_.assign(from.begin(), from.end());
        tile_search_.emplace(space_->free.open, *view_->level->tiling(), from, Breach::nothing);
    }
    const auto way = tile_search_->to(positions);
    if (!way) return std::nullopt;
    PixelPath path{{}, static_cast<double>(way->length)};
    for (const Point turn : way->blockage.route)
        path.waypoints.push_back(map().pixel_of(turn));
    return path;
}

std::optional<PixelPath> Walks::shortest(Point from, const Patch& positions) {
    if (map().lattice.has_tiles()) return by_tiles({&from, 1}, positions);
    const auto goal = nearest_among(positions, from, [&](Point bit) { return space_->joins(from, bit); });
    if (!goal) return std::nullopt;
    if (!search_) search_.emplace(space_->free);
    return search_->find(from, *goal, scratch_);
}

Point Walks::entry_for(Point goal) const {
    const auto entry =
        std::find_if(entries_.begin(), entries_.end(), [&](Point each) { return space_->joins(each, goal); });
    return entry == entries_.end() ? goal : *entry;
}

std::optional<Narrows> Walks::narrows_to(Point goal) {
    if (map().lattice.has_tiles()) return std::nullopt;
    return find_narrows(view_->spaces, body(), shut_, entry_for(goal), goal);
}

std::vector<Point> Walks::route_to(Point goal, const std::optional<Narrows>& narrows) {
    if (map().lattice.has_tiles())
        return by_tiles(entries_, BitArea::of(Bit::at(goal)).patch()).value_or(PixelPath()).waypoints;
    std::vector<Point> route{entry_for(goal)};
    const auto extend = [&](Point to) {
        if (const auto path = shortest(route.back(), BitArea::of(Bit::at(to)).patch()))
            route.insert(route.end(), path->waypoints.begin() + 1, path->waypoints.end());
    };
    if (narrows && narrows->is_gap) extend(narrows->position);
    extend(goal);
    return route;
}

std::vector<std::optional<PixelPath>> shortest_ways(const Journey& journey, std::span<const WorldPoint> goals,
                                                    Range near) {
    const World& world = journey.world();
    std::vector<std::optional<PixelPath>> best(goals.size());
    // Dijkstra's search over the starts and landings.
    std::multimap<double, const Arrival*> queue;
    for (const Arrival& start : journey.starts)
        queue.emplace(0, &start);
    std::set<std::tuple<std::size_t, int, int>> done;
    std::optional<Walks> walks;
    while (!queue.empty()) {
        const auto [so_far, arrival] = *queue.begin();
        queue.erase(queue.begin());
        if (!done.emplace(arrival->map, arrival->origin.x, arrival->origin.y).second) continue;
        if (!walks || walks->view().index != arrival->map) walks.emplace(journey, arrival->map);
        const WorldMap& map = walks->map();
        const Point from = arrival->origin;
        const auto way_to = [&](const Zone& aim) {
            return walks->shortest(from, map.positions_at(aim, walks->body()));
        };
        for (std::size_t i = 0; i < goals.size(); ++i) {
            auto way = goals[i].map == arrival->map ? way_to(map.zone_of(goals[i], near)) : std::nullopt;
            if (way) way->length += so_far;
            if (way && (!best[i] || way->length < best[i]->length)) best[i] = std::move(way);
        }
        for (const std::size_t link : map.links_out) {
            if (!journey.play.reached[journey.graph.node_of_link(link)] || !journey.graph.arrival(link))
                continue;
            const auto way = world.links()[link].anywhere ? PixelPath() : way_to(world.links()[link].zone);
            if (way) queue.emplace(so_far + way->length, &*journey.graph.arrival(link));
        }
    }
    return best;
}

}  // namespace walkbake::check
