#include "layers.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake::ldtk {
namespace {

constexpr int far = limits::coordinate;

Tileset read_tileset(const Json& json) {
    Tileset tileset;
    if (const auto path = json.find("relPath")) {
        tileset.sheet = {path_beside(json.file(), path->string()), [at = *path] { return at.place(); }};
    }
    if (const auto size = json.find("tileGridSize")) tileset.tile_size = size->integer(1, limits::map_side);
    for (const Json& tag : items_of(json, "enumTags")) {
        for (const std::int64_t id : tag.at("tileIds").integers(0, INT32_MAX)) {
            tileset.tiles[id].add("tag", tag.at("enumValueId"));
        }
    }
    for (const Json& custom : items_of(json, "customData")) {
        tileset.tiles[custom.at("tileId").integer(0, INT32_MAX)].add("data", custom.at("data"));
    }
    return tileset;
}

/// A reference stands for the id of its entity.
void add_field(Traits& traits, const std::string& name, const Json& value) {
    for (const Json& item : value.one_or_many()) {
        const auto target = item.is(Json::Kind::object) ? item.find("entityIid") : std::nullopt;
        traits.add(name, target.value_or(item));
    }
}

}  // namespace

std::vector<Json> items_of(const Json& owner, std::string_view key) {
    const auto list = owner.find(key);
    return list ? list->items() : std::vector<Json>();
}

std::string text_of(const Json& owner, std::string_view key) {
    const auto value = owner.find(key);
    return value ? scalar_text(*value) : "";
}

double number_of(const Json& owner, std::string_view key, double fallback) {
    const auto value = owner.find(key);
    return value ? value->number(-far, far) : fallback;
}

Definitions read_definitions(const Json& root) {
    Definitions all;
    const auto defs = root.find("defs");
    if (!defs) return all;
    for (const Json& json : items_of(*defs, "tilesets"))
        all.tilesets[text_of(json, "uid")] = read_tileset(json);
    for (const Json& layer : items_of(*defs, "layers")) {
        for (const Json& json : items_of(layer, "intGridValues")) {
            IntValue& value =
                all.int_values[text_of(layer, "identifier")][json.at("value").integer(0, INT32_MAX)];
            value.traits.name = text_of(json, "identifier");
            value.traits.add("value", json.at("value"));
            value.colour = parse_editor_colour(text_of(json, "color")).value_or(Rgba{0, 0, 0, 255});
        }
    }
    return all;
}

MapObject read_entity(const Json& json, const LayerInstance& layer) {
    const std::string type = json.at("__identifier").string();
    MapObject object{{type, type}, text_of(json, "iid"), layer.name, layer.level_name, {}};
    for (const Json& field : items_of(json, "fieldInstances")) {
        if (const auto value = field.find("__value"))
            add_field(object.traits, text_of(field, "__identifier"), *value);
    }
    if (const auto tags = json.find("__tags")) object.traits.add("tag", *tags);

    const Vec size{std::max(number_of(json, "width", 0), 0.0), std::max(number_of(json, "height", 0), 0.0)};
    const std::vector<Json> pivot = items_of(json, "__pivot");
    const Vec share = pivot.size() == 2 ? Vec{pivot[0].number(0, 1), pivot[1].number(0, 1)} : Vec{};
    const Point at = layer.corner + json.at("px").point();
    object.figure = {size.x > 0 || size.y > 0 ? Figure::Kind::box : Figure::Kind::point,
                     size,
                     {},
                     Affine::shift(at.x - share.x * size.x, at.y - share.y * size.y)};
    return object;
}

void for_each_int_run(const LayerInstance& layer, const std::function<void(std::int64_t, Rect)>& visit) {
    const int columns = layer.json.at("__cWid").integer(0, far / layer.grid);
    const int rows = layer.json.at("__cHei").integer(0, far / layer.grid);
    const Json csv = layer.json.at("intGridCsv");
    const std::vector<std::int64_t> values = csv.integers(0, INT32_MAX);
    if (std::ssize(values) != std::int64_t{columns} * rows) {
        csv.fail(fmt::format("layer {} holds {} cells, not its stated {}x{}", quote(layer.name),
                             values.size(), columns, rows),
                 "restore the file, or open it in LDtk and save it again");
    }
    for (std::size_t begin = 0, end = 0; begin < values.size(); begin = end) {
        const int x = static_cast<int>(begin % columns);
        const int y = static_cast<int>(begin / columns);
        while (end < begin + columns - x && values[end] == values[begin])
            ++end;
        if (values[begin] == 0) continue;
        const Rect run{x * layer.grid, y * layer.grid, static_cast<int>(end - begin) * layer.grid,
                       layer.grid};
        visit(values[begin], intersection(run.moved(layer.corner), layer.level));
    }
}

std::vector<PlacedTile> tiles_of(const LayerInstance& layer, const Tileset& tileset) {
    const int side = tileset.tile_size > 0 ? tileset.tile_size : layer.grid;
    std::vector<PlacedTile> tiles;
    for (const char* list : {"gridTiles", "autoLayerTiles"}) {
        for (const Json& json : items_of(layer.json, list)) {
            const auto flips = json.find("f");
            tiles.push_back({json, Rect::at(json.at("src").point(), {side, side}),
                             layer.corner + json.at("px").point(), flips ? flips->integer(0, 3) : 0});
        }
    }
    return tiles;
}

}  // namespace walkbake::ldtk
