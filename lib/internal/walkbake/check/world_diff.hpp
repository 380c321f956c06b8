#pragma once

#include <walkbake/check/diff.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

/// What an edit did to a world, or to a folder of maps.
struct WorldDiff {
    struct Map {
        std::string name;
        std::string file;
        Diff diff = {};                    ///< Without the bits of its changes. Empty for a new map.
        std::vector<Finding> losses = {};  ///< Of the rule `lost`, where the cause lies in this map.
    };

    std::vector<Map> maps;  ///< Those of the later revision.
    // By name, sorted. Without a start, a map counts as reached if it is there.
    std::vector<std::string> visited;
    std::vector<std::string> lost;
    std::vector<std::string> gained;

    [[nodiscard]] bool is_ok() const;
};

/// Maps are matched by name. Throws if either world has bad input.
[[nodiscard]] WorldDiff diff_worlds(const World& before, const World& after);

}  // namespace walkbake
