#include "../rule.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/replay/listed_trace.hpp>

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

Flaw failure_of(const World& world, std::size_t index, const Trace& trace, const TraceActor& actor, Point at,
                const Place& place, const std::string& what) {
    const WorldMap& map = world.map(index);
    Flaw flaw =
        flaw_at(map, index, *actor.body, at, fmt::format("{} fails: {}", file_name(trace.file), what));
    Finding& finding = flaw.finding;
    finding.place = place;
    finding.subject = fmt::format("{} in {}", actor.name, file_name(trace.file));
    finding.details = {{"trace", trace.file}, {"actor", actor.name}};
    show_body(finding, map, map.lattice.has_tiles() ? Body() : actor.body->body, map.lattice.bit_at(at));
    return flaw;
}

/// Art that buries a start is the level's fault, not the trace's, so here it is a finding and not bad input.
Flaws buried_starts(const World& world, const Trace& trace) {
    Flaws flaws;
    for (const TraceActor& actor : trace.actors) {
        const std::size_t index = actor.map;
        const WorldMap& map = world.map(index);
        const FreeSpace& space = trace.levels.at(index)->free_space(*actor.body);
        if (space.holds(map.lattice.bit_at(actor.start)) ||
            (actor.stays_on_blocked && map.lattice.has_tiles()))
            continue;
        std::string what =
            fmt::format("{} starts inside an obstacle at {}", actor.name, map.text_of(actor.start));
        if (const auto nearest = nearest_set(space.open, map.lattice.bit_at(actor.start).index()))
            what += "; the nearest free position is " + map.text_of_bit(Bit::at(*nearest));
        flaws.push_back(failure_of(world, index, trace, actor, actor.start, {trace.file, actor.line}, what));
    }
    return flaws;
}

Flaws check_trace(const World& world, const ListedTrace& listed) {
    const Trace& trace = listed.trace();
    Flaws flaws = buried_starts(world, trace);
    if (!flaws.empty()) return flaws;
    const Replay run = listed.play(0);
    // Once an actor is off its course, its later failures tell nothing new.
    std::vector<bool> has_failed(trace.actors.size());
    for (const ReplayFailure& failure : run.failures) {
        if (has_failed[failure.actor]) continue;
        has_failed[failure.actor] = true;
        const TraceActor& actor = trace.actors[failure.actor];
        flaws.push_back(
            failure_of(world, failure.map, trace, actor, failure.position, failure.place, failure.message));
        Finding& finding = flaws.back().finding;
        if (failure.step > 0) finding.details.push_back({"step", failure.step});
        finding.details.push_back({"frame", failure.frame});
        if (run.actors[failure.actor].visits.size() == 1)
            finding.route = trail_of(actor.start, run.actors[failure.actor].track, failure.frame);
    }
    return flaws;
}

Flaws check_traces(const World& world, const MapView* home, bool refuses_idle, std::vector<Error>& errors) {
    Flaws flaws;
    for (const TraceSpec& spec : home != nullptr ? home->level->scene().traces : world.source().traces) {
        try {
            const ListedTrace listed(world, spec,
                                     home != nullptr ? std::optional(home->index) : std::nullopt);
            if (refuses_idle && !listed.expects_something())
                throw Error(spec.place, file_name(spec.path) + " expects nothing, so it cannot fail",
                            listed.trace().log
                                ? R"(log the columns x and y too, or give its entry a "record")"
                                : R"(end it with an "expect" step, or give its entry a "record")");
            for (Flaw& flaw : check_trace(world, listed))
                flaws.push_back(std::move(flaw));
        } catch (const Error& error) {
            errors.push_back(error);
        }
    }
    return flaws;
}

}  // namespace

extern const RuleKind trace_rule{"trace", OnTraces{check_traces}, Severity::error, "",
                                 "A trace no longer plays as it expects."};

}  // namespace walkbake::check
