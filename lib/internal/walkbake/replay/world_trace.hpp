#pragma once

#include <walkbake/replay/trace.hpp>

namespace walkbake {

/// As `read_trace`, for a world that has a file. An actor without a start takes the world's first.
[[nodiscard]] Trace read_world_trace(const World& world, const std::string& path, const Place& named_at,
                                     const ActorDefaults& defaults);

}  // namespace walkbake
