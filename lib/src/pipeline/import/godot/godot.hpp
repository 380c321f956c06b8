#pragma once

#include "../editor/editor_map.hpp"

#include <walkbake/import/art.hpp>

namespace walkbake {

/// A `.tscn` with all that it instances. Its tiles and shapes say themselves whether they are walls.
[[nodiscard]] EditorMap read_godot_scene(const EditorContext& context, const InputFile& file,
                                         const std::string& level, const EditorChoice& choice);

/// The paths of the scenes under `folder` that are levels of its Godot project. If none seems one, those of
/// all the scenes in it. Empty if it lies in no project.
[[nodiscard]] std::vector<std::string> list_godot_levels(Session& session, SharedFiles& shared,
                                                         const std::string& folder);
/// What other scenes call that one: its `res://` path, and its uid if it has one.
[[nodiscard]] std::vector<std::string> godot_references(Session& session, SharedFiles& shared,
                                                        const std::string& scene);

namespace godot {

class Layout;

/// The tiles and sprites whose images are there, as the scene shows them before any script runs.
[[nodiscard]] Art list_art(Session& session, ArtSheets& sheets, const Layout& layout);

}  // namespace godot
}  // namespace walkbake
