#pragma once

#include <walkbake/import/import.hpp>

/// What an editor's map holds, before anything is chosen in it. Names and values are as picks see them.
namespace walkbake {

struct SurveyField {
    std::string name;
    std::string value;          ///< A list is several fields with one name.
    bool is_reference = false;  ///< `value` is the id of an object or entity.
};

/// The pixels of a tile's art.
struct TileLook {
    double painted = 0;  ///< The share with an alpha above 0.
    double opaque = 0;   ///< The share with an alpha of 255.
    Rgba mean = {};      ///< Of the painted ones.
    int colours = 0;     ///< How many different ones are painted, up to 16.
};

/// All uses of one tile, or one IntGrid value, in a layer.
struct SurveyTile {
    std::string tileset;  ///< Empty for an IntGrid value.
    std::string id;
    std::string name = {};  ///< An IntGrid value's identifier.
    std::string type = {};
    std::vector<SurveyField> fields = {};
    std::int64_t cells = 0;
    bool has_shapes = false;
    std::optional<TileLook> look = {};  ///< None without art, or in a layer of more than 16 different tiles.
};

struct SurveyLayer {
    enum class Kind : std::uint8_t { tiles, int_grid, objects, image };

    std::string name;
    Kind kind = Kind::tiles;
    bool visible = true;
    double opacity = 1;
    std::vector<SurveyField> fields = {};
    std::vector<SurveyTile> tiles = {};
};

struct SurveyObject {
    std::string name;
    std::string type;
    std::string layer;
    std::string id;
    std::vector<SurveyField> fields = {};
    Rect bounds = {};  ///< In map pixels; 0 by 0 for a point.
    bool is_polyline = false;
};

struct MapSurvey {
    std::string name;
    std::string file;
    MapKind kind = MapKind::tiled;
    bool is_isometric = false;
    Size size = {};  ///< In pixels.
    Size tile = {};
    std::optional<Point> world_position = {};  ///< Of an LDtk level, unless its layout is linear.
    std::vector<SurveyLayer> layers = {};      ///< From the bottom up.
    std::vector<SurveyObject> objects = {};
};

/// Nothing unless `source` is a Tiled map or an LDtk level. Threads may survey different maps at once.
[[nodiscard]] std::optional<MapSurvey> survey_map(Session& session, const MapSource& source);

}  // namespace walkbake
