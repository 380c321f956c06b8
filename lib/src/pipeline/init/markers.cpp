#include "game.hpp"
#include "vocabulary.hpp"

#include <algorithm>
#include <map>

namespace walkbake::init {
namespace {

/// A marker is a fill, and perhaps an outline and a sign.
constexpr int most_marker_colours = 4;
/// An inset square covers at least this much of its tile. A round rock covers more, and has more colours.
constexpr double least_inset = 0.5;
/// Tiles of another tileset that fill less than this share of a layer were painted there by mistake.
constexpr double stray_share = 0.002;

bool leans_to(const TileUse& tile, std::uint8_t Rgba::*hue, std::uint8_t Rgba::*other) {
    constexpr int margin = 48;
    if (!tile.look) return false;
    const Rgba mean = tile.look->mean;
    return mean.*hue > mean.*other + margin && mean.*hue > mean.b + margin;
}

std::vector<TileUse> without_strays(std::vector<TileUse> tiles) {
    std::map<std::string, double> cells_by_tileset;
    double cells = 0;
    for (const TileUse& tile : tiles) {
        cells_by_tileset[tile.tileset] += static_cast<double>(tile.cells);
        cells += static_cast<double>(tile.cells);
    }
    std::erase_if(tiles,
                  [&](const TileUse& tile) { return cells_by_tileset[tile.tileset] < stray_share * cells; });
    return tiles;
}

}  // namespace

bool is_called_open(const TileUse& tile) {
    for (const Property& field : tile.traits.properties) {
        if (means_blocking(field.name) && truth_of(field.value) == false) return true;
        if (means_open(field.name) && truth_of(field.value) == true) return true;
    }
    const std::string label = tile.traits.name + " " + tile.traits.type;
    if (means_blocking(label) || means_wall(label)) return false;
    return means_open(label) ||
           has_word(label, {"floor", "ground", "grass", "path", "road", "open", "empty", "free", "dirt",
                            "sand", "bridge", "ladder", "stair", "door"});
}

bool are_markers(const std::vector<TileUse>& tiles, bool is_unseen) {
    const std::vector<TileUse> main = without_strays(tiles);
    std::optional<double> shared_cover;
    for (const TileUse& tile : main) {
        if (!tile.look) return false;
        const TileLook& look = *tile.look;
        const bool is_translucent = look.opaque < look.painted / 2;
        if (look.painted == 0 || is_translucent) continue;
        if (look.colours > most_marker_colours) return false;
        if (!is_unseen && look.painted < 1 && (look.painted < least_inset || look.colours > 2)) return false;
        // Flat tiles that cover different parts are slopes and edges, whose pixels are meant.
        if (shared_cover.value_or(look.painted) != look.painted) return false;
        shared_cover = look.painted;
    }
    return !main.empty();
}

std::vector<TileUse> blocking_among(const std::vector<TileUse>& tiles, bool are_markers) {
    std::vector<TileUse> blocking = are_markers ? without_strays(tiles) : tiles;
    const auto drop_unless_all = [&](const auto& is_open) {
        if (!std::all_of(blocking.begin(), blocking.end(), is_open)) std::erase_if(blocking, is_open);
    };
    drop_unless_all(is_called_open);
    if (!are_markers) return blocking;
    // Beside a painted marker, a blank one is the eraser. Beside a red one, a green one says "go".
    drop_unless_all([](const TileUse& tile) { return tile.look && tile.look->painted == 0; });
    const auto is_red = [](const TileUse& tile) { return leans_to(tile, &Rgba::r, &Rgba::g); };
    if (std::any_of(blocking.begin(), blocking.end(), is_red))
        drop_unless_all([](const TileUse& tile) { return leans_to(tile, &Rgba::g, &Rgba::r); });
    return blocking;
}

}  // namespace walkbake::init
