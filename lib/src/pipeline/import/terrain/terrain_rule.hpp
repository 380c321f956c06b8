#pragma once

#include <walkbake/import/import.hpp>
#include <walkbake/import/pick.hpp>
#include <walkbake/space/body.hpp>

namespace walkbake {

struct TerrainRule;

/// What counts of an object in place of its own shape.
struct Hitbox {
    std::vector<Body> bodies = {};  ///< Each stands at the object's point.
    /// If there are none: this part of the object's box, whose sides count as 1.
    Vec corner = {};
    Vec size = {};

    [[nodiscard]] std::vector<Figure> figures_for(const Figure& own) const;
};

/// What a tile or an object means for those who walk.
struct Terrain {
    enum class Is : std::uint8_t { open, solid, fence, ignored };

    Is is = Is::open;
    std::optional<double> cost = {};
    Sides enter = side::all;
    Sides leave = side::all;
    bool states_ways = false;  ///< A rule has named `is`, `enter` or `leave`.
    bool adds = false;         ///< It only ever makes a cell harder to walk.
    std::optional<TileCover> cover = {};
    const Pick* shapes = nullptr;  ///< Which of a tile's collision shapes count, if not all.
    const Hitbox* hitbox = nullptr;
    std::vector<const TerrainRule*> rules = {};  ///< Those that matched.

    /// Whether it keeps anyone from going anywhere.
    [[nodiscard]] bool hinders() const {
        return is != Is::ignored && (is != Is::open || enter != side::all || leave != side::all);
    }
    /// Whether the walls and shut sides under it are gone. A cost by itself opens nothing.
    [[nodiscard]] bool replaces() const { return !adds && (states_ways || !cost); }
};

/// An item of `editor.terrain`, or what a flag stands for. It changes only what it names.
struct TerrainRule {
    Pick match;
    std::string label = {};  ///< `terrain rule 2`, or the flag.
    std::optional<Terrain::Is> is = {};
    // These three may have placeholders.
    std::optional<std::string> cost = {};
    std::optional<std::string> enter = {};
    std::optional<std::string> leave = {};
    std::optional<TileCover> cover = {};
    std::optional<Pick> shapes = {};
    std::optional<Hitbox> hitbox = {};
    std::optional<bool> adds = {};
    std::optional<Pick> above = {};  ///< It holds only above the lowest layer that this matches.

    [[nodiscard]] bool shuts_sides() const { return enter || leave || is == Terrain::Is::fence; }
    [[nodiscard]] bool needs_tiles() const { return shuts_sides() || adds == true; }
    [[nodiscard]] bool may_hinder() const { return is == Terrain::Is::solid || shuts_sides(); }
    /// Throws if a field of the match is not what its place in the rule needs.
    void apply(const Match& found, Terrain& terrain) const;
};

[[nodiscard]] TileCover read_tile_cover(const Json& json);
[[nodiscard]] std::vector<TerrainRule> read_terrain_rules(const Json& json);

/// `solid`, or `open at cost 3, entered by up`.
[[nodiscard]] std::string to_string(const Terrain& terrain);

}  // namespace walkbake
