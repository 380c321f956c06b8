#pragma once

#include "../editor/editor_map.hpp"

#include <walkbake/import/import.hpp>
#include <walkbake/import/pick.hpp>

namespace walkbake {

/// Which layers of `map` block when there are no terrain rules: those that `choice` names, with the visible
/// layers inside them. With `conditions` alone, all visible layers and any that meets one itself. With
/// neither, those with a conventional name.
[[nodiscard]] std::vector<bool> choose_layers(Session& session, const EditorMap& map,
                                              const EditorChoice& choice, std::span<const Pick> conditions);

/// Whether a layer's name says that it is there to collide with, and not to be seen.
[[nodiscard]] bool is_named_for_collision(const LayerInfo& layer);

}  // namespace walkbake
