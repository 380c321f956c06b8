// The commands that move the player, an event or a vehicle.
#include "interpreter.hpp"

#include <utility>

namespace walkbake::rpg_maker {
namespace {

/// Terrain rules are about the player, so they are not asked.
bool tiles_let_pass(const Stage& stage, Cell from, Sides one) {
    const Tiling& tiling = stage.map.tiling;
    if (!tiling.contains(from)) return true;
    const Cell to = tiling.beyond(from, one);
    return tiling.contains(to) && (stage.ground_at(from).passage & one) != 0 &&
           (stage.ground_at(to).passage & side::opposite(one)) != 0;
}

}  // namespace

void Interpreter::note_move(Flow& flow) const {
    if (flow.mover == Doer{}) flow.mover = doer_;
}

Shift* Interpreter::shift_of(int character, Flow& flow) {
    const Stage& stage = *stage_of(flow);
    if (character == this_event && doer_.map != flow.player.map) return nullptr;
    const auto event = stage.map.find_event(character == this_event ? doer_.id : character);
    if (!event) return nullptr;
    for (Shift& shift : flow.shifts)
        if (shift.event == *event) return &shift;
    return &flow.shifts.emplace_back(Shift{*event, stage.map.events[*event].cell});
}

void Interpreter::carry_out(const command::Transfer& transfer, Flow flow, Flows& next) {
    const AddressBook::Found found = addresses_.look_up(transfer.to, flow.known, state_.facts);
    state_.charge(found.spots.size());
    if (deeds_ == nullptr && (!found.is_all || (found.spots.empty() && state_.script))) {
        std::optional<Doer>& here = stage_of(flow)->unknown_move;
        if (!here) here = doer_;
        if (!state_.leap) state_.leap = doer_;
        next.push_back(flow);
    }
    note_move(flow);
    if (deeds_ != nullptr && flow.transfers > 0 && flow.player.cell) {
        const Spot last = Spot::at(flow.player.map, *flow.player.cell);
        if (std::find(flow.passed.begin(), flow.passed.end(), last) == flow.passed.end())
            flow.passed.push_back(last);
    }
    flow.has_walked = false;
    flow.transfers = std::min(flow.transfers + 1, 2);
    for (const Spot to : found.spots) {
        Stage* stage = state_.stage_of(to.map);
        if (found.is_guess && (stage == nullptr || !stage->map.tiling.contains(to.cell()))) continue;
        if (stage != nullptr && deeds_ == nullptr) stage->is_shown = true;
        Flow& moved = next.emplace_back(flow);
        const Player& was = flow.player;
        moved.player = {to.map,      to.cell(),      transfer.facing != 0 ? transfer.facing : was.facing,
                        was.vehicle, was.is_through, found.is_guess};
        if (to.map == was.map) continue;
        moved.shifts.clear();
        moved.next_autorun = 0;
        moved.autoruns_done.clear();
    }
}

void Interpreter::carry_out(const command::PlaceVehicle& place, Flow flow, Flows& next) {
    for (const Spot spot : addresses_.look_up(place.at, flow.known, state_.facts).spots) {
        Stage* stage = state_.stage_of(spot.map);
        if (stage == nullptr || deeds_ != nullptr) continue;
        stage->put(place.vehicle, spot.cell());
        state_.announce(*stage);
    }
    next.push_back(std::move(flow));
}

void Interpreter::carry_out(const command::PlaceEvent& place, Flow flow, Flows& next) {
    if (const Shift* own = shift_of(place.event, flow)) {
        const std::optional<Cell> was = own->cell;
        std::optional<Cell> now = place.at;
        if (Shift* other = place.swaps_with ? shift_of(*place.swaps_with, flow) : nullptr)
            now = std::exchange(other->cell, was);
        shift_of(place.event, flow)->cell = now;
    }
    next.push_back(std::move(flow));
}

void Interpreter::carry_out(const command::MoveRoute& route, Flow flow, Flows& next) {
    state_.charge(route.steps.size());
    Stage& stage = *stage_of(flow);
    if (route.character != the_player) {
        Shift* shift = shift_of(route.character, flow);
        // Only of one that has always blocked is it known where it stands, and that it lacks Through.
        const auto is_stopped = [&](Cell from, Sides one) {
            state_.follow(stage);
            if (!stage.always(shift->event, std::mem_fn(&Page::blocks)) || tiles_let_pass(stage, from, one))
                return false;
            state_.facts.watch(ground_of(stage));
            return true;
        };
        if (shift != nullptr) walk_route(route, *shift, is_stopped);
        return next.push_back(std::move(flow));
    }
    if (route.moves()) {
        note_move(flow);
        flow.has_walked = true;
        state_.follow(stage);
        state_.facts.watch(ground_of(stage));
    }
    const std::vector<Player> players = walk_route(route, flow, stage);
    state_.charge((players.size() - 1) * route.steps.size());
    for (const Player& player : players)
        next.emplace_back(flow).player = player;
}

void Interpreter::carry_out(const command::GetOnOrOff& /*command*/, Flow flow, Flows& next) {
    Stage& stage = *stage_of(flow);
    state_.follow(stage);
    state_.facts.watch(ground_of(stage));
    const Player player = flow.player;
    const auto change = [&](Vehicle vehicle, Cell cell) {
        Flow& changed = next.emplace_back(flow);
        changed.player.vehicle = vehicle;
        changed.player.cell = cell;
        note_move(changed);
    };
    const Tiling& tiling = stage.map.tiling;
    if (player.cell && tiling.contains(*player.cell)) {
        const Cell here = *player.cell;
        const bool is_on_foot = player.vehicle == Vehicle::none;
        if (is_on_foot && stage.has(Vehicle::airship, here)) return change(Vehicle::airship, here);
        if (player.vehicle == Vehicle::airship && stage.can_land(here, side::all))
            return change(Vehicle::none, here);
        for (const Sides one : side::each) {
            const Cell ahead = tiling.beyond(here, one);
            if ((player.facing != 0 && player.facing != one) || !tiling.contains(ahead)) continue;
            if (!is_on_foot && stage.can_land(ahead, side::opposite(one))) change(Vehicle::none, ahead);
            for (const Vehicle vehicle : {Vehicle::ship, Vehicle::boat})
                if (is_on_foot && stage.has(vehicle, ahead)) change(vehicle, ahead);
        }
    }
    if (next.empty()) next.push_back(std::move(flow));
}

void Interpreter::carry_out(const command::Erase& /*command*/, Flow flow, Flows& next) {
    if (Shift* shift = shift_of(this_event, flow)) shift->is_erased = true;
    next.push_back(std::move(flow));
}

void Interpreter::carry_out(const command::ChangeTileset& change, Flow flow, Flows& next) {
    if (Stage& stage = *stage_of(flow); deeds_ == nullptr) {
        state_.follow(stage);
        stage.add_tileset(change.id);
        state_.announce(stage);
    }
    next.push_back(std::move(flow));
}

}  // namespace walkbake::rpg_maker
