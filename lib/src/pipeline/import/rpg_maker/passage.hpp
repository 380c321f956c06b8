#pragma once

#include "../terrain/cell_plan.hpp"
#include "../terrain/rule_index.hpp"
#include "project.hpp"

/// Who may pass a cell, by its tiles and by the user's terrain rules.
namespace walkbake::rpg_maker {

/// A cell's open `Sides`, and these.
using Passage = std::uint8_t;
inline constexpr Passage is_counter = 0x80;
/// For the airship, that it may land.
[[nodiscard]] constexpr Passage open_to(Vehicle vehicle) {
    return static_cast<Passage>(0x08 << static_cast<int>(vehicle));
}

/// The flags of a tileset. A tile that it lacks has none set.
class TileFlags {
public:
    /// If the project has no such tileset, nothing can be passed.
    TileFlags(const Database& database, int tileset);

    [[nodiscard]] bool is_missing() const { return flags_ == nullptr; }
    /// Nothing for a tile that hangs overhead.
    [[nodiscard]] std::optional<Passage> passage_of(int tile) const;
    /// The layer of the highest tile that has a passage.
    [[nodiscard]] std::optional<int> deciding_layer(const GameMap& map, std::size_t cell) const;
    [[nodiscard]] Passage passage_at(const GameMap& map, std::size_t cell) const;
    [[nodiscard]] int terrain_tag_at(const GameMap& map, std::size_t cell) const;

private:
    [[nodiscard]] std::int64_t of(int tile) const;

    const std::vector<std::int64_t>* flags_ = nullptr;
};

/// What terrain rules say of each cell of a map. They come after its tiles and events.
class RuledCells {
public:
    /// `rules` may be null.
    RuledCells(const GameMap& map, const Database& database, const TerrainRules* rules);

    /// Where tiles and events leave `sides` open.
    [[nodiscard]] CellTerrain terrain_at(std::size_t cell, Sides sides) const;
    /// Null if no rule matches.
    [[nodiscard]] const Terrain* ruling_at(std::size_t cell) const;
    [[nodiscard]] bool has_matched(const TerrainRule& rule) const;
    [[nodiscard]] const std::vector<double>& costs() const { return costs_; }

private:
    struct Ruling {
        Terrain terrain;
        std::uint8_t cost = 0;
    };

    void add_ruling(const Piece& piece, const TerrainRules& rules, const Place& place);

    std::vector<Ruling> rulings_;
    std::vector<std::uint32_t> by_cell_;  ///< Empty without rules.
    std::vector<double> costs_{1};
};

}  // namespace walkbake::rpg_maker
