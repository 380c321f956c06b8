#include "definitions.hpp"

#include "../json_values.hpp"

namespace walkbake::ldtk {
namespace {

Tileset read_tileset(const Json& json) {
    Tileset tileset;
    tileset.name = text_of(json, "identifier");
    if (const auto path = json.find("relPath"))
        tileset.sheet = Sheet{.reference = path->string(), .named_at = path->place(), .is_shared = true};
    if (const auto size = json.find("tileGridSize")) tileset.tile_size = size->integer(1, limits::map_side);
    for (const Json& tag : items_of(json, "enumTags")) {
        for (const std::int64_t id : tag.at("tileIds").integers(0, INT32_MAX))
            tileset.tiles[id].add("tag", tag.at("enumValueId"));
    }
    for (const Json& custom : items_of(json, "customData"))
        tileset.tiles[custom.at("tileId").integer(0, INT32_MAX)].add("data", custom.at("data"));
    return tileset;
}

LayerDefinition read_layer_definition(const Json& layer) {
    LayerDefinition definition;
    definition.tile_pivot = {number_of(layer, "tilePivotX", 0), number_of(layer, "tilePivotY", 0)};
    std::map<std::string, std::string> groups;
    for (const Json& group : items_of(layer, "intGridValuesGroups"))
        groups[text_of(group, "uid")] = text_of(group, "identifier");
    for (const Json& json : items_of(layer, "intGridValues")) {
        IntValue& value = definition.values[json.at("value").integer(0, INT32_MAX)];
        value.traits.name = text_of(json, "identifier");
        value.traits.add("value", json.at("value"));
        if (const std::string& group = groups[text_of(json, "groupUid")]; !group.empty())
            value.traits.properties.push_back({"group", group});
        value.colour = parse_editor_colour(text_of(json, "color")).value_or(value.colour);
    }
    return definition;
}

}  // namespace

Definitions read_definitions(const Json& root) {
    Definitions all;
    const auto defs = root.find("defs");
    if (!defs) return all;
    for (const Json& json : items_of(*defs, "tilesets"))
        all.tilesets[text_of(json, "uid")] = read_tileset(json);
    for (const Json& json : items_of(*defs, "layers"))
        all.layers[text_of(json, "identifier")] = read_layer_definition(json);
    return all;
}

}  // namespace walkbake::ldtk
