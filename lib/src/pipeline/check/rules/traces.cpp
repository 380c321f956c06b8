#include "../checker.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/replay/replay.hpp>

#include <fmt/format.h>

namespace walkbake::check {
namespace {

/// The turning points of an actor's first `frames` frames.
std::vector<Point> trail_of(Point start, const Track& track, std::int64_t frames) {
    constexpr std::size_t most_turns = 10'000;
    std::vector<Point> trail{start};
    std::size_t cursor = 0;
    for (Track::Stay stay = track.next(cursor); stay.frames > 0 && frames > 0; stay = track.next(cursor)) {
        frames -= stay.frames;
        if (stay.position == trail.back()) continue;
        const Point step = stay.position - trail.back();
        const Point before = trail.size() > 1 ? trail.back() - trail[trail.size() - 2] : Point{};
        const bool goes_on = std::int64_t{step.x} * before.y == std::int64_t{step.y} * before.x &&
                             std::int64_t{step.x} * before.x + std::int64_t{step.y} * before.y > 0;
        if (goes_on) trail.pop_back();
        trail.push_back(stay.position);
    }
    if (trail.size() > most_turns) trail.erase(trail.begin(), trail.end() - most_turns);
    return trail;
}

Finding& add_failure(Checker& checker, const Rule& rule, const Trace& trace, const TraceActor& actor,
                     Point at, int line, const std::string& what) {
    Finding& finding =
        checker.add(rule, *actor.body, at, fmt::format("{} fails: {}", file_name(trace.file), what));
    finding.place = {trace.file, line};
    finding.subject = fmt::format("{} in {}", actor.name, file_name(trace.file));
    finding.details = {{"trace", trace.file}, {"actor", actor.name}};
    show_body(finding, actor.body->body, at);
    return finding;
}

/// Art that buries a start is the level's fault, not the trace's, so here it is a finding and not bad input.
bool can_start(Checker& checker, const Rule& rule, const Trace& trace) {
    bool can = true;
    for (const TraceActor& actor : trace.actors) {
        const FreeSpace& space = checker.level().free_space(*actor.body);
        if (space.allows(actor.start)) continue;
        std::string what =
            fmt::format("{} starts inside an obstacle at {}", actor.name, text_of(actor.start));
        if (const auto nearest = nearest_set(space.open, actor.start))
            what += "; the nearest free position is " + text_of(*nearest);
        add_failure(checker, rule, trace, actor, actor.start, actor.line, what);
        can = false;
    }
    return can;
}

void check_trace(Checker& checker, const Rule& rule, const Trace& trace) {
    if (!can_start(checker, rule, trace)) return;
    const Replay run = replay(checker.level(), trace, {.keep_positions = true, .keep_events = 0});
    // Once an actor is off its course, its later failures tell nothing new.
    std::vector<bool> has_failed(trace.actors.size());
    for (const ReplayFailure& failure : run.failures) {
        if (has_failed[failure.actor]) continue;
        has_failed[failure.actor] = true;
        const TraceActor& actor = trace.actors[failure.actor];
        Finding& finding =
            add_failure(checker, rule, trace, actor, failure.position, failure.place.line, failure.message);
        finding.details.push_back({"step", failure.step});
        finding.details.push_back({"frame", failure.frame});
        finding.route = trail_of(actor.start, run.actors[failure.actor].track, failure.frame);
    }
}

}  // namespace

void check_traces(Checker& checker, const Rule& rule, const NamedBody& /*body*/) {
    for (const TraceSpec& spec : checker.level().scene().traces) {
        try {
            check_trace(checker, rule, read_trace(checker.level(), spec.path, spec.place));
        } catch (const Error& error) {
            checker.errors.push_back(error);
        }
    }
}

}  // namespace walkbake::check
