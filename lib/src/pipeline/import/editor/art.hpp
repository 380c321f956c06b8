#pragma once

#include "editor_map.hpp"

namespace walkbake {

/// The visible layers as the editor draws them; an isometric map's in the pixels of the screen.
/// A large map is drawn smaller, and its layer has a scale.
/// Art only adorns pictures, so what fails is noted and left out.
[[nodiscard]] std::optional<Layer> draw_art(Session& session, const EditorMap& map, Sheets& sheets);

}  // namespace walkbake
