// What follows an event until the player has control again: the autoruns that it has set off, or has taken
// him to.
#include "playthrough.hpp"

#include <utility>

namespace walkbake::rpg_maker {
namespace {

/// Autoruns in a row. Past the first, what is known is dropped, so that a counter cannot keep them going.
constexpr int autoruns_with_knowledge = 100;
constexpr int most_autoruns = 200;

bool has_set_condition_of(const Event& event, const Knowledge& known) {
    return std::any_of(event.pages.begin(), event.pages.end(), [&](const Page& page) {
        return std::any_of(page.conditions.begin(), page.conditions.end(),
                           [&](const Condition& condition) { return known.has_set(condition.fact); });
    });
}

bool has_done(const Flow& flow, const Script* script) {
    return std::find(flow.autoruns_done.begin(), flow.autoruns_done.end(), script) !=
           flow.autoruns_done.end();
}

}  // namespace

Playthrough::Autoruns Playthrough::autoruns_for(const Flow& flow, const Stage& stage) {
    Autoruns found;
    if (flow.next_autorun == SIZE_MAX && !flow.known.has_set_any()) return found;
    state_.charge(stage.autoruns.size() + state_.database.autoruns.size());
    for (const std::size_t index : stage.autoruns) {
        const Event& event = stage.map.events[index];
        const auto erases = [index](const Shift& shift) { return shift.event == index && shift.is_erased; };
        if ((index < flow.next_autorun && !has_set_condition_of(event, flow.known)) ||
            std::any_of(flow.shifts.begin(), flow.shifts.end(), erases))
            continue;
        const std::size_t first = found.possible.size();
        bool may_rest = event.if_active(std::nullopt, state_.facts, flow.known).has_value();
        for (std::size_t page = 0; page < event.pages.size(); ++page) {
            auto known = event.if_active(page, state_.facts, flow.known);
            if (known && event.pages[page].is_autorun()) {
                found.possible.push_back({index,
                                          page,
                                          {stage.map.number, event.id},
                                          &event.pages[page].script,
                                          *std::move(known)});
            } else if (known) {
                may_rest = true;
            }
        }
        if (may_rest || first == found.possible.size()) continue;
        found.certain = first;
        return found;
    }
    for (const int id : state_.database.autoruns) {
        const CommonEvent& event = state_.database.common_events.at(id);
        const Interval value = flow.known.of(event.autorun->fact);
        if (!flow.known.has_set(event.autorun->fact) || !state_.facts.allows(*event.autorun, value)) continue;
        found.possible.push_back({std::nullopt, 0, {0, id}, &event.script, flow.known});
        found.possible.back().known.assume(*event.autorun);
        if (value.low < 1) continue;
        found.certain = found.possible.size() - 1;
        break;
    }
    return found;
}

void Playthrough::settle(Flow flow, const Origin& origin, int depth) {
    interpreter_.remember(flow);
    if (flow.finish) return add_ending(origin, flow.finish->is_title);
    Stage* stage = state_.stage_of(flow.player.map);
    if (stage == nullptr || depth > most_autoruns) return give_control(flow, origin);
    if (depth > autoruns_with_knowledge) flow.known.forget();
    if (depth > 0 && flow.next_autorun == 0 && flow.autoruns_done.empty()) {
        std::pair arrival(flow.player, flow.known);
        state_.charge(arrivals_.size());
        if (std::find(arrivals_.begin(), arrivals_.end(), arrival) != arrivals_.end()) return;
        arrivals_.push_back(std::move(arrival));
    }
    Autoruns autoruns = autoruns_for(flow, *stage);
    std::vector<Autorun>& possible = autoruns.possible;
    const auto is_done = [&](const Autorun& autorun) { return has_done(flow, autorun.script); };
    if (!autoruns.certain) {
        std::erase_if(possible, is_done);
        return give_control(flow, origin, possible);
    }

    // One of the last must run, and each before those may run first.
    flow.next_autorun = std::max(flow.next_autorun, possible.back().event.value_or(SIZE_MAX));
    const std::size_t may_run = *autoruns.certain;
    std::vector<bool> was_done;
    for (std::size_t i = 0; i < possible.size(); ++i) {
        was_done.push_back(is_done(possible[i]));
        if (i < may_run) flow.autoruns_done.push_back(possible[i].script);
    }
    const std::uint64_t outcomes = outcomes_;
    const bool is_new = std::find(was_done.begin(), was_done.end(), false) != was_done.end();
    stuck_.reset();
    for (std::size_t i = 0; i < possible.size(); ++i)
        if (!was_done[i]) run_autorun(possible[i], flow, origin, depth);
    // To run again is to do what has been followed already.
    if (!is_new) {
        stuck_ = std::move(flow);
        holder_ = possible.back().doer;
    }
    if (is_new && stuck_ && outcomes == outcomes_) release(*std::exchange(stuck_, {}), origin);
}

void Playthrough::run_autorun(const Autorun& autorun, Flow flow, const Origin& origin, int depth) {
    if (autorun.event) state_.stage_of(flow.player.map)->events[*autorun.event].has_run[autorun.page] = true;
    flow.known = autorun.known;
    flow.autoruns_done.push_back(autorun.script);
    for (Flow& done : interpreter_.run(*autorun.script, std::move(flow), autorun.doer))
        settle(std::move(done), origin, depth + 1);
}

/// An autorun that never stops is a closing screen, unless something that runs beside it may stop it.
void Playthrough::release(const Flow& flow, const Origin& origin) {
    Stage& stage = *state_.stage_of(flow.player.map);
    const auto is_parallel = [](const Event& event) { return event.acts_on(Page::Start::parallel); };
    if (stage.script || std::any_of(stage.map.events.begin(), stage.map.events.end(), is_parallel))
        return give_control(flow, origin);
    record_.endless.emplace(holder_, stage.map.number);
    add_ending(origin, false);
}

void Playthrough::keep_shifts(const Flow& flow, Stage& stage) {
    for (const Shift& shift : flow.shifts) {
        if (!shift.is_erased && !shift.is_through && shift.cell == stage.map.events[shift.event].cell)
            continue;
        stage.let_go(shift.event, !shift.cell);
        if (shift.cell) stage.put(shift.event, *shift.cell);
    }
    state_.announce(stage);
}

void Playthrough::give_control(const Flow& flow, const Origin& origin, std::span<const Autorun> autoruns) {
    ++outcomes_;
    const Player& player = flow.player;
    Stage* stage = state_.stage_of(player.map);
    if (stage == nullptr) return add_trip(flow, origin);
    if (!flow.shifts.empty() || flow.mover != Doer{} || !stage->is_followed()) state_.follow(*stage);
    keep_shifts(flow, *stage);
    if (player.has_strayed && !stage->unknown_move) stage->unknown_move = flow.mover;
    if (player.is_through && !player.is_guess && autoruns.empty() && player.vehicle == Vehicle::none) {
        stage->open_all();
        state_.announce(*stage);
    }
    const Spot spot = Spot::at(player.map, player.cell.value_or(Cell{anywhere, anywhere}));
    const bool is_inside = stage->map.tiling.contains(spot.cell());
    if (player.cell && player.is_guess && flow.mover != Doer{} && player.vehicle == Vehicle::none &&
        (!is_inside || !stage->can_land(spot.cell(), side::all)))
        return state_.facts.watch(ground_of(*stage));

    if (player.cell && (is_inside || !flow.is_guess())) add_trip(flow, origin);
    if (player.cell && !is_inside) return;
    for (const Autorun& autorun : autoruns)
        add_job({.is = autorun.event ? Job::Is::autorun : Job::Is::common,
                 .stand = spot,
                 .vehicle = player.vehicle,
                 .facing = player.facing,
                 .start = Page::Start::autorun,
                 .subject = autorun.event ? static_cast<int>(*autorun.event) : autorun.doer.id,
                 .target = spot,
                 .is_through = player.is_through});
    if (!player.cell) return;
    const bool has_stayed = player.map == origin.player.map && player.cell == origin.player.cell;
    if (has_stayed && origin.by == Trip::By::step && player.vehicle == Vehicle::none)
        record_.tracks[player.map].stepped_onto.insert(stage->map.index_of(*player.cell));
    if (player.is_walking && !has_stayed)
        start_events(*stage, {Job::Is::event, spot, player.vehicle, player.facing, Page::Start::step},
                     *player.cell);
    spread(*stage, player.vehicle, {&*player.cell, 1});
}

void Playthrough::add_trip(const Flow& flow, const Origin& origin) {
    const Player& player = flow.player;
    const Player& was = origin.player;
    const Spot to = Spot::at(player.map, *player.cell);
    const Stage* stage = state_.stage_of(to.map);
    const bool is_first = origin.by == Trip::By::opening && !record_.start;
    if (is_first && stage != nullptr && stage->map.tiling.contains(to.cell())) record_.start = to;
    Voyage& voyage = record_.voyages[static_cast<std::size_t>(player.vehicle)];
    const bool is_on_board = player.vehicle != Vehicle::none && stage != nullptr;
    if (is_on_board && !voyage.hub)
        voyage.hub = was.cell && origin.by != Trip::By::opening ? Spot::at(was.map, *was.cell) : to;
    if (was.vehicle != Vehicle::none) {
        if (!is_on_board) record_.voyages[static_cast<std::size_t>(was.vehicle)].landings.push_back(to);
        if (!is_on_board || was.vehicle == player.vehicle) return;
    }
    const bool has_stayed = origin.by == Trip::By::opening ? record_.start == to
                                                           : player.map == was.map && player.cell == was.cell;
    if (has_stayed && !is_on_board) return;

    Trip trip{origin.at, origin.doer == Doer{} ? flow.mover : origin.doer, origin.by, to};
    if (is_on_board) trip = {trip.at, trip.doer, trip.by, {}, player.vehicle};
    if (was.vehicle != Vehicle::none) trip.at = *record_.voyages[static_cast<std::size_t>(was.vehicle)].hub;
    const std::optional<Cell> from = was.vehicle == Vehicle::none ? was.cell : trip.at.cell();
    record_.trips[trip].add_run(from, flow, flow.is_guess());
}

void Playthrough::add_ending(const Origin& origin, bool is_title) {
    ++outcomes_;
    record_.returns_to_title = record_.returns_to_title || is_title;
    const Player& player = origin.player;
    if (player.vehicle != Vehicle::none) {
        const Spot hub = *record_.voyages[static_cast<std::size_t>(player.vehicle)].hub;
        record_.tracks[hub.map].endings.insert(hub);
        return;
    }
    Tracks& tracks = record_.tracks[player.map];
    // What can end the game in any map, as a poison or an item does, makes no room the last.
    if (!player.cell) tracks.ends_anywhere = tracks.ends_anywhere || origin.doer.map != 0;
    if (!player.cell) return;
    tracks.endings.insert(Spot::at(player.map, *player.cell));
    // He may never stand on a cell that fires, so the one that he came from counts too.
    if (origin.by == Trip::By::step && player.facing != 0)
        tracks.endings.insert(Spot::at(
            player.map,
            state_.stage_of(player.map)->map.tiling.beyond(*player.cell, side::opposite(player.facing))));
}

}  // namespace walkbake::rpg_maker
