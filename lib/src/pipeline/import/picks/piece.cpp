#include <walkbake/import/piece.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <set>

namespace walkbake {

std::string scalar_text(const Json& value) {
    if (value.is(Json::Kind::boolean)) return value.boolean() ? "true" : "false";
    if (value.is(Json::Kind::number)) return fmt::format("{}", value.number());
    return value.string();
}

void Traits::inherit(const Traits& base) {
    if (name.empty()) name = base.name;
    if (type.empty()) type = base.type;
    if (base.properties.empty()) return;
    std::set<std::string> own;
    for (const Property& property : properties)
        own.insert(property.name);
    for (const Property& property : base.properties) {
        if (!own.contains(property.name)) properties.push_back(property);
    }
}

void Traits::add(const std::string& key, const Json& value) {
    if (value.is(Json::Kind::array)) {
        for (const Json& item : value.items())
            add(key, item);
    } else if (value.is(Json::Kind::object)) {
        for (const Json& member : value.members())
            add(fmt::format("{}.{}", key, member.key()), member);
    } else if (!value.is(Json::Kind::null)) {
        properties.push_back({key, scalar_text(value)});
    }
}

std::string describe(const MapObject& object, Point offset) {
    const Traits& traits = object.traits;
    const Point at = anchor_of(object.figure) + offset;
    const std::string& label = traits.name.empty() ? traits.type : traits.name;
    return fmt::format("{} at {},{}", label.empty() ? "object" : label, at.x, at.y);
}

std::string describe_tile(const Piece& tile) {
    const std::string layer = quote(tile.layer->path);
    if (tile.tile.empty()) return "the image of layer " + layer;
    if (tile.tileset.empty()) return fmt::format("value {} in layer {}", tile.tile, layer);
    return fmt::format("tile {} of {} in layer {}", tile.tile, quote(tile.tileset), layer);
}

}  // namespace walkbake
