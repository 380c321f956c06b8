#pragma once

#include "../picks/picker.hpp"

namespace walkbake {

/// Reads the scene's layers that have a legend. Each gets its walls, and is followed by a layer for each of
/// its costs. Returns the blobs, and enters in the tally which colours were found. `shared` is that of
/// the whole level, or null.
[[nodiscard]] std::vector<MapObject> read_legends(Session& session, const PickScope& scope,
                                                  const Legend* shared, Scene& scene);

}  // namespace walkbake
