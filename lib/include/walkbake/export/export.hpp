#pragma once

#include <walkbake/level/level.hpp>

namespace walkbake {

struct ExportOptions {
    bool index = false;      ///< A `.wbk` gets a search index for each body.
    bool regions = false;    ///< A `.json` or `.h` gets each cell's region label.
    bool clearance = false;  ///< A `.json` or `.h` gets each cell's clearance.
    double simplify = 1;     ///< Pixels that an outline may stray, up to `max_simplify`. 0 keeps it exact.

    static constexpr double max_simplify = 64;
};

/// Writes the level through its session, in the format that the extension of `pattern` names.
/// `{name}` in it stands for the map. With `{body}` there is a file for each body; without, a `.wbk` holds
/// all bodies and any other format the first.
void export_level(const Level& level, const std::string& pattern, const ExportOptions& options);

}  // namespace walkbake
