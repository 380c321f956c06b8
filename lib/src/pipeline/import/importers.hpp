#pragma once

#include <walkbake/io/session.hpp>
#include <walkbake/scene/scene.hpp>

namespace walkbake {

/// Binary formats are told by their first bytes; text formats by their extension, or failing that by their
/// content. What is none of them counts as an image, whose reader says why it is not one.
[[nodiscard]] MapKind kind_of(const InputFile& file);

[[nodiscard]] Scene import_moving_ai(const InputFile& file);

/// The YAML file of a ROS occupancy map, with its image. Occupied and unknown space both block.
[[nodiscard]] Scene import_ros(Session& session, const InputFile& file);

}  // namespace walkbake
