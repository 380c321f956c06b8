#pragma once

#include "page_art.hpp"

#include <walkbake/world/world.hpp>

namespace walkbake::page {

/// Replays one of the level's traces, and writes its fields. One that cannot be replayed says why, so that
/// the rest of the level can still be looked at.
void write_trace(JsonWriter& json, const World& world, std::size_t map, const TraceSpec& spec,
                 Shapes& shapes);

}  // namespace walkbake::page
