#pragma once

#include <walkbake/io/session.hpp>
#include <walkbake/scene/scene.hpp>

namespace walkbake {

[[nodiscard]] Scene import_moving_ai(const InputFile& file);

/// The YAML file of a ROS occupancy map, with its image. Occupied and unknown space both block.
[[nodiscard]] Scene import_ros(Session& session, const InputFile& file);

}  // namespace walkbake
