// The jobs of a playthrough, each of which runs some events.
#include "playthrough.hpp"

#include <utility>

namespace walkbake::rpg_maker {

Record Playthrough::run(std::span<const Spot> entries) {
    for (auto& [number, stage] : state_.stages) {
        // It is first due once he is there.
        stage.review = static_cast<JobId>(jobs_.size());
        jobs_.push_back(&job_ids_.emplace(Job{Job::Is::review, {number}}, stage.review).first->first);
    }
    for (const auto& [vehicle, spot] : state_.database.vehicles)
        if (Stage* stage = state_.stage_of(spot.map)) stage->put(vehicle, spot.cell());
    if (state_.database.start) add_job({Job::Is::opening, *state_.database.start});
    for (const Spot entry : entries)
        add_job({Job::Is::entry, entry});

    for (std::size_t done = 0; done < jobs_.size();) {
        while (const auto job = state_.facts.take_job())
            do_job(*jobs_[*job]);
        done = jobs_.size();
        for (auto& [number, stage] : state_.stages) {
            if (record_.tracks[number].is_walked()) {
                meet_roamers(stage);
            } else if (stage.is_shown) {
                start_backdrops(stage);
            }
        }
    }
    return std::move(record_);
}

void Playthrough::add_job(const Job& job) {
    const auto [known, is_new] = job_ids_.try_emplace(job, static_cast<JobId>(jobs_.size()));
    if (!is_new) return;
    jobs_.push_back(&known->first);
    state_.facts.make_due(known->second);
}

Player Playthrough::player_of(const Job& job) {
    const auto cell = job.stand.x == anywhere ? std::nullopt : std::optional(job.stand.cell());
    return {job.stand.map, cell, job.facing, job.vehicle, job.is_through};
}

void Playthrough::do_job(const Job& job) {
    state_.charge(1);
    arrivals_.clear();
    Stage* stage = state_.stage_of(job.stand.map);
    if (stage == nullptr) return;
    const Player player = player_of(job);
    switch (job.is) {
    case Job::Is::review: return review(*stage);
    case Job::Is::opening:
        stage->is_shown = true;
        return settle({.player = player, .known = Knowledge::of_new_game(), .next_autorun = 0},
                      {Trip::By::opening, player, job.stand});
    case Job::Is::entry: {
        const Flow flow{.player = player, .next_autorun = 0};
        return give_control(flow, {Trip::By::autorun, player, job.stand},
                            autoruns_for(flow, *stage).possible);
    }
    case Job::Is::event:
    case Job::Is::backdrop:
    case Job::Is::autorun: return run_events(job, *stage);
    case Job::Is::common:
    case Job::Is::common_backdrop:
    case Job::Is::troop: return run_common_event(job);
    }
}

std::vector<Flow> Playthrough::run_event(Stage& stage, std::size_t index, Page::Start start,
                                         const Flow& flow) {
    const Event& event = stage.map.events[index];
    const Doer doer{stage.map.number, event.id};
    std::vector<Flow> flows;
    bool may_rest = stage.events[index].may_be_gone;
    for (std::size_t page = 0; page < event.pages.size(); ++page) {
        state_.charge(1 + event.pages.size() / 8);
        const Page& own = event.pages[page];
        const auto known = event.if_active(page, state_.facts, flow.known);
        if (!known) continue;
        const auto run = [&](const Script& script) {
            Flow first = flow;
            first.known = *known;
            if (start == Page::Start::autorun) first.autoruns_done = {&script};
            for (Flow& done : interpreter_.run(script, std::move(first), doer))
                interpreter_.add_flow(flows, std::move(done));
        };
        if (start == Page::Start::parallel && !own.of_own_route.empty()) run(own.of_own_route);
        may_rest = may_rest || (own.start != start && !own.blocks);
        if (own.start != start) continue;
        stage.events[index].has_run[page] = true;
        run(own.script);
    }
    if (may_rest && start == Page::Start::step) interpreter_.add_flow(flows, flow);
    return flows;
}

void Playthrough::run_events(const Job& job, Stage& stage) {
    Player player = player_of(job);
    // Nothing tells whether this is the landing that it was written for.
    player.is_guess = job.is == Job::Is::autorun || (job.subject != all_events && player.cell);
    const Trip::By by = !player.cell                                                  ? Trip::By::anywhere
                        : job.is == Job::Is::autorun                                  ? Trip::By::autorun
                        : job.start == Page::Start::step && job.subject == all_events ? Trip::By::step
                                                                                      : Trip::By::choice;
    const std::span<const std::size_t> there = stage.events_at(job.target.cell());
    std::vector<std::size_t> events(there.begin(), there.end());
    if (job.subject != all_events) events = {static_cast<std::size_t>(job.subject)};

    // The events of one cell run one after another.
    std::vector<Flow> flows{{player}};
    Doer first;
    for (const std::size_t event : events) {
        const Event& own = stage.map.events[event];
        if (!own.acts_on(job.start) && job.subject == all_events) continue;
        if (first == Doer{}) first = {stage.map.number, own.id};
        record_.tracks[stage.map.number].met.insert(event);
        for (Flow& flow : std::exchange(flows, {})) {
            std::vector<Flow> done;
            if (!flow.finish && flow.player.map == player.map)
                done = run_event(stage, event, job.start, flow);
            if (done.empty() &&
                (job.start != Page::Start::step || flow.finish || flow.player.map != player.map))
                done = {flow};
            for (Flow& each : done)
                interpreter_.add_flow(flows, std::move(each));
        }
    }
    for (Flow& flow : flows) {
        const Doer doer = flow.mover == Doer{} ? first : flow.mover;
        if (job.is == Job::Is::backdrop) {
            interpreter_.remember(flow);
        } else {
            settle(std::move(flow), {by, player, job.target, doer});
        }
    }
}

void Playthrough::run_common_event(const Job& job) {
    const Player player = player_of(job);
    const Doer doer{0, job.subject, job.is == Job::Is::troop};
    const auto run = [&](const Script& script, Knowledge known) {
        for (Flow& flow : interpreter_.run(script, {player, std::move(known)}, doer)) {
            if (job.is == Job::Is::common_backdrop) {
                interpreter_.remember(flow);
            } else {
                settle(std::move(flow),
                       {player.cell ? Trip::By::autorun : Trip::By::anywhere, player, job.stand, doer});
            }
        }
    };
    if (doer.is_troop) return run({Call{true, job.subject}}, {});
    const CommonEvent& event = state_.database.common_events.at(job.subject);
    const auto is_held = [this](int item) { return state_.facts.allows({{Fact::Kind::item, item}}); };
    const std::optional<Condition>& condition =
        job.start == Page::Start::autorun ? event.autorun : event.parallel;
    if (job.is == Job::Is::common && job.start != Page::Start::autorun &&
        (event.is_of_skill || std::any_of(event.items.begin(), event.items.end(), is_held))) {
        run(event.script, {});
    } else if (condition && state_.facts.allows(*condition)) {
        Knowledge known;
        known.assume(*condition);
        run(event.script, std::move(known));
    }
}

Record play_through(GameState& state, std::span<const Spot> entries) {
    return Playthrough(state).run(entries);
}

}  // namespace walkbake::rpg_maker
