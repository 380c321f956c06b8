#include "input_log.hpp"
#include "manner.hpp"

#include <walkbake/replay/listed_trace.hpp>

#include <algorithm>

namespace walkbake {
namespace {

ReplayFailure record_failure(const World& world, const Trace& trace, const Replay& run, const Record& record,
                             const RecordDifference& difference) {
    // The record may have an actor that the trace has lost. Then the first stands in.
    ActorId id = 0;
    for (ActorId other = 0; other < trace.actors.size(); ++other)
        if (trace.actors[other].name == difference.actor) id = other;
    const ActorRun& actor = run.actors[id];
    ReplayFailure failure{.actor = id,
                          .frame = difference.frame,
                          .check = "record",
                          .expected = {},
                          .actual = {},
                          .position = actor.end,
                          .place = {record.file},
                          .message = difference.message(),
                          .map = actor.map};
    if (!difference.actual) return failure;
    failure.position = *difference.actual;
    failure.map = trace.actors[id].map;
    for (const Visit& visit : actor.visits)
        if (visit.frame < difference.frame) failure.map = *world.map_called(visit.map);
    return failure;
}

/// One from before any input is only the start.
bool expects_a_position(const InputLog& log) {
    const auto first_input = std::find_if(log.rows.begin(), log.rows.end(),
                                          [](const InputLog::Row& row) { return row.input != Vector{}; });
    return std::any_of(first_input, log.rows.end(),
                       [](const InputLog::Row& row) { return row.position.has_value(); });
}

}  // namespace

ListedTrace::ListedTrace(const World& world, const TraceSpec& spec, std::optional<std::size_t> home)
    : world_(world) {
    if (spec.record) record_ = parse_record(world.session().read_text(*spec.record, spec.place));
    ActorDefaults actor = record_ ? record_->actor : ActorDefaults{};
    if (spec.written) actor = read_actor_defaults(*spec.written, spec.units, std::move(actor));
    actor.map = home;
    const std::optional<std::string> path = spec.path == spec.record ? record_->trace : spec.path;
    if (!path)
        throw Error(spec.place, "this record does not name the trace that it was made of",
                    R"(list both, as {"file": TRACE, "record": RECORD})");
    trace_ = read_trace(world, *path, spec.place, actor);
}

bool ListedTrace::expects_something() const {
    const auto can_fail = [](const Step& step) {
        return std::holds_alternative<step::Expect>(step.action) ||
               std::holds_alternative<step::Goto>(step.action) ||
               std::holds_alternative<step::Take>(step.action);
    };
    const auto expects = [&](const TraceActor& actor) {
        return std::any_of(actor.script.begin(), actor.script.end(), can_fail);
    };
    return record_ || (trace_.log && expects_a_position(*trace_.log)) ||
           std::any_of(trace_.actors.begin(), trace_.actors.end(), expects);
}

Replay ListedTrace::play(std::size_t keep_events, std::size_t keep_changes) const {
    const ReplayOptions options{
        .keep_positions = true, .keep_events = keep_events, .keep_changes = keep_changes};
    if (!record_) return replay(world_, trace_, options);
    Trace trace = trace_;
    Replay run = replay_against(*record_, world_, trace, options);
    if (const auto difference = first_difference(*record_, trace_, run)) {
        const auto is_later = [&](const ReplayFailure& failure) { return failure.frame > difference->frame; };
        run.failures.insert(std::find_if(run.failures.begin(), run.failures.end(), is_later),
                            record_failure(world_, trace_, run, *record_, *difference));
    }
    return run;
}

}  // namespace walkbake
