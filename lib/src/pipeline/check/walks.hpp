#pragma once

#include "journey.hpp"
#include "narrows.hpp"
#include "tile_search.hpp"

#include <walkbake/path/search.hpp>

namespace walkbake::check {

/// The ways that a journey can walk within one map, with the gates as it leaves them.
class Walks {
public:
    /// `journey` must outlive it.
    Walks(const Journey& journey, std::size_t map);

    [[nodiscard]] const WorldMap& map() const { return view_->info; }
    [[nodiscard]] const MapView& view() const { return *view_; }
    [[nodiscard]] const Body& body() const { return journey_.graph.body_in(view_->index); }
    [[nodiscard]] const Space& space() const { return *space_; }
    [[nodiscard]] const Shut& shut() const { return shut_; }
    [[nodiscard]] const std::vector<Point>& entries() const { return entries_; }
    [[nodiscard]] bool holds(Point bit) const { return journey_.holds(view_->index, bit); }
    /// The bit of `positions` nearest their middle that the journey gets to.
    [[nodiscard]] std::optional<Point> held_among(const Patch& positions) const;

    /// The shortest way from the bit `from` to one of `positions`, in pixels. Of many positions, a body
    /// heads for the one that is nearest in a straight line.
    [[nodiscard]] std::optional<PixelPath> shortest(Point from, const Patch& positions);

    /// On the way to a bit that the journey holds. Nothing under tile movement.
    [[nodiscard]] std::optional<Narrows> narrows_to(Point goal);
    /// That way in pixels, through its narrows.
    [[nodiscard]] std::vector<Point> route_to(Point goal, const std::optional<Narrows>& narrows);

private:
    [[nodiscard]] Point entry_for(Point goal) const;
    [[nodiscard]] std::optional<PixelPath> by_tiles(std::span<const Point> from, const Patch& positions);

    const Journey& journey_;
    std::shared_ptr<MapView> view_;
    Shut shut_;
    std::shared_ptr<const Space> space_;
    std::vector<Point> entries_;
    std::optional<PixelSearch> search_;
    SearchScratch scratch_;
    std::optional<TileSearch> tile_search_;
    std::vector<Point> tile_starts_;
};

/// The shortest way of a journey to each of `goals`, through links, and only its last leg as waypoints.
/// It passes through the gates that open, and does not count the walk to their keys.
[[nodiscard]] std::vector<std::optional<PixelPath>>
shortest_ways(const Journey& journey, std::span<const WorldPoint> goals, Range near);

}  // namespace walkbake::check
