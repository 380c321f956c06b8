#pragma once

#include "document.hpp"

#include <walkbake/import/piece.hpp>

#include <deque>
#include <map>

namespace walkbake::godot {

class Project;

/// An atlas, or a collection of scenes.
struct TileSource {
    const Section* section = nullptr;
    /// Its name, and the custom data of a tile that states none.
    std::shared_ptr<const Traits> traits;
};

/// One alternative of one tile.
struct Tile {
    struct Polygon {
        std::uint32_t layers = 0;
        std::vector<Vec> points;  ///< From the centre of its cell.
    };

    const TileSource* source = nullptr;
    std::string id = {};  ///< `3:1`, or `3:1/2` for an alternative.
    Point atlas = {};
    Traits traits = {};
    std::vector<Polygon> polygons = {};
    double reach = 0;  ///< The farthest that those lie from the centre, along either axis.
    const Value* scene = nullptr;
    /// What only its art needs: its own properties and those of its place in the atlas, without their prefix.
    std::vector<Entry> looks = {};
};

struct TileSet {
    enum class Shape : std::uint8_t { square, isometric, half_offset, hexagon };

    Size tile_size = {16, 16};
    Shape shape = Shape::square;
    int layout = 0;
    bool offsets_columns = false;  ///< Rather than rows.
    std::deque<TileSource> sources = {};
    /// By source, atlas x, atlas y and alternative, in 16 bits each.
    std::map<std::uint64_t, Tile> tiles = {};

    /// In the pixels of its layer, as `map_to_local` has it.
    [[nodiscard]] Vec centre_of(Point cell) const;
    /// The corners of a cell, from its centre.
    [[nodiscard]] std::vector<Vec> outline() const;
};

[[nodiscard]] TileSet read_tile_set(Project& project, const Section& section);

struct TileCell {
    const Tile* tile = nullptr;
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::uint8_t flips = 0;  ///< The sum of 1 (across), 2 (down) and 4 (the axes change places first).
};

/// From 12 bytes a cell, after `header` bytes. A cell whose tile is unknown is empty.
[[nodiscard]] std::vector<TileCell> read_cells(const TileSet& set, const Value& data, std::size_t header);
[[nodiscard]] Affine flip_by(std::uint8_t flips);

}  // namespace walkbake::godot
