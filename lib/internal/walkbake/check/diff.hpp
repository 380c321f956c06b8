#pragma once

#include <walkbake/check/check.hpp>

#include <array>

namespace walkbake {

/// The pixels that changed in one way. Outside a map is solid.
struct Change {
    struct Area {
        Rect rect;
        std::int64_t pixels = 0;
        Point at;  ///< One of those.
    };

    Bitmap bits;  ///< From the later map's top left, and a bit for each cell under tile movement.
    std::int64_t pixels = 0;
    std::vector<Area> areas;  ///< Groups of neighbouring pixels, the largest first; at most a hundred.
    std::size_t area_count = 0;
};

/// What an edit did to a map. All but `shift` is in the later revision.
struct Diff {
    /// The map of the earlier world that it was. Unset if none can be compared with it.
    std::optional<std::size_t> earlier;
    Point shift;   ///< From a pixel of the earlier revision to that of the later.
    Point origin;  ///< What reports call the pixel (0,0).

    Change became_solid;
    Change became_free;
    Change sides_shut;           ///< The open cells on both sides of a fence or a ledge that came,
    Change sides_opened;         ///< or that went.
    std::vector<Finding> walls;  ///< A note of the rule `wall` for each area of those.
    /// Of the rules `point`, `link` and `gate`, each of the `kind` `went`, `came` or `changed`. All are
    /// notes, but for a point that is lost.
    std::vector<Finding> points;
    std::vector<Finding> links;
    std::vector<Finding> gates;

    /// Of the rules `closed` and `opened`, each with the gap or wall in the revision that has it.
    std::vector<Finding> connections;
    std::vector<Point> cuts_within_play;  ///< The `at` of those that had something in use on both sides.
    std::vector<Finding> routes;          ///< Of the rule `longer`; the greatest growth first.
    int omitted = 0;                      ///< Connections and routes past fifty of each for a body.
    std::vector<Finding> losses;          ///< Of the rule `lost`, where the cause lies in this map.

    [[nodiscard]] std::array<const std::vector<Finding>*, 4> edits() const {
        return {&links, &gates, &walls, &points};
    }
    [[nodiscard]] bool is_edited() const {
        return !earlier || !links.empty() || !gates.empty() || !walls.empty() || !points.empty();
    }
};

/// What an edit did to a world.
struct WorldDiff {
    WorldCheck check;               ///< Of the later revision, without the findings that the earlier has too.
    std::vector<Diff> maps;         ///< By map of the later revision.
    std::vector<std::string> lost;  ///< The maps that play no longer comes to, sorted.
    std::vector<std::string> gained;  ///< Those that it now does.
};

/// Checks both revisions, and compares the maps of the same name, or the only one of each, for each body of
/// the later. Without `before`, everything is new. `watched` are looked up in the later world, and compared
/// like its points. Bad input is among the errors of `check`.
[[nodiscard]] WorldDiff diff_worlds(const World* before, const World& after, CheckOptions options = {},
                                    std::span<const Mention> watched = {});

/// That of the rule `lost` for the maps that the world or folder `file` no longer has.
[[nodiscard]] Finding finding_of_gone_maps(const std::string& file, std::vector<std::string> names);
/// Gives the findings of `diff`'s own rules the severities that `options` ask for.
void apply_severities(Diff& diff, const CheckOptions& options);

/// The rules that only `diff` has, and whose severity can be set.
inline constexpr std::array<std::string_view, 5> diff_rule_names{"closed", "opened", "lost", "point",
                                                                 "longer"};

}  // namespace walkbake
