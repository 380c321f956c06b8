#include "crowd_floor.hpp"
#include "pilots.hpp"
#include "tile_crowd_floor.hpp"
#include "traveller.hpp"

#include <walkbake/grid/bake.hpp>

namespace walkbake {
namespace {

using crowd_state::Actor;
using crowd_state::CrowdData;
using crowd_state::CrowdFloor;
using crowd_state::TileCrowdFloor;

std::optional<Failure> find_clear_cells(CrowdData& crowd, const Mask& mask) {
    if (!crowd.by_cells()) return std::nullopt;
    auto grid = bake_grid(mask, Body(), {crowd.options.cell_size, {CellRule::Kind::any}});
    if (!grid) return grid.failure();
    crowd.clear_cells = std::move(grid->walkable);
    return std::nullopt;
}

ActorId admit(CrowdData& crowd, Actor actor) {
    const Rect footprint = crowd.footprint(actor, crowd.spot_of(actor.mover));
    if (crowd.vacant.empty()) {
        crowd.actors.push_back(std::move(actor));
        return crowd.footprints.add(footprint);
    }
    const ActorId id = crowd.vacant.back();
    crowd.vacant.pop_back();
    crowd.actors[id] = std::move(actor);
    crowd.footprints.replace(id, footprint);
    return id;
}

}  // namespace

Crowd::Crowd(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

Result<Crowd> Crowd::make(const Mask& mask, const CrowdOptions& options) {
    auto data = std::make_unique<Data>();
    data->size = mask.size();
    data->options = options;
    if (const auto failure = find_clear_cells(*data, mask)) return *failure;
    return Crowd(std::move(data));
}

Crowd Crowd::on_tiles(const Grid& tiles, Response on_contact) {
    auto data = std::make_unique<Data>();
    data->options = {ContactMode::box, on_contact};
    data->tiles = &tiles;
    return Crowd(std::move(data));
}

Result<ActorId> Crowd::add(const Body& body, const FreeSpace& space, Point start,
                           const SlideOptions& options) {
    if (space.size() != data_->size || space.body != body.size())
        return Failure{Status::invalid_argument,
                       "the free space is not that of this body on the crowd's map"};
    const auto mover = make_mover(space, start, options);
    if (!mover) return mover.failure();
    return admit(*data_, {*mover, &body, &space, start});
}

Result<ActorId> Crowd::add(Point start, const SlideOptions& options) {
    if (data_->tiles == nullptr)
        return Failure{Status::invalid_argument, "under pixel movement an actor needs a body"};
    const auto mover = make_mover(*data_->tiles, start, options);
    if (!mover) return mover.failure();
    return admit(*data_, {*mover, &data_->tile_walker, nullptr, mover->position});
}

ActorId Crowd::add_on_any_tile(Point start, const SlideOptions& options) {
    const Point centre = data_->tiles->tiling->centre_of(data_->tiles->cell_at(start));
    return admit(*data_, {{centre, options}, &data_->tile_walker, nullptr, centre});
}

void Crowd::remove(ActorId actor) {
    data_->vacant.push_back(actor);
    data_->actors[actor] = {};
    data_->footprints.replace(actor, {});
}

std::size_t Crowd::size() const {
    return data_->actors.size();
}

bool Crowd::contains(ActorId actor) const {
    return actor < size() && data_->actors[actor].body != nullptr;
}

const Mover& Crowd::mover(ActorId actor) const {
    return data_->actors[actor].mover;
}

bool Crowd::place(ActorId actor, Point position) {
    Actor& state = data_->actors[actor];
    const auto mover = data_->tiles != nullptr ? make_mover(*data_->tiles, position, state.mover.options)
                                               : make_mover(*state.space, position, state.mover.options);
    if (!mover) return false;
    state.mover = *mover;
    state.began = mover->position;
    data_->refile(actor);
    if (state.errand) crowd_state::plan_route(*data_, actor);
    return true;
}

bool Crowd::configure(ActorId actor, const SlideOptions& options) {
    if (fault_of(options)) return false;
    data_->actors[actor].mover.options = options;
    return true;
}

void Crowd::map_changed(const Mask& mask) {
    if (mask.size() == data_->size) (void)find_clear_cells(*data_, mask);
    for (ActorId id = 0; id < size(); ++id) {
        if (!contains(id)) continue;
        crowd_state::unbury(*data_, id);
        if (data_->actors[id].errand) crowd_state::plan_route(*data_, id);
    }
}

void Crowd::watch_steps(StepWatch watch) {
    data_->watch = std::move(watch);
}

void Crowd::begin_frame() {
    ++data_->frame;
}

void Crowd::forget_line(ActorId actor) {
    data_->actors[actor].mover.line = {};
}

Turn Crowd::hold(ActorId actor, Point direction) {
    halt(actor);
    Actor& state = data_->actors[actor];
    if (data_->tiles != nullptr) {
        TileCrowdFloor ground(*data_, actor);
        TileKeyPilot pilot(direction, true);
        return ground.finish(
            drive_on_tiles(state.mover, ground.floor(), ground, pilot, state.mover.options.speed));
    }
    CrowdFloor ground(*data_, actor);
    return ground.finish(drive_held(state.mover, ground, state.space->body, direction));
}

Turn Crowd::follow(ActorId actor, Course& course) {
    halt(actor);
    Actor& state = data_->actors[actor];
    if (data_->tiles != nullptr) {
        TileCrowdFloor ground(*data_, actor);
        TileCoursePilot pilot(course, *data_->tiles);
        return ground.finish(
            drive_on_tiles(state.mover, ground.floor(), ground, pilot, state.mover.options.speed));
    }
    CrowdFloor ground(*data_, actor);
    CoursePilot pilot(course, state.mover, *state.space);
    const Turn turn = ground.finish(drive(state.mover, ground, pilot));
    if (turn.rolled_back) pilot.undo();
    pilot.leave_line_with(state.mover);
    return turn;
}

Turn Crowd::move(ActorId actor, Displacement by, OnContact response) {
    halt(actor);
    Actor& state = data_->actors[actor];
    if (data_->tiles != nullptr) {
        TileCrowdFloor ground(*data_, actor);
        const Travel travel = travel_on_tiles(state.mover, ground.floor(), ground, by, response);
        Turn turn = ground.finish(travel.motion);
        turn.travel = travel;
        return turn;
    }
    const Point fraction = state.mover.fraction;
    CrowdFloor ground(*data_, actor);
    const Travel travel = Traveller(state.mover, ground, state.space->body, by, response).run();
    Turn turn = ground.finish(travel.motion);
    turn.travel = travel;
    if (turn.rolled_back) {
        state.mover.fraction = fraction;
        const Vector whole = in_pixels(by.x, by.y);
        turn.travel = {turn.motion, 0, whole, unit({-whole.x, -whole.y}), exact_position(state.mover)};
    }
    return turn;
}

}  // namespace walkbake
