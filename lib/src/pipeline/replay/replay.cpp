#include "expect.hpp"
#include "meetings.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/level/routing.hpp>

#include <fmt/format.h>

#include <map>
#include <numbers>

namespace walkbake {
namespace {

/// An actor's way through its script.
struct Player {
    std::size_t step = 0;
    int step_frames = 0;  ///< Spent on that step.
    int held_up = 0;      ///< Those of them in which it was blocked.
    bool blocked = false;
    std::int64_t straight_steps = 0;
    std::int64_t diagonal_steps = 0;
    ContactWatch terrain;
    Meetings meetings;
    std::unique_ptr<Course> course;
};

/// True for one blocked frame in eight, in no rhythm: two actors that kept one would step aside together, and
/// meet again for ever.
bool is_time_to_give_way(ActorId id, int held_up) {
    const std::uint32_t mixed = (id * 0x9E3779B9 + held_up) * 0x85EBCA6B;
    return ((mixed ^ (mixed >> 15)) * 0xC2B2AE35) >> 29 == 0;
}

/// The frames that the longest script takes at the least.
std::int64_t least_frames(const Trace& trace) {
    std::int64_t longest = 0;
    for (const TraceActor& actor : trace.actors) {
        std::int64_t frames = 0;
        for (const Step& step : actor.script)
            if (const auto* hold = std::get_if<step::Hold>(&step.action)) frames += hold->frames;
        longest = std::max(longest, frames);
    }
    return longest;
}

void require_free_start(const Trace& trace, const TraceActor& actor, const FreeSpace& space) {
    if (space.allows(actor.start)) return;
    const auto nearest = nearest_set(space.open, actor.start);
    const bool inside = space.open.rect().contains(actor.start);
    throw Error({trace.file, actor.line},
                fmt::format("{} starts at {}, {}", quote(actor.name), describe(actor.start),
                            inside ? "inside an obstacle or over the map's edge" : "outside the map"),
                nearest ? "the nearest free position is " + describe(*nearest)
                        : "its body fits nowhere on this map, so give it a smaller one");
}

Crowd crowd_for(const Level& level, const Trace& trace) {
    const CrowdOptions options{trace.contact, trace.on_contact, occupancy_cell_size(level)};
    Crowd crowd =
        value_or_throw(Crowd::make(level.mask(), options), {trace.file}, "choose another cell size");
    for (const TraceActor& actor : trace.actors) {
        const FreeSpace& space = level.free_space(*actor.body);
        require_free_start(trace, actor, space);
        if (const auto added = crowd.add(actor.body->body, space, actor.start, actor.options); !added)
            throw Error({trace.file, actor.line}, added.failure().message, "change the actor's options");
    }
    return crowd;
}

void require_within_limit(const Trace& trace, std::int64_t frames) {
    const auto actors = static_cast<std::int64_t>(trace.actors.size());
    if (actors == 0 || frames <= limits::actor_frames / actors) return;
    throw Error({trace.file},
                fmt::format("{} frames of {} actor{} pass the limit of {} actor-frames a replay", frames,
                            actors, actors == 1 ? "" : "s", limits::actor_frames),
                "shorten the scripts, or split the trace");
}

class Playback {
public:
    Playback(const Level& level, const Trace& trace, const ReplayOptions& options)
        : level_(level), mask_(level.mask()), trace_(trace), options_(options),
          crowd_(crowd_for(level, trace)), players_(trace.actors.size()) {
        run_.actors.resize(players_.size());
    }

    Replay play(std::int64_t expected_frames) && {
        std::vector<ActorId> active;
        for (ActorId id = 0; id < players_.size(); ++id)
            if (find_timed_step(id)) active.push_back(id);
        std::size_t since_progress = 0;
        while (!active.empty()) {
            require_within_limit(trace_, ++run_.frames);
            play_frame(active);
            if (still_frames_ >= 2 && !options_.on_frame) skip_still_frames(active);
            if ((since_progress += active.size()) < 100'000) continue;
            since_progress = 0;
            if (run_.frames <= expected_frames)
                level_.session().progress("replay", run_.frames / static_cast<double>(expected_frames));
        }
        for (ActorId id = 0; id < players_.size(); ++id)
            sum_up(id);
        return std::move(run_);
    }

private:
    [[nodiscard]] Point position(ActorId id) const { return crowd_.mover(id).position; }
    [[nodiscard]] const Step& step_of(ActorId id) const {
        return trace_.actors[id].script[players_[id].step];
    }

    /// Moves the `active` actors, and keeps those whose scripts go on.
    void play_frame(std::vector<ActorId>& active) {
        if (options_.on_frame) {
            reached_.clear();
            for (ActorId id = 0; id < players_.size(); ++id)
                reached_.push_back(position(id));
        }
        crowd_.begin_frame();
        ++still_frames_;
        std::size_t kept = 0;
        for (const ActorId id : active) {
            move(id);
            if (find_timed_step(id)) active[kept++] = id;
        }
        active.resize(kept);
        if (options_.on_frame) options_.on_frame(reached_);
    }

    /// Once all have been at rest for two frames, each frame is like the last until some step ends.
    void skip_still_frames(const std::vector<ActorId>& active) {
        int frames = static_cast<int>(limits::actor_frames);
        for (const ActorId id : active)
            frames = std::min(frames,
                              std::get<step::Hold>(step_of(id).action).frames - players_[id].step_frames - 1);
        if (frames == 0) return;
        run_.frames += frames;
        for (const ActorId id : active) {
            players_[id].step_frames += frames;
            if (options_.keep_positions) run_.actors[id].track.push(position(id), frames);
        }
    }

    /// Passes the steps that are over or take no time. False at the end of the script.
    bool find_timed_step(ActorId id) {
        for (Player& player = players_[id]; player.step < trace_.actors[id].script.size(); ++player.step) {
            if (std::visit([&](const auto& action) { return goes_on(id, action); }, step_of(id).action))
                return true;
            still_frames_ = 0;
            player.step_frames = 0;
            player.held_up = 0;
            player.course.reset();
        }
        return false;
    }

    // Whether a step wants another frame.

    bool goes_on(ActorId id, const step::Hold& hold) const { return players_[id].step_frames < hold.frames; }

    bool goes_on(ActorId id, const step::Toward& toward) {
        Player& player = players_[id];
        if (position(id) == toward.target || player.step_frames == toward.frames || player.held_up > 0)
            return false;
        if (!player.course) player.course = std::make_unique<Course>(toward.target);
        return true;
    }

    bool goes_on(ActorId id, const step::Goto& go) {
        const Player& player = players_[id];
        if (position(id) == go.goal || player.step_frames == go.frames) return false;
        if (player.held_up > go.patience)
            return give_up(id, go, fmt::format("was held up for {} frames", player.held_up));
        const bool gives_way =
            player.held_up > 0 && player.blocked && is_time_to_give_way(id, player.held_up);
        return (player.course && !player.course->finished() && !gives_way) || plan(id, go, gives_way);
    }

    bool goes_on(ActorId id, const step::Expect& expect) {
        for (Mismatch& mismatch : mismatches(expect, {position(id), players_[id].blocked, run_.frames}))
            fail(id, std::move(mismatch));
        return false;
    }

    /// Gives the actor a course to its goal, or else round those who are in its way.
    bool plan(ActorId id, const step::Goto& go, bool round_others) {
        std::unique_ptr<Course>& course = players_[id].course;
        if (!round_others && course && course->waypoints().front() == position(id)) {
            *course = Course(std::vector(course->waypoints().begin(), course->waypoints().end()));
            return true;
        }
        const NamedBody* body = trace_.actors[id].body;
        auto router = routers_.find(body);
        if (router == routers_.end()) router = routers_.emplace(body, router_for(level_, *body)).first;
        Route route = router->second.find(position(id), go.goal, scratch_,
                                          {.smooth = go.smooth, .pixel_fallback = true, .list_cells = false});
        if (!route.found)
            return give_up(id, go,
                           route.reason == NoRoute::goal_blocked ? "cannot stand there"
                                                                 : "finds it unreachable");
        std::vector<Point> detour;
        if (round_others) detour = crowd_.detour(id, route.waypoints, scratch_);
        course = std::make_unique<Course>(std::move(detour.empty() ? route.waypoints : detour));
        return true;
    }

    bool give_up(ActorId id, const step::Goto& go, std::string_view why) {
        fail(id, {"goto", go.goal, position(id),
                  fmt::format("expected to go to {}, but {} and stays at {}", describe(go.goal), why,
                              describe(position(id)))});
        return false;
    }

    void fail(ActorId id, Mismatch mismatch) {
        const Step& step = step_of(id);
        std::string message = fmt::format("{}, step {}, frame {}: {}", quote(trace_.actors[id].name),
                                          step.number, run_.frames, mismatch.text);
        run_.failures.push_back({id,
                                 step.number,
                                 run_.frames,
                                 std::move(mismatch.check),
                                 mismatch.expected,
                                 mismatch.actual,
                                 position(id),
                                 {trace_.file, step.line},
                                 std::move(message)});
    }

    void move(ActorId id) {
        Player& player = players_[id];
        const Turn turn = player.course ? crowd_.follow(id, *player.course)
                                        : crowd_.hold(id, std::get<step::Hold>(step_of(id).action).direction);
        if (player.course || turn.motion.moved() || turn.motion.driven != turn.motion.blocked)
            still_frames_ = 0;
        ++player.step_frames;
        player.blocked = turn.motion.blocked;
        player.held_up += turn.motion.blocked ? 1 : 0;
        player.straight_steps += turn.motion.straight_steps;
        player.diagonal_steps += turn.motion.diagonal_steps;
        if (options_.keep_positions) run_.actors[id].track.push(position(id));
        if (options_.on_frame) reached_[id] = turn.reached;
        report_contacts(id, turn);
    }

    void report_contacts(ActorId id, const Turn& turn) {
        Player& player = players_[id];
        const bool passes = trace_.on_contact == Response::report;
        Motion on_terrain = turn.motion;
        // What another actor did to the move is not blamed on a wall that happens to be near.
        if (!turn.collisions.empty() && !passes) on_terrain.blocked = on_terrain.deflected = false;
        const Body& body = trace_.actors[id].body->body;
        if (const auto contact = player.terrain.update(mask_, body, crowd_.mover(id), on_terrain))
            report({run_.frames, id, *contact});

        const bool by_cells = trace_.contact == ContactMode::cell;
        for (const Collision& collision : turn.collisions)
            if (passes || player.meetings.is_news(collision, turn.motion.blocked))
                report({run_.frames, id, collision.contact, collision.other,
                        by_cells ? std::optional(collision.cell) : std::nullopt, collision.count});
        player.meetings.keep_near(
            probe_of(crowd_.mover(id), body), [&](std::optional<ActorId> other, Cell cell) {
                if (by_cells) return Rect{cell.x * cell_size_, cell.y * cell_size_, cell_size_, cell_size_};
                return trace_.actors[*other].body->body.box_at(position(*other));
            });
    }

    void report(const ReplayEvent& event) {
        ++run_.event_count;
        if (run_.events.size() < options_.keep_events) run_.events.push_back(event);
        if (options_.on_event) options_.on_event(event);
    }

    void sum_up(ActorId id) {
        ActorRun& actor = run_.actors[id];
        actor.end = position(id);
        actor.distance = static_cast<double>(players_[id].straight_steps) +
                         static_cast<double>(players_[id].diagonal_steps) * std::numbers::sqrt2;
        if (options_.keep_positions && actor.track.frames() < run_.frames)
            actor.track.push(actor.end, run_.frames - actor.track.frames());
    }

    const Level& level_;
    const Mask& mask_;
    const Trace& trace_;
    const ReplayOptions& options_;
    int cell_size_ = occupancy_cell_size(level_);
    Crowd crowd_;
    std::vector<Player> players_;
    int still_frames_ = 0;  ///< In a row, in which every actor held its keys and stayed at rest.
    std::vector<Point> reached_;
    std::map<const NamedBody*, Router> routers_;
    SearchScratch scratch_;
    Replay run_;
};

}  // namespace

int occupancy_cell_size(const Level& level) {
    return level.grid_options(level.default_body()).cell_size;
}

Replay replay(const Level& level, const Trace& trace, const ReplayOptions& options) {
    const std::int64_t frames = least_frames(trace);
    require_within_limit(trace, frames);
    return Playback(level, trace, options).play(frames);
}

}  // namespace walkbake
