#pragma once

#include "project.hpp"

namespace walkbake::ldtk {

/// One layer of the level called `level`, which lies at `area`. It keeps `project` alive.
[[nodiscard]] EditorLayer read_layer(const std::shared_ptr<const Project>& project, const Json& json,
                                     const std::string& level, Rect area);

}  // namespace walkbake::ldtk
