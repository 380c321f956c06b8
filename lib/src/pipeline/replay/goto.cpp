// A `goto` walks the pinned path of the map as it is with every lock open, if the rules of play let it. Only
// otherwise does it plan round gates and links. So a gate that is not on its way never changes its pixels.
#include "playback.hpp"

#include <walkbake/core/checksum.hpp>
#include <walkbake/path/line.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

/// True for one blocked frame in eight, in no rhythm: two actors that kept one would step aside together, and
/// meet again for ever.
bool is_time_to_give_way(ActorId id, int held_up) {
    constexpr int three_bits = 29;
    std::uint32_t mixed = (id * 0x9E3779B9 + held_up) * 0x85EBCA6B;
    mixed = (mixed ^ (mixed >> 15)) * 0xC2B2AE35;
    return mixed >> three_bits == 0;
}

bool is_within(Point a, Point b, double distance) {
    const double dx = a.x - b.x;
    const double dy = a.y - b.y;
    return dx * dx + dy * dy <= distance * distance;
}

/// The pixels at which a route may first come among `positions`.
std::vector<Point> ways_into(const Patch& positions, const Lattice& lattice) {
    std::vector<Point> pixels;
    const Rect box = intersection(positions.rect(), Rect::at({}, lattice.bits()));
    const auto holds = [&](int x, int y) { return box.contains({x, y}) && positions.holds({x, y}); };
    for (int y = box.y; y < box.bottom(); ++y)
        for (int x = box.x; x < box.right(); ++x)
            if (holds(x, y) && !(holds(x - 1, y) && holds(x + 1, y) && holds(x, y - 1) && holds(x, y + 1)))
                pixels.push_back(lattice.pixel_of({x, y}));
    return pixels;
}

}  // namespace

bool Playback::goes_on(ActorId id, const step::Goto& go) {
    Player& player = players_[id];
    if (!player.trip) {
        const std::optional<Point> goal = locate(id, go.goal);
        if (!goal) return false;
        const WorldMap& map = world_.map(player.stage->index());
        if (!map.contains(*goal)) map.require_inside(*goal, {trace_.file, step_of(id).line});
        player.trip = std::make_unique<Trip>(Trip{*goal});
        if (const auto* name = std::get_if<std::shared_ptr<const Mention>>(&go.goal))
            if (WorldPoint point = world_.find_point(**name, player.stage->index()); !point.area.empty())
                player.trip->object = std::move(point);
    }
    const Doubt doubt = std::exchange(player.trip->doubt, Doubt::none);
    if (doubt == Doubt::rules && player.trip->is_detour && goes_in_circles(id))
        return give_up(id, "keeps shutting its own way");
    player.trip->walks_off = player.trip->walks_off && is_on_barrier(id);
    if ((trace_.on_contact == Response::avoid && !player.trip->walks_off) || player.stage->tiles() != nullptr)
        return is_steered_on(id, go, doubt);
    if (is_within(position(id), player.trip->goal, go.within) || player.step_frames == go.frames)
        return false;
    if (player.held_up > go.patience)
        return give_up(id, fmt::format("was held up for {} frames", player.held_up));
    if (player.course && doubt != Doubt::none &&
        (doubt == Doubt::walls || player.trip->is_detour || !is_clear(id, player.course->ahead())))
        player.course.reset();
    const bool gives_way = player.held_up > 0 && player.blocked && is_time_to_give_way(id, player.held_up);
    if (player.course && !player.course->finished() && !gives_way) return true;
    return plan(id, go, gives_way);
}

/// A `goto` that is left to the crowd.
bool Playback::is_steered_on(ActorId id, const step::Goto& go, Doubt doubt) {
    Player& player = players_[id];
    Crowd& crowd = player.stage->crowd();
    const auto set_out = [&](const Router& router) {
        crowd.go_to(player.in_crowd, router, player.trip->goal, {go.within, go.smooth});
    };
    const bool is_new =
        !std::exchange(player.trip->is_steered, true) || (player.trip->is_detour && doubt != Doubt::none);
    if (is_new) {
        player.trip->is_detour = false;
        set_out(player.stage->router(*player.body));
    }
    // The crowd plans again by itself, after an edit or when the actor has been pushed aside.
    const bool may_be_stuck =
        player.blocked && !player.trip->is_detour && is_time_to_give_way(id, player.held_up);
    if ((is_new || doubt != Doubt::none || may_be_stuck) && player.stage->has_obstacles() &&
        !is_clear(id, crowd.route(player.in_crowd))) {
        set_out(start_detour(id));
        if (is_on_barrier(id) && !is_clear(id, crowd.route(player.in_crowd))) {
            crowd.halt(player.in_crowd);
            player.trip->is_steered = false;
            player.trip->walks_off = true;
            player.course.reset();
            return player.step_frames != go.frames && plan(id, go, false);
        }
    }

    const Progress progress = progress_of(id);
    const std::int64_t held_up = crowd.held_up(player.in_crowd);
    const bool is_out_of_time = player.step_frames == go.frames;
    if (progress == Progress::walking && !is_out_of_time && held_up <= go.patience) return true;
    if (progress != Progress::arrived || trace_.on_contact != Response::avoid) crowd.halt(player.in_crowd);
    if (progress == Progress::arrived || is_out_of_time) return false;
    if (progress == Progress::no_route) return turns_to_area(id) ? goes_on(id, go) : give_up_for_no_route(id);
    return give_up(id, fmt::format("was held up for {} frames", held_up));
}

/// Gives the actor a course to its goal, or else round those who are in its way.
bool Playback::plan(ActorId id, const step::Goto& go, bool round_others) {
    Player& player = players_[id];
    if (!round_others && player.course && player.course->waypoints().front() == position(id)) {
        set_course(id, {player.course->waypoints().begin(), player.course->waypoints().end()});
        return true;
    }
    const RouteOptions options{.search = {.pinned = true},
                               .nearest = go.within > 0,
                               .smooth = go.smooth,
                               .pixel_fallback = true,
                               .list_cells = false};
    player.trip->is_detour = false;
    Route route = player.stage->router(*player.body).find(position(id), player.trip->goal, scratch_, options);
    if (route.found && !is_clear(id, route.waypoints)) {
        const Router& detour = start_detour(id);
        route = detour.find(position(id), player.trip->goal, scratch_, options);
        // The actor's cell may lie beyond what it stands on, so that the route leaves that and comes back.
        if (route.found && is_on_barrier(id) && !is_clear(id, route.waypoints))
            if (auto way = PixelSearch(detour.space()).find(position(id), route.waypoints.back(), scratch_))
                route.waypoints = std::move(way->waypoints);
    }
    if (!route.found || !is_within(route.waypoints.back(), player.trip->goal, go.within))
        return turns_to_area(id) ? goes_on(id, go) : give_up_for_no_route(id);
    std::vector<Point> aside;
    if (round_others) aside = player.stage->crowd().detour(player.in_crowd, route.waypoints, scratch_);
    set_course(id, std::move(aside.empty() ? route.waypoints : aside));
    return true;
}

/// Makes the goal the nearest position by the route at which the body overlaps the goal's area, and starts
/// the trip anew. False if there is none, or if that is the goal already.
bool Playback::turns_to_area(ActorId id) {
    Player& player = players_[id];
    Trip& trip = *player.trip;
    if (!trip.object) return false;
    const Point at = stance_of(id).at;
    const WorldMap& map = world_.map(player.stage->index());
    const Patch positions = positions_in(map.zone_of(*trip.object), player.body->body, map.lattice);
    const std::vector<Point> goals =
        positions.holds(map.lattice.bit_at(at)) ? std::vector{at} : ways_into(positions, map.lattice);
    const bool on_tiles = map.lattice.has_tiles();
    const RouteOptions options{.search = {.moves = on_tiles ? Moves::four : Moves::eight, .pinned = true},
                               .pixel_fallback = !on_tiles,
                               .list_cells = on_tiles};

    const Point failed = trip.goal;
    Route route = player.stage->router(*player.body).find(at, goals, scratch_, options);
    if (!route.found) return false;
    trip.goal = goals[route.goal];
    // On tiles a step leads to the next cell, and not to the next turn.
    if (on_tiles) route.waypoints.clear();
    for (const Cell cell : route.cells)
        route.waypoints.push_back(map.lattice.pixel_of({cell.x, cell.y}));
    if (!is_clear(id, route.waypoints)) {
        trip.goal = trip.object->at;
        route = start_detour(id).find(at, goals, scratch_, options);
        if (!route.found) return false;
        trip.goal = goals[route.goal];
    }
    if (trip.goal == failed) return false;
    trip.is_steered = false;
    player.course.reset();
    return true;
}

/// A router that keeps off the gates that bar the actor, and the links that would take it.
const Router& Playback::start_detour(ActorId id) {
    Player& player = players_[id];
    const Stance stance = stance_of(id);
    const PlayRules& rules = play_.rules();
    const PlayRules::Part& part = rules.parts[stance.map];
    std::vector<bool> avoided;
    for (std::size_t gate = 0; gate < part.map.gates.size(); ++gate) {
        // One small key seems to open each of two gates that are met at once.
        const bool is_doubtful =
            player.trip->shuns_locks && !play_.is_open(progress_, stance.map, gate) &&
            !is_in(part.gate_zones[gate], stance.body, part.map.lattice, part.map.lattice.bit_at(stance.at));
        avoided.push_back(!player.stage->held_gates().contains(gate) &&
                          (is_doubtful || play_.bars(progress_, stance, gate)));
    }
    for (std::size_t link = 0; link < part.map.links.size(); ++link) {
        // What a link needs may lie on the link itself.
        const bool may_fire = rules.fires(rules.lock_state(progress_), part.first_link + link) ||
                              player.trip->shunned_links.contains(link);
        avoided.push_back(may_fire && !play_.is_at_link(stance, link) && !aims_at(id, {&link, 1}));
    }
    player.trip->is_detour = true;
    player.detour = player.stage->detour(*player.body, std::move(avoided));
    return player.detour->router;
}

/// Whether the actor, by itself, could walk on through those points without a gate or a link stopping it.
bool Playback::is_clear(ActorId id, std::span<const Point> waypoints) const {
    const Player& player = players_[id];
    if (!player.stage->has_obstacles()) return true;
    const bool on_tiles = player.stage->tiles() != nullptr;
    PlayProgress progress = progress_;
    bool aims = player.aims_at_link;
    Point at = stance_of(id).at;
    for (const Point waypoint : waypoints) {
        const Point origin = at;
        for (int step = 1; at != waypoint; ++step) {
            const Point from = std::exchange(at, on_tiles ? waypoint : line_point(origin, waypoint, step));
            if (!player.edges->may_cross(from, at)) continue;
            const PlayEvents events = walk(progress, id, from, at);
            aims = aims || aims_at(id, events.links);
            if ((events.is_barred && outlook_ == Outlook::sober) || (!events.links.empty() && !aims))
                return false;
        }
    }
    return true;
}

/// Whether the actor is in a gate or on a touch link, under pixel movement.
bool Playback::is_on_barrier(ActorId id) const {
    const Stance stance = stance_of(id);
    const PlayRules& rules = play_.rules();
    const PlayRules::Part& part = rules.parts[stance.map];
    if (part.map.lattice.has_tiles()) return false;
    for (std::size_t link = 0; link < part.map.links.size(); ++link)
        if (rules.doors[part.first_link + link].fires_on_touch && play_.is_at_link(stance, link)) return true;
    return std::any_of(part.gate_zones.begin(), part.gate_zones.end(), [&](const Zone& zone) {
        return is_in(zone, stance.body, part.map.lattice, Bit::at(stance.at));
    });
}

/// Whether the actor has a goal that lies on one of those links.
bool Playback::aims_at(ActorId id, std::span<const std::size_t> links) const {
    const Player& player = players_[id];
    return player.trip && std::any_of(links.begin(), links.end(), [&](std::size_t link) {
               return play_.is_at_link({player.stage->index(), player.body->body, player.trip->goal}, link);
           });
}

/// A detour may lead over a switch that shuts it, and the next one over a switch that opens it again.
bool Playback::goes_in_circles(ActorId id) {
    Player& player = players_[id];
    if (player.blocked || player.step_frames == 0) return false;
    std::vector<std::uint32_t> state = known_locks_;
    state.push_back(static_cast<std::uint32_t>(position(id).x));
    state.push_back(static_cast<std::uint32_t>(position(id).y));
    // A slow body stays at one pixel for many frames, while others may come and go on a switch.
    constexpr int most_returns = 8;
    std::vector<std::uint64_t>& seen = player.trip->turning_points;
    seen.push_back(checksum(std::as_bytes(std::span(state))));
    return std::count(seen.begin(), seen.end(), seen.back()) > most_returns;
}

void Playback::doubt_routes(const Stage& stage, Doubt doubt) {
    for (Player& player : players_)
        if (player.stage == &stage && player.trip) player.trip->doubt = std::max(player.trip->doubt, doubt);
}

bool Playback::give_up(ActorId id, std::string_view why) {
    const Player& player = players_[id];
    player.stage->crowd().halt(player.in_crowd);
    fail(id, {"goto", player.trip->goal, position(id),
              fmt::format("expected to go to {}, but {} and stays at {}", shown(id, player.trip->goal), why,
                          shown(id, position(id)))});
    return false;
}

bool Playback::give_up_for_no_route(ActorId id) {
    const Player& player = players_[id];
    if (player.trip->is_detour) return give_up(id, "finds it unreachable past a locked gate or a touch link");
    const bool fits = player.stage->fits(*player.body, player.trip->goal);
    return give_up(id, fits ? "finds it unreachable" : "cannot stand there");
}

}  // namespace walkbake
