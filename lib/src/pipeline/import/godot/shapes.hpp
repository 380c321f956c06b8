#pragma once

#include "tree.hpp"

namespace walkbake::godot {

/// The shape of a `CollisionShape2D` or a `CollisionPolygon2D`, in that node's own coordinates. A point if it
/// has none. Of a boundary's half plane it gives what lies within `far` of the node.
[[nodiscard]] Figure figure_of_shape(Project& project, const Node& node, double far);

/// The shape of a moving body as `--body` takes it, anchored at the node. Empty if it has none.
[[nodiscard]] std::string body_of(Project& project, const Tree& tree, NodeIndex body);

}  // namespace walkbake::godot
