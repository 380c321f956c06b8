#pragma once

#include <walkbake/import/import.hpp>
#include <walkbake/import/pick.hpp>
#include <walkbake/space/body.hpp>

namespace walkbake {

struct TerrainRule;

/// What a tile or an object means for those who walk.
struct Terrain {
    enum class Is : std::uint8_t { open, solid, fence, ignored };

    Is is = Is::open;
    double cost = 1;
    Sides enter = side::all;
    Sides leave = side::all;
    std::optional<TileCover> cover = {};
    const Pick* shapes = nullptr;                ///< Which of a tile's collision shapes count, if not all.
    const Body* body = nullptr;                  ///< Stands at an object's point in place of its own shape.
    std::vector<const TerrainRule*> rules = {};  ///< Those that matched.

    /// Whether it keeps anyone from going anywhere.
    [[nodiscard]] bool hinders() const { return is != Is::open || enter != side::all || leave != side::all; }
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
    std::optional<Body> body = {};

    [[nodiscard]] bool needs_tiles() const { return enter || leave || is == Terrain::Is::fence; }
    [[nodiscard]] bool may_hinder() const { return is == Terrain::Is::solid || needs_tiles(); }
    /// Throws if a field of the match is not what its place in the rule needs.
    void apply(const Match& found, Terrain& terrain) const;
};

[[nodiscard]] TileCover read_tile_cover(const Json& json);
[[nodiscard]] std::vector<TerrainRule> read_terrain_rules(const Json& json);

/// `solid`, or `open at cost 3, entered by up`.
[[nodiscard]] std::string to_string(const Terrain& terrain);

}  // namespace walkbake
