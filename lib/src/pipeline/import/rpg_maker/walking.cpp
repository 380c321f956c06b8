// Where the player walks and sails, and which events he starts there, as the engine's Game_Player does.
#include "playthrough.hpp"

#include <utility>

namespace walkbake::rpg_maker {
namespace {

bool runs_by_itself(const Event& event) {
    return event.acts_on(Page::Start::parallel) ||
           std::any_of(event.pages.begin(), event.pages.end(),
                       [](const Page& page) { return !page.of_own_route.empty(); });
}

/// The nearest cell that he stands on, and that an event which roams may come beside.
std::optional<Cell> meeting_place(const Stage& stage, const Tracks& tracks, std::size_t event) {
    std::vector<Cell> queue = stage.events[event].cells;
    std::vector<bool> is_seen(stage.map.area());
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const Sides one : side::each) {
            const Cell next = stage.map.tiling.beyond(queue[i], one);
            if (!stage.map.tiling.contains(next) || is_seen[stage.map.index_of(next)]) continue;
            if (tracks.is_walked(stage.map.index_of(next))) return next;
            if (!stage.is_open(Vehicle::none, queue[i], one) || stage.ground_at(next).is_occupied) continue;
            is_seen[stage.map.index_of(next)] = true;
            queue.push_back(next);
        }
    }
    return std::nullopt;
}

}  // namespace

void Playthrough::review(Stage& stage) {
    stage.follow(state_.facts);
    const std::vector<Cell> changed = std::exchange(stage.changed, {});
    if (changed.empty()) return;
    state_.facts.wake(ground_of(stage));
    const Tiling& tiling = stage.map.tiling;
    for (std::size_t vehicle = 0; vehicle < vehicle_count; ++vehicle) {
        const std::vector<bool>& is_stood_on = record_.tracks[stage.map.number].is_stood_on[vehicle];
        std::vector<Cell> next;
        const auto look_from = [&](Cell cell) {
            if (tiling.contains(cell) && is_stood_on[stage.map.index_of(cell)])
                look_round(stage, static_cast<Vehicle>(vehicle), cell, next);
        };
        for (const Cell cell : is_stood_on.empty() ? std::span<const Cell>() : changed) {
            look_from(cell);
            for (const Sides one : side::each) {
                look_from(tiling.beyond(cell, one));
                if (tiling.contains(tiling.beyond(cell, one)))
                    look_from(tiling.beyond(tiling.beyond(cell, one), one));  // Across a counter.
            }
        }
        if (!next.empty()) spread(stage, static_cast<Vehicle>(vehicle), next);
    }
}

void Playthrough::take_control(Stage& stage, Vehicle vehicle) {
    stage.is_shown = true;
    state_.follow(stage);
    const Spot all{stage.map.number, anywhere, anywhere};
    for (std::size_t event = 0; event < stage.events.size(); ++event)
        if (const Event& own = stage.map.events[event]; runs_by_itself(own))
            add_job({Job::Is::event, all, vehicle, 0, Page::Start::parallel, static_cast<int>(event),
                     Spot::at(all.map, own.cell)});
    const bool is_first = !std::exchange(has_had_control_, true);
    for (const auto& [id, event] : state_.database.common_events)
        if (!event.script.empty() && (event.parallel || event.is_of_skill || !event.items.empty()) &&
            (event.is_local || is_first))
            add_job({.is = Job::Is::common, .stand = all, .vehicle = vehicle, .subject = id});
    for (const int troop : stage.map.encounters)
        if (state_.database.troops.contains(troop))
            add_job({.is = Job::Is::troop, .stand = all, .vehicle = vehicle, .subject = troop});
}

void Playthrough::spread(Stage& stage, Vehicle vehicle, std::span<const Cell> cells) {
    std::vector<bool>& is_stood_on =
        record_.tracks[stage.map.number].is_stood_on[static_cast<std::size_t>(vehicle)];
    if (is_stood_on.empty()) {
        is_stood_on.resize(stage.map.area());
        take_control(stage, vehicle);
    }
    for (std::vector<Cell> next(cells.begin(), cells.end()); !next.empty();) {
        const Cell cell = next.back();
        next.pop_back();
        if (is_stood_on[stage.map.index_of(cell)]) continue;
        is_stood_on[stage.map.index_of(cell)] = true;
        look_round(stage, vehicle, cell, next);
    }
}

void Playthrough::start_events(const Stage& stage, Job job, Cell target) {
    const std::span<const std::size_t> events = stage.events_at(target);
    job.target = Spot::at(job.stand.map, target);
    job.crowd = events.size();
    if (std::any_of(events.begin(), events.end(),
                    [&](std::size_t event) { return stage.map.events[event].acts_on(job.start); }))
        add_job(job);
}

void Playthrough::look_round(Stage& stage, Vehicle vehicle, Cell cell, std::vector<Cell>& next) {
    const Tiling& tiling = stage.map.tiling;
    const bool is_on_foot = vehicle == Vehicle::none;
    const bool flies = vehicle == Vehicle::airship;
    const Stage::Ground here = stage.ground_at(cell);
    const auto start = [&](Page::Start how, Cell stand, Sides facing, Cell target) {
        if (!flies && stage.ground_at(target).has_event)
            start_events(stage, {Job::Is::event, Spot::at(stage.map.number, stand), vehicle, facing, how},
                         target);
    };
    start(Page::Start::press, cell, 0, cell);
    if (is_on_foot && stage.has_vehicles() && stage.has(Vehicle::airship, cell))
        board(stage, Vehicle::airship, cell, cell);
    if (flies && !here.has_event && (here.passage & open_to(vehicle)) != 0 && stage.can_land(cell, side::all))
        get_off(stage, vehicle, cell, 0);
    for (const Sides one : side::each) {
        const Cell ahead = tiling.beyond(cell, one);
        if (!tiling.contains(ahead)) continue;
        const Stage::Ground there = stage.ground_at(ahead);
        start(Page::Start::face, cell, one, ahead);
        if (const auto far =
                (there.passage & is_counter) != 0 ? stage.across_counter(cell, one) : std::nullopt)
            start(Page::Start::face, cell, one, *far);
        for (const Vehicle afloat : {Vehicle::ship, Vehicle::boat})
            if (is_on_foot && stage.has_vehicles() && stage.has(afloat, ahead))
                board(stage, afloat, cell, ahead);
        if (there.is_occupied && !flies) continue;
        if (!is_on_foot && !flies && stage.can_land(ahead, side::opposite(one)))
            get_off(stage, vehicle, ahead, one);
        if (!stage.is_open(vehicle, cell, one)) continue;
        start(Page::Start::step, ahead, one, ahead);
        if (there.has_event && !flies) {
            if (stage.always_fires(ahead)) continue;
            if (is_on_foot) record_.tracks[stage.map.number].stepped_onto.insert(stage.map.index_of(ahead));
        }
        next.push_back(ahead);
    }
}

void Playthrough::board(Stage& stage, Vehicle vehicle, Cell from, Cell to) {
    const Spot shore = Spot::at(stage.map.number, from);
    Voyage& voyage = record_.voyages[static_cast<std::size_t>(vehicle)];
    if (!voyage.hub) voyage.hub = shore;
    record_.trips[{.at = {shore.map}, .doer = {}, .by = Trip::By::boarding, .to = {}, .onto = vehicle}]
        .from.push_back(from);
    spread(stage, vehicle, {&to, 1});
}

void Playthrough::get_off(Stage& stage, Vehicle vehicle, Cell shore, Sides facing) {
    const Spot spot = Spot::at(stage.map.number, shore);
    record_.voyages[static_cast<std::size_t>(vehicle)].landings.push_back(spot);
    record_.trips[{.at = {spot.map}, .doer = {}, .by = Trip::By::boarding, .to = {}, .onto = vehicle}]
        .from.push_back(shore);
    if (facing != 0)
        start_events(stage, {Job::Is::event, spot, Vehicle::none, facing, Page::Start::step}, shore);
    spread(stage, Vehicle::none, {&shore, 1});
}

void Playthrough::meet_roamers(Stage& stage) {
    const Tracks& tracks = record_.tracks[stage.map.number];
    for (std::size_t event = 0; event < stage.events.size(); ++event) {
        if (!stage.events[event].roams || tracks.met.contains(event)) continue;
        const Event& own = stage.map.events[event];
        for (const Page::Start start : {Page::Start::press, Page::Start::step, Page::Start::face}) {
            if (!own.acts_on(start)) continue;
            state_.charge(stage.map.area() / 256);
            if (const auto cell = meeting_place(stage, tracks, event))
                add_job({Job::Is::event, Spot::at(stage.map.number, *cell), Vehicle::none, 0, start,
                         static_cast<int>(event), Spot::at(stage.map.number, own.cell)});
        }
    }
}

/// The parallel events of a map that he only sees in a cutscene may set things, but cannot take him anywhere.
void Playthrough::start_backdrops(const Stage& stage) {
    for (std::size_t event = 0; event < stage.events.size(); ++event)
        if (runs_by_itself(stage.map.events[event]))
            add_job({Job::Is::backdrop,
                     {stage.map.number, anywhere, anywhere},
                     Vehicle::none,
                     0,
                     Page::Start::parallel,
                     static_cast<int>(event)});
    for (const auto& [id, event] : state_.database.common_events)
        if (event.parallel && !event.script.empty() && (event.is_local || !has_had_control_))
            add_job({.is = Job::Is::common_backdrop,
                     .stand = {stage.map.number, anywhere, anywhere},
                     .subject = id});
}

}  // namespace walkbake::rpg_maker
