#pragma once

#include <walkbake/import/import.hpp>
#include <walkbake/import/piece.hpp>

/// The pieces of an editor's map, before anything is chosen in it.
namespace walkbake {

/// The pixels of a tile's art.
struct TileLook {
    double painted = 0;  ///< The share with an alpha above 0.
    double opaque = 0;   ///< The share with an alpha of 255.
    Rgba mean = {};      ///< Of the painted ones.
    int colours = 0;     ///< How many different ones are painted, up to 16.
};

/// All uses of one tile, or one IntGrid value, in a layer.
struct TileUse : Piece {
    std::int64_t cells = 0;
    bool has_shapes = false;
    std::optional<TileLook> look = {};  ///< None without art, or in a layer of more than 16 different tiles.
};

struct LayerSurvey {
    std::shared_ptr<const LayerInfo> info;
    bool holds_objects = false;
    bool is_int_grid = false;
    bool is_faded = false;  ///< It is hidden or see-through.
    std::vector<TileUse> tiles = {};
};

struct MapSurvey {
    Size tile = {};
    bool is_isometric = false;
    std::optional<Rect> world_area = {};   ///< Of an LDtk level, unless its layout is linear.
    std::vector<LayerSurvey> layers = {};  ///< From the bottom up.
    std::vector<MapObject> objects = {};

    [[nodiscard]] bool empty() const { return tile == Size{}; }
};

/// Whether `path` is a `.json` or `.xml` file that has the keys of a Tiled map. It need not be a sound one.
[[nodiscard]] bool is_tiled_export(const std::string& path);

/// Empty unless `source` is a Tiled map or an LDtk level. Threads may survey different maps at once.
[[nodiscard]] MapSurvey survey_map(Session& session, const MapSource& source);

}  // namespace walkbake
