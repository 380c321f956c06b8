#pragma once

#include <walkbake/check/finding.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

/// The pixels that changed in one way. Outside a map is solid.
struct Change {
    struct Area {
        Rect rect;
        std::int64_t pixels = 0;
    };

    Bitmap bits;  ///< From the later map's top left, and a bit for each cell under tile movement.
    std::int64_t pixels = 0;
    std::vector<Area> areas;  ///< Groups of neighbouring pixels, the largest first; at most a hundred.
    std::size_t area_count = 0;
};

/// What an edit did to a map.
struct Diff {
    Change became_solid;
    Change became_free;
    /// Of the rules `closed` and `opened`, each with the gap or wall in the revision that has it.
    std::vector<Finding> connections;
    std::vector<Finding> routes;  ///< Of the rule `longer`; the greatest growth first.
    int omitted = 0;              ///< Connections and routes past fifty of each for a body.
    /// Of the rules `point` and `link`, each of the `kind` `went`, `came` or `changed`.
    std::vector<Finding> points = {};
    std::vector<Finding> links = {};
    Point shift =
        {};  ///< From a pixel of the earlier revision to that of the later. All else is in the later.
    Point origin = {};  ///< What reports call the pixel (0,0).

    /// No connection changed, and no point went.
    [[nodiscard]] bool is_ok() const;
};

/// What an edit did to a world, or to a folder of maps.
struct WorldDiff {
    struct Map {
        std::string name;
        std::string file;
        Diff diff = {};  ///< Empty for a new map. Of several, each is without the bits of its changes.
        std::vector<Finding> losses = {};  ///< Of the rule `lost`, where the cause lies in this map.
    };

    std::vector<Map> maps;       ///< Those of the later revision.
    bool is_of_one_map = false;  ///< Both revisions are a lone map, whatever it is called.
    // By name, sorted. Without a start, a map counts as reached if it is there.
    std::vector<std::string> visited;
    std::vector<std::string> lost;
    std::vector<std::string> gained;

    [[nodiscard]] bool is_ok() const;
};

/// Compares the maps of the same name, or the only one of each, aligned by their origins and for each body of
/// the later. Points and bodies are matched by name; `watched` are looked up in the later world, and compared
/// like its points. Throws if either world has bad input.
[[nodiscard]] WorldDiff diff_worlds(const World& before, const World& after,
                                    std::span<const Mention> watched = {});

}  // namespace walkbake
