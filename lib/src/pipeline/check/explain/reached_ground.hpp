#pragma once

#include "../graph/reach.hpp"
#include "bottleneck.hpp"
#include "breach_search.hpp"

#include <walkbake/path/search.hpp>

namespace walkbake::check {

/// The ground of one map that is reached, with the gates shut that never open.
class ReachedGround {
public:
    /// `reach` must outlive it.
    ReachedGround(const Reach& reach, std::size_t map);

    [[nodiscard]] const WorldMap& map() const { return view_->info; }
    [[nodiscard]] const MapView& view() const { return *view_; }
    [[nodiscard]] const Body& body() const { return reach_.graph.body_in(view_->index); }
    [[nodiscard]] const Space& space() const { return *space_; }
    [[nodiscard]] const std::vector<Bit>& entries() const { return entries_; }
    [[nodiscard]] bool holds(Bit bit) const { return reach_.holds(view_->index, bit); }
    /// The reached position in `zone` that is nearest its middle.
    [[nodiscard]] std::optional<Bit> held_in(const Zone& zone) const;

    /// On the way to a reached bit. Nothing under tile movement.
    [[nodiscard]] std::optional<Bottleneck> bottleneck_to(Bit goal);
    /// That way in pixels, through its bottleneck.
    [[nodiscard]] std::vector<Point> route_to(Bit goal, const std::optional<Bottleneck>& bottleneck);

private:
    [[nodiscard]] Point entry_for(Point goal) const;

    const Reach& reach_;
    std::shared_ptr<MapView> view_;
    Shut shut_;
    std::shared_ptr<const Space> space_;
    std::vector<Bit> entries_;
    std::optional<PixelSearch> pixels_;
    SearchScratch scratch_;
    std::optional<BreachSearch> tiles_;
};

}  // namespace walkbake::check
