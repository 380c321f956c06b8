// The calls of a crowd whose actors have goals.
#include "crowd_floor.hpp"
#include "steering.hpp"
#include "tile_crowd_floor.hpp"

namespace walkbake {
namespace {

/// Every spot of `route` after its start, the last first.
std::vector<Point> spots_of(const Route& route, bool on_tiles) {
    std::vector<Point> spots;
    if (on_tiles) {
        for (std::size_t i = route.cells.size(); i > 1; --i)
            spots.push_back(as_point(route.cells[i - 1]));
        return spots;
    }
    const std::vector<Point>& turns = route.waypoints;
    spots.reserve(static_cast<std::size_t>(route.length) + 1);
    for (std::size_t leg = turns.size(); leg > 1; --leg)
        for (int step = line_steps(turns[leg - 2], turns[leg - 1]); step > 0; --step)
            spots.push_back(line_point(turns[leg - 2], turns[leg - 1], step));
    return spots;
}

}  // namespace

void crowd_state::plan_route(CrowdData& crowd, ActorId id) {
    const Walker walker(crowd, id);
    Errand& errand = walker.errand();
    const Point spot = crowd.spot_of(walker.actor().mover);
    const bool on_tiles = walker.on_tiles();
    Route route;
    if (!walker.is_at_goal(spot))
        route =
            errand.router->find(walker.pixel_of(spot), errand.goal, crowd.scratch,
                                {.search = {.moves = on_tiles ? Moves::four : Moves::eight, .pinned = true},
                                 .nearest = errand.options.within > 0,
                                 .smooth = errand.options.smooth && !on_tiles,
                                 .pixel_fallback = !on_tiles,
                                 .list_cells = on_tiles});
    errand.way = spots_of(route, on_tiles);
    const bool gets_there = walker.is_at_goal(errand.way.empty() ? spot : errand.way.front());
    if (!gets_there) errand.way.clear();
    errand.escape.clear();
    errand.strayed = 0;
    errand.closest = errand.way.size();
    errand.signals.progress = gets_there ? Progress::walking : Progress::no_route;
    show_signals(walker);
}

void Crowd::go_to(ActorId actor, const Router& router, Point goal, const GoalOptions& options) {
    std::unique_ptr<crowd_state::Errand>& errand = data_->actors[actor].errand;
    // One who is only turned to a new goal, as a chaser is, keeps its place in the queue.
    if (progress(actor) != Progress::walking) {
        errand = std::make_unique<crowd_state::Errand>();
        errand->ticket = -++data_->tickets;
        errand->signals.rank = errand->signals.group = {errand->ticket, 0};
        errand->signals.heard = errand->signals.stirred = static_cast<std::int64_t>(data_->frame);
    }
    errand->signals.settled = false;
    errand->router = &router;
    errand->goal = goal;
    errand->options = options;
    data_->longest_span = std::max(data_->longest_span, crowd_state::Walker(*data_, actor).span());
    crowd_state::plan_route(*data_, actor);
}

std::vector<Point> Crowd::route(ActorId actor) const {
    std::vector<Point> pixels;
    if (!data_->actors[actor].errand) return pixels;
    const crowd_state::Walker walker(*data_, actor);
    for (auto spot = walker.errand().way.rbegin(); spot != walker.errand().way.rend(); ++spot)
        pixels.push_back(walker.pixel_of(*spot));
    return pixels;
}

void Crowd::halt(ActorId actor) {
    data_->actors[actor].errand.reset();
}

Turn Crowd::walk(ActorId actor) {
    crowd_state::Actor& state = data_->actors[actor];
    if (!state.errand) return hold(actor, {});
    crowd_state::Steering steering(*data_, actor);
    Turn turn;
    if (data_->tiles != nullptr) {
        crowd_state::TileCrowdFloor ground(*data_, actor);
        turn = ground.finish(
            drive_on_tiles(state.mover, ground.floor(), ground, steering, state.mover.options.speed));
    } else {
        crowd_state::CrowdFloor ground(*data_, actor, /*is_steered=*/true);
        turn = ground.finish(drive(state.mover, ground, steering));
    }
    steering.finish();
    return turn;
}

void Crowd::step() {
    begin_frame();
    for (ActorId id = 0; id < size(); ++id)
        if (data_->actors[id].errand) walk(id);
}

Progress Crowd::progress(ActorId actor) const {
    const auto& errand = data_->actors[actor].errand;
    return errand ? errand->signals.progress : Progress::idle;
}

std::int64_t Crowd::held_up(ActorId actor) const {
    const auto& errand = data_->actors[actor].errand;
    return errand ? static_cast<std::int64_t>(data_->frame) - errand->signals.heard : 0;
}

}  // namespace walkbake
