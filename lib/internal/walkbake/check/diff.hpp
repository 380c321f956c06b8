#pragma once

#include <walkbake/check/finding.hpp>
#include <walkbake/level/level.hpp>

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

/// Compares two revisions, aligned by their origins, for each body of the later. Points and bodies are
/// matched by name; `more_points` are looked up in both.
[[nodiscard]] Diff diff_levels(const Level& before, const Level& after,
                               std::span<const Mention> more_points = {});

}  // namespace walkbake
