#pragma once

#include "../editor/editor.hpp"

namespace walkbake {

/// Takes a project, or one level saved as a file of its own.
[[nodiscard]] std::shared_ptr<const ldtk::Project> read_ldtk_project(const InputFile& file);

/// The names of the levels, or of the worlds, that `choice` means. `EditorChoice::level` takes each.
[[nodiscard]] std::vector<std::string> list_ldtk_maps(const ldtk::Project& project,
                                                      const EditorChoice& choice);

/// One level of an LDtk project, or one world with its levels joined.
[[nodiscard]] EditorMap import_ldtk(Session& session, const ldtk::Project& project,
                                    const EditorRequest& request);

}  // namespace walkbake
