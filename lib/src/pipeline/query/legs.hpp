#pragma once

#include "cheapest_play.hpp"

#include <walkbake/query/world_router.hpp>

namespace walkbake::query {

/// Turns the plays that are found on grids into routes of the shape that the options ask for. It parts a leg
/// into stretches wherever something happens, and shapes each so that nothing else does. Not thread-safe.
class LegMaker {
public:
    /// `world` and `atlas` must outlive it.
    LegMaker(const World& world, Atlas& atlas, const WorldRouteOptions& options)
        : world_(world), atlas_(atlas), options_(options) {}

    [[nodiscard]] WorldRoute route_of(const FoundPlay& play, const PlayQuery& asked);

private:
    /// A map in which some marks are walls.
    struct Detour {
        std::shared_ptr<Ground> ground;
        std::vector<const Mark*> marks;
        Grid grid;
        FreeSpace space;
        std::optional<Router> router = {};
    };

    [[nodiscard]] WorldRoute::Leg leg_of(const FoundPlay::Leg& leg, const Patch* aim);
    void skip_crossing_cells(Route& route, const FoundPlay::Leg& leg,
                             const std::vector<std::uint32_t>& state) const;
    [[nodiscard]] bool changes_locks(std::span<const Contact> contacts, std::vector<WorldPoint>& fetched);
    [[nodiscard]] bool may_act(const Mark& mark) const;
    [[nodiscard]] bool is_uneventful(const Route& route) const;
    [[nodiscard]] Route shaped(Route stretch);
    [[nodiscard]] const Router& router_round(const std::vector<const Mark*>& marks);

    const World& world_;
    Atlas& atlas_;
    WorldRouteOptions options_;
    SearchScratch scratch_;
    std::deque<std::unique_ptr<Detour>> detours_;  ///< Those made last.
    // Where the play has come to.
    std::shared_ptr<Ground> ground_;
    std::vector<std::uint32_t> state_;
};

}  // namespace walkbake::query
