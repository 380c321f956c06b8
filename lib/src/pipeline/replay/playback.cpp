#include "playback.hpp"

#include "departure.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/move/tile_mover.hpp>

#include <fmt/format.h>

#include <numbers>

namespace walkbake {
namespace {

/// The frames that a step says it takes. 0 for one that finds out as it goes.
int stated_frames(const Step& step) {
    if (const auto* hold = std::get_if<step::Hold>(&step.action)) return hold->frames;
    if (const auto* move = std::get_if<step::Move>(&step.action)) return move->frames;
    return 0;
}

/// The frames that the longest script takes at the least.
std::int64_t least_frames(const Trace& trace) {
    std::int64_t longest = 0;
    for (const TraceActor& actor : trace.actors) {
        std::int64_t frames = 0;
        for (const Step& step : actor.script)
            frames += stated_frames(step);
        longest = std::max(longest, frames);
    }
    return longest;
}

template <class... Actions>
bool has_step(const Trace& trace) {
    for (const TraceActor& actor : trace.actors)
        for (const Step& step : actor.script)
            if ((std::holds_alternative<Actions>(step.action) || ...)) return true;
    return false;
}

void require_within_limit(const Trace& trace, std::int64_t frames) {
    const auto actors = static_cast<std::int64_t>(trace.actors.size());
    if (actors == 0 || frames <= limits::actor_frames / actors) return;
    throw Error({trace.file},
                fmt::format("{} frames of {} pass the limit of {} actor-frames a replay", frames,
                            counted(actors, "actor"), limits::actor_frames),
                "shorten the scripts, or split the trace");
}

void require_free_start(const Trace& trace, const TraceActor& actor, Stage& stage) {
    const std::optional<Point> nearest = stage.landing_for(actor, *actor.body, actor.start);
    if (nearest == actor.start) return;
    const Level& level = stage.level();
    const bool inside = Rect::at({}, level.size()).contains(actor.start);
    const bool may_be_corner = trace.log && trace.log->has_positions && actor.body->body.anchor() != Point{};
    throw Error(
        {trace.file, actor.line},
        fmt::format("{} starts at {}, {}", quote(actor.name), describe(level, actor.start),
                    inside ? "inside an obstacle or over the map's edge" : "outside the map"),
        nearest ? "the nearest free position is " + describe(level, *nearest) +
                      (may_be_corner ? "; if the game logs the top-left corner, end the body with @0,0" : "")
                : "its body fits nowhere on this map, so give it a smaller one");
}

/// Whether one actor may open a gate while another is on a `goto`.
bool may_open_for_others(const World& world, const Trace& trace) {
    const PlayRules& rules = world.play().rules();
    const auto has_gates = [](const PlayRules::Part& part) { return !part.map.gates.empty(); };
    return trace.actors.size() > 1 && world.options().gates == GateMode::keys && !rules.keys.empty() &&
           std::any_of(rules.parts.begin(), rules.parts.end(), has_gates) && has_step<step::Goto>(trace);
}

}  // namespace

Playback::Playback(const World& world, const Trace& trace, const ReplayOptions& options, Outlook outlook)
    : world_(world), play_(world.play()), trace_(trace), options_(options), outlook_(outlook),
      is_edited_(has_step<step::SetGate, step::Paint>(trace)), players_(trace.actors.size()),
      progress_(play_.start()) {
    run_.actors.resize(players_.size());
    for (ActorId id = 0; id < players_.size(); ++id)
        start(id);
    take_in_progress(std::nullopt);
}

Stage& Playback::stage_of(std::size_t map) {
    if (const auto known = stages_.find(map); known != stages_.end()) return known->second;
    const auto start = trace_.levels.find(map);
    const auto level = start != trace_.levels.end() ? start->second : world_.level(map);
    Stage& stage = stages_.try_emplace(map, level, map, play_, trace_, is_edited_, outlook_ == Outlook::sober)
                       .first->second;
    if (stage.has_obstacles() || !play_.map(map).points.empty() || !play_.rules().parts[map].keys.empty())
        stage.crowd().watch_steps([this, &stage](ActorId in_crowd, Point from, Point to) {
            return admits(stage.actor_of(in_crowd), from, to);
        });
    return stage;
}

void Playback::start(ActorId id) {
    const TraceActor& actor = trace_.actors[id];
    Stage& stage = stage_of(actor.map);
    require_free_start(trace_, actor, stage);
    enter(id, stage, *actor.body, actor.start);
    players_[id].tracked = position(id);
}

std::optional<Replay> Playback::play() && {
    constexpr std::size_t turns_between_news = 100'000;
    const std::int64_t expected_frames = least_frames(trace_);
    std::vector<ActorId> active;
    for (ActorId id = 0; id < players_.size(); ++id)
        if (find_timed_step(id) || progress_of(id) != Progress::idle) active.push_back(id);
    std::size_t since_progress = 0;
    while (!is_over(active)) {
        require_within_limit(trace_, ++run_.frames);
        play_frame(active);
        if (has_hoped_in_vain_) return std::nullopt;
        if (still_frames_ >= 2 && !options_.on_frame) skip_still_frames(active);
        since_progress += active.size();
        if (since_progress < turns_between_news) continue;
        since_progress = 0;
        if (run_.frames <= expected_frames)
            world_.session().progress("replay", run_.frames / static_cast<double>(expected_frames));
    }
    for (ActorId id = 0; id < players_.size(); ++id)
        sum_up(id);
    return std::move(run_);
}

/// An actor that has arrived stays active, to make room for others. The run waits a while for it to walk
/// back.
bool Playback::is_over(const std::vector<ActorId>& active) {
    constexpr int most_overtime = 6000;  // Frames.
    const auto has_ended_script = [this](ActorId id) { return has_ended(id); };
    const auto walks = [this](ActorId id) { return progress_of(id) == Progress::walking; };
    if (!std::all_of(active.begin(), active.end(), has_ended_script)) return false;
    return std::none_of(active.begin(), active.end(), walks) || ++overtime_ > most_overtime;
}

/// Moves the `active` actors, and keeps those that have more to do.
void Playback::play_frame(std::vector<ActorId>& active) {
    if (options_.on_frame) {
        reached_.clear();
        for (ActorId id = 0; id < players_.size(); ++id)
            reached_.push_back(position(id));
    }
    for (auto& [map, stage] : stages_)
        stage.crowd().begin_frame();
    ++still_frames_;
    std::size_t kept = 0;
    for (const ActorId id : active) {
        if (players_[id].trip && players_[id].trip->doubt != Doubt::none) find_timed_step(id);
        play_turn(id);
        if (find_timed_step(id) || progress_of(id) != Progress::idle) active[kept++] = id;
    }
    active.resize(kept);
    if (options_.on_frame) options_.on_frame(reached_);
}

/// Once all have been at rest for two frames, each frame is like the last until some step ends.
void Playback::skip_still_frames(const std::vector<ActorId>& active) {
    int frames = static_cast<int>(limits::actor_frames);
    for (const ActorId id : active)
        if (!has_ended(id))
            frames = std::min(frames, stated_frames(step_of(id)) - players_[id].step_frames - 1);
    if (frames <= 0 || frames == limits::actor_frames) return;
    run_.frames += frames;
    for (const ActorId id : active)
        players_[id].step_frames += frames;
}

void Playback::play_turn(ActorId id) {
    Player& player = players_[id];
    const Mover before = mover_of(id);
    Turn turn = act(id);
    if (crossing_) finish_crossing(id, turn);
    const Mover& after = mover_of(id);
    const bool is_steered = player.course || progress_of(id) == Progress::walking;
    const bool is_saving_up =
        after.fraction != before.fraction || after.effort != before.effort || after.budget != before.budget;
    if (is_steered || is_saving_up || turn.motion.moved()) still_frames_ = 0;
    if (turn.motion.moved()) player.fired.reset();

    ++player.step_frames;
    // One that has stopped stays so for the rest of its step.
    player.blocked = turn.motion.blocked || player.has_stopped;
    player.held_up += turn.motion.blocked ? 1 : 0;
    if (turn.travel.motion.driven) {
        player.travelled += turn.travel.distance;
    } else {
        player.straight_steps += turn.motion.straight_steps;
        player.diagonal_steps += turn.motion.diagonal_steps;
    }
    keep_position(id);
    if (options_.on_frame) reached_[id] = turn.reached;
    report_contacts(id, turn);
}

/// Brings the actor's track up to the last frame. In those that it had no turn in, it stood still.
void Playback::catch_up(ActorId id) {
    if (!options_.keep_positions) return;
    Track& track = run_.actors[id].track;
    const std::int64_t missed = run_.frames - 1 - track.frames();
    if (missed > 0) track.push(players_[id].tracked, missed);
    players_[id].tracked = position(id);
}

/// And up to this one.
void Playback::keep_position(ActorId id) {
    catch_up(id);
    Track& track = run_.actors[id].track;
    if (options_.keep_positions && track.frames() < run_.frames) track.push(position(id));
}

void Playback::report_contacts(ActorId id, const Turn& turn) {
    Player& player = players_[id];
    const Stage& stage = *player.stage;
    const Mover& mover = mover_of(id);
    const bool passes = trace_.on_contact == Response::report;
    // What another actor did to the move is not blamed on a wall that happens to be near.
    Motion on_walls = turn.motion;
    if ((!turn.collisions.empty() && !passes) || progress_of(id) != Progress::idle)
        on_walls.blocked = on_walls.deflected = false;
    const Body& body = player.body->body;
    const auto contact = stage.tiles() != nullptr
                             ? player.walls.update(*stage.tiles(), mover, on_walls)
                             : player.walls.update(stage.map().mask(), body, mover, on_walls);
    if (contact) report({.frame = run_.frames, .actor = id, .contact = *contact, .map = stage.index()});

    const bool by_cells = trace_.contact == ContactMode::cell || stage.tiles() != nullptr;
    for (const Collision& collision : turn.collisions) {
        if (!passes && !player.meetings.is_news(collision, turn.motion.blocked)) continue;
        ReplayEvent event{.frame = run_.frames,
                          .actor = id,
                          .contact = collision.contact,
                          .count = collision.count,
                          .map = stage.index()};
        if (collision.other) event.other = stage.actor_of(*collision.other);
        if (by_cells) event.cell = collision.cell;
        report(event);
    }
    const Rect probe = stage.tiles() != nullptr ? stage.tiles()->rect_of(cell_of(mover, *stage.tiles()))
                                                : probe_of(mover, body);
    player.meetings.keep_near(probe, [&](std::optional<ActorId> other, Cell cell) {
        const int side = stage.cell_size();
        if (stage.tiles() != nullptr) return stage.tiles()->rect_of(cell);
        if (by_cells) return Rect{cell.x * side, cell.y * side, side, side};
        if (!stage.crowd().contains(*other)) return Rect{};
        const ActorId actor = stage.actor_of(*other);
        return players_[actor].body->body.box_at(position(actor));
    });
}

void Playback::report(const ReplayEvent& event) {
    ++run_.event_count;
    if (run_.events.size() < options_.keep_events) run_.events.push_back(event);
    if (options_.on_event) options_.on_event(event);
}

void Playback::sum_up(ActorId id) {
    const Player& player = players_[id];
    ActorRun& actor = run_.actors[id];
    actor.end = position(id);
    actor.map = player.stage->index();
    actor.distance = player.travelled + static_cast<double>(player.straight_steps) +
                     static_cast<double>(player.diagonal_steps) * std::numbers::sqrt2;
    keep_position(id);
}

int occupancy_cell_size(const Level& level) {
    return level.grid_options(level.default_body()).cell_size;
}

std::optional<std::size_t> Replay::only_map() const {
    const auto strays = [this](const ActorRun& actor) {
        return actor.visits.size() > 1 || actor.map != actors.front().map;
    };
    if (actors.empty() || std::any_of(actors.begin(), actors.end(), strays)) return std::nullopt;
    return actors.front().map;
}

Replay replay(const World& world, const Trace& trace, const ReplayOptions& options) {
    if (!trace.log || !trace.log->has_positions) return play_through(world, trace, options);
    ReplayOptions with_positions = options;
    with_positions.keep_positions = true;
    Replay run = play_through(world, trace, with_positions);
    if (auto failure = log_failure(world, trace, run)) run.failures.push_back(*std::move(failure));
    return run;
}

Replay play_through(const World& world, const Trace& trace, const ReplayOptions& options) {
    require_within_limit(trace, least_frames(trace));
    if (may_open_for_others(world, trace)) {
        // Only a run can tell whether each gate opens in time. Nobody is told of one that may not stand.
        const ReplayOptions quiet{options.keep_positions, options.keep_events, {}, {}, options.keep_changes};
        std::optional<Replay> run = Playback(world, trace, quiet, Outlook::hopeful).play();
        if (run && (options.on_event || options.on_frame))
            run = Playback(world, trace, options, Outlook::hopeful).play();
        if (run) return *std::move(run);
    }
    return *Playback(world, trace, options, Outlook::sober).play();
}

}  // namespace walkbake
