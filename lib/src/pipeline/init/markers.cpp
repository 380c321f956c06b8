#include "markers.hpp"

#include "words.hpp"

#include <algorithm>
#include <map>

namespace walkbake::starter {
namespace {

/// A marker is a fill, and perhaps an outline and a sign.
constexpr int most_marker_colours = 4;
/// An inset square covers at least this much of its tile. A round rock covers more, and has more colours.
constexpr double least_inset = 0.5;
/// Tiles of another tileset that fill less than this share of a layer were painted there by mistake.
constexpr double stray_share = 0.002;

bool is_blank(const SurveyTile& tile) {
    return tile.look && tile.look->painted == 0;
}

bool is_translucent(const TileLook& look) {
    return look.opaque < look.painted / 2;
}

bool leans_to(const SurveyTile& tile, std::uint8_t Rgba::*hue, std::uint8_t Rgba::*other) {
    constexpr int margin = 48;
    if (!tile.look) return false;
    const Rgba mean = tile.look->mean;
    return mean.*hue > mean.*other + margin && mean.*hue > mean.b + margin;
}

std::int64_t cells_of(std::span<const SurveyTile> tiles) {
    std::int64_t cells = 0;
    for (const SurveyTile& tile : tiles)
        cells += tile.cells;
    return cells;
}

std::vector<SurveyTile> without_strays(std::span<const SurveyTile> tiles) {
    std::map<std::string, std::int64_t> cells_by_tileset;
    for (const SurveyTile& tile : tiles)
        cells_by_tileset[tile.tileset] += tile.cells;
    const double least = stray_share * static_cast<double>(cells_of(tiles));
    std::vector<SurveyTile> kept;
    for (const SurveyTile& tile : tiles)
        if (static_cast<double>(cells_by_tileset[tile.tileset]) >= least) kept.push_back(tile);
    return kept;
}

/// By its name, class or properties.
bool is_called_open(const SurveyTile& tile) {
    for (const SurveyField& field : tile.fields) {
        if (means_blocking(field.name) && truth_of(field.value) == false) return true;
        if (means_open(field.name) && truth_of(field.value) == true) return true;
    }
    const std::string label = tile.name + " " + tile.type;
    if (means_blocking(label) || means_wall(label)) return false;
    return means_open(label) || has_word(label, {"floor", "ground", "grass", "path", "road", "open", "empty",
                                                 "free", "bridge", "ladder", "stair", "door"});
}

}  // namespace

bool are_markers(std::span<const SurveyTile> tiles, bool is_unseen) {
    const std::vector<SurveyTile> main = without_strays(tiles);
    std::optional<double> shared_cover;
    for (const SurveyTile& tile : main) {
        if (!tile.look) return false;
        const TileLook& look = *tile.look;
        if (look.painted == 0 || is_translucent(look)) continue;
        if (look.colours > most_marker_colours) return false;
        if (!is_unseen && look.painted < 1 && (look.painted < least_inset || look.colours > 2)) return false;
        // Flat tiles that cover different parts are slopes and edges, whose pixels are meant.
        if (shared_cover.value_or(look.painted) != look.painted) return false;
        shared_cover = look.painted;
    }
    return !main.empty();
}

std::vector<SurveyTile> blocking_among(std::span<const SurveyTile> tiles, bool are_markers) {
    std::vector<SurveyTile> blocking =
        are_markers ? without_strays(tiles) : std::vector(tiles.begin(), tiles.end());
    const auto drop_unless_all = [&](const auto& is_open) {
        if (!std::all_of(blocking.begin(), blocking.end(), is_open)) std::erase_if(blocking, is_open);
    };
    drop_unless_all(is_called_open);
    if (!are_markers) return blocking;
    // Beside a painted marker, a blank one is the eraser. Beside a red one, a green one says "go".
    drop_unless_all(is_blank);
    const auto is_red = [](const SurveyTile& tile) { return leans_to(tile, &Rgba::r, &Rgba::g); };
    if (std::any_of(blocking.begin(), blocking.end(), is_red))
        drop_unless_all([](const SurveyTile& tile) { return leans_to(tile, &Rgba::g, &Rgba::r); });
    return blocking;
}

}  // namespace walkbake::starter
