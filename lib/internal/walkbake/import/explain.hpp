#pragma once

#include <walkbake/import/import.hpp>

namespace walkbake {

/// One tile or object that was laid on a place, and the rules that said what it is.
struct Decision {
    struct Rule {
        std::string label;  ///< `terrain rule 2`, or the flag.
        Place place;
    };

    std::string what;  ///< `tile 3 of "rocks" in layer "Ground"`.
    Place place;
    std::string terrain;  ///< `solid`, or `open at cost 3`.
    std::vector<Rule> rules;
    std::string layer = {};  ///< Its path. In a Godot scene that is the node which has the tile or the shape.
};

struct Explanation {
    Point at;  ///< In map pixels.
    /// From the bottom up. Each replaces those before it, unless it is a fence.
    std::vector<Decision> decisions = {};
    /// Of the walls of a Godot scene that a script can take away, the path of the nearest and its distance.
    std::optional<std::pair<double, std::string>> removable = {};
};

/// Imports the map again, and tells what decided the pixel `at`, or under tile movement its cell.
/// Only an editor's map has decisions.
[[nodiscard]] Explanation explain_place(Session& session, const MapSource& source,
                                        const ImportOptions& options, Point at);

}  // namespace walkbake
