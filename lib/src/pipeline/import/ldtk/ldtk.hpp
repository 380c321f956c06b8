#pragma once

#include "../editor/editor_map.hpp"

#include <walkbake/import/import.hpp>

namespace walkbake {

/// Takes a project, or one level saved as a file of its own.
[[nodiscard]] std::shared_ptr<const ldtk::Project> read_ldtk_project(Session& session, const InputFile& file);

/// The names of the levels, or of the worlds, that `choice` means. `EditorChoice::level` takes each.
[[nodiscard]] std::vector<std::string> list_ldtk_maps(const ldtk::Project& project,
                                                      const EditorChoice& choice);

/// For each depth of `world` that joining it leaves out, the name of a level there.
[[nodiscard]] std::map<int, std::string> other_depths_of(const ldtk::Project& project,
                                                         const std::string& world);

/// One level of an LDtk project, or one depth of a world with its levels joined.
/// `tells_of_depths` notes the levels that this leaves out.
[[nodiscard]] EditorMap read_ldtk(const EditorContext& context,
                                  const std::shared_ptr<const ldtk::Project>& project,
                                  const EditorChoice& choice, bool tells_of_depths);

}  // namespace walkbake
