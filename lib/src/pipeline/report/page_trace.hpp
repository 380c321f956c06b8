#pragma once

#include "page_art.hpp"

namespace walkbake::page {

/// Replays one of the level's traces, and writes its fields. One that cannot be replayed says why, so that
/// the rest of the level can still be looked at.
void write_trace(JsonWriter& json, const Level& level, const TraceSpec& spec, Shapes& shapes);

}  // namespace walkbake::page
