#include "detour_crowd.hpp"
#include "harness/harness.hpp"
#include "suites.hpp"

#include <walkbake/map/map.hpp>
#include <walkbake/move/crowd.hpp>
#include <walkbake/path/line.hpp>

#include <fmt/format.h>

namespace walkbake::bench {
namespace {

constexpr int walker_side = 14;
constexpr double walker_speed = 2;
constexpr int timed_frames = 300;  ///< While nearly all are still on their way.
constexpr int all_frames = 2400;

/// Starts lie apart from each other, and so do goals.
std::vector<Trip> trips_on(const MapBody& body, std::size_t count) {
    const Rect area = (*body.free_space())->open.rect();
    Dice dice(3);
    std::vector<Trip> trips;
    while (trips.size() < count) {
        const Trip trip{dice.point_in(area), dice.point_in(area)};
        const auto is_close = [&trip](const Trip& other) {
            return std::min(line_steps(trip.from, other.from), line_steps(trip.to, other.to)) <
                   walker_side + 4;
        };
        if (*body.connected(trip.from, trip.to) && std::none_of(trips.begin(), trips.end(), is_close))
            trips.push_back(trip);
    }
    return trips;
}

template <class PositionOf>
double share_arrived(const std::vector<Trip>& trips, PositionOf position_of) {
    double arrived = 0;
    for (ActorId id = 0; id < trips.size(); ++id)
        arrived += line_steps(position_of(id), trips[id].to) <= walker_side ? 1 : 0;
    return arrived / static_cast<double>(trips.size());
}

void race_on(int side) {
    Map map = *Map::make({scattered_map(side, 240)});
    const MapBody& body = **map.add_body({"walker", "", *Body::ellipse({walker_side, walker_side})}, {8});
    const Router router = *body.router();
    const std::vector<Trip> trips = trips_on(body, 1000);
    DetourPeer peer(map.mask(), walker_side / 2.0, walker_speed);
    std::optional<Crowd> crowd;

    const auto play_own = [&] {
        crowd = *Crowd::make(map.mask(), {.on_contact = Response::avoid});
        for (const Trip& trip : trips)
            crowd->go_to(
                *crowd->add(body.body(), **body.free_space(), trip.from, {Speed::pixels(walker_speed)}),
                router, trip.to);
        for (int frame = 0; frame < timed_frames; ++frame)
            crowd->step();
    };
    const auto play_peer = [&] {
        peer.start(trips);
        for (int frame = 0; frame < timed_frames; ++frame)
            peer.step();
    };
    const auto times = best_times({play_own, play_peer}, 2);
    for (int frame = timed_frames; frame < all_frames; ++frame) {
        crowd->step();
        peer.step();
    }
    const std::string work = fmt::format("1,000 actors who avoid each other on {0}x{0}", side);
    print_row(work, "speed against DetourCrowd, planning included", times[1] / times[0], at_least(1));
    print_row(work, "percent that arrive",
              100 * share_arrived(trips, [&](ActorId id) { return crowd->mover(id).position; }));
    print_row(work, "percent that arrive in DetourCrowd",
              100 * share_arrived(trips, [&](ActorId id) { return peer.position(id); }));
}

}  // namespace

void bench_avoid() {
    print_heading("Crowds with goals");
    race_on(2048);
    race_on(1280);
}

}  // namespace walkbake::bench
