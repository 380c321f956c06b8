#pragma once

#include <walkbake/load/level.hpp>

namespace walkbake {

struct ExportOptions {
    bool index = false;  ///< A `.wbk` gets a search index for each body.
};

/// Throws unless the extension of `path` names a format that a bake can be written in.
void require_export_format(const std::string& path);

/// Writes the level through its session, in the format that the extension of `pattern` names.
/// `{name}` in it stands for the map. With `{body}` there is a file for each body; without, a `.wbk` holds
/// all bodies and any other format the first.
void export_level(const Level& level, const std::string& pattern, const ExportOptions& options);

}  // namespace walkbake
