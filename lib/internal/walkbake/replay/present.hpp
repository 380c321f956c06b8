#pragma once

#include <walkbake/draw/picture.hpp>
#include <walkbake/io/json_writer.hpp>
#include <walkbake/replay/record.hpp>

/// A replay as a report and as a picture.
namespace walkbake {

struct ReplayReportOptions {
    bool positions = false;  ///< The run must have kept them.
    bool occupancy = false;  ///< The run must have stayed in one map.
    std::optional<RecordDifference> difference = {};
};

/// Adds the fields of the report to an open object. What is too large to have been kept, the occupancy or a
/// flood of events, is streamed from another run of the trace.
void write_replay_fields(JsonWriter& json, const World& world, const Trace& trace, const Replay& run,
                         const ReplayReportOptions& options);

/// Draws each actor's trail, where it slid or stopped, and its body at the end. The run must have kept its
/// positions.
void draw_trails(Picture& picture, const Trace& trace, const Replay& run);

}  // namespace walkbake
