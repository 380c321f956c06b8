#include "map_format.hpp"

#include "json_values.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <algorithm>

namespace walkbake {
namespace {

constexpr std::pair<std::string_view, MapFormat> format_endings[] = {
    {".wbk", MapFormat::wbk},           {".tmx", MapFormat::tiled},        {".tmj", MapFormat::tiled},
    {".world", MapFormat::tiled_world}, {".ldtk", MapFormat::ldtk},        {".ldtkl", MapFormat::ldtk},
    {".level.json", MapFormat::level},  {".world.json", MapFormat::world}, {".yaml", MapFormat::ros},
    {".yml", MapFormat::ros},           {".map", MapFormat::moving_ai},    {".tscn", MapFormat::godot}};

constexpr const char* export_an_image = "export the layer that blocks as an image, and give that";

/// A format that is known by how its files start, or by a key at the top of their JSON.
struct ForeignFormat {
    std::string_view mark;
    std::string_view name;
    const char* remedy = export_an_image;
};

constexpr ForeignFormat foreign_starts[] = {
    {"[gd_resource", "a Godot resource", "give a scene that uses it"},
    {"RSRC", "a binary Godot scene or resource", "save it as text in Godot, as a .tscn"},
    {"RSCC", "a binary Godot scene or resource", "save it as text in Godot, as a .tscn"},
    {"%YAML 1.1\n%TAG !u!", "a Unity scene or asset"},
    {"\x04\x08o:\rRPG::Map", "a map of RPG Maker XP, VX or VX Ace", "only those of MV and MZ are read"},
    {"\nLcfMapUnit", "a map of RPG Maker 2000 or 2003", "only those of MV and MZ are read"},
    {"RPGMV ", "an RPG Maker project's marker file", "give the folder that holds it"},
    {"RPGMZ ", "an RPG Maker project's marker file", "give the folder that holds it"},
    {"tile_set:", "a Defold tile map"},
    {"return {\n  version = ", "a Tiled map exported as Lua", "give the .tmx or .tmj file"},
};

constexpr ForeignFormat foreign_keys[] = {
    {"uniqueIdentifer", "LDtk's Super Simple Export",
     "give the .ldtk project, or the PNG of the layer that blocks"},
    {"ogmoVersion", "an Ogmo Editor level"},
    {"resourceType", "a GameMaker resource"},
    {"mapWidth", "a Sprite Fusion map", "export it for Tiled, and give that"},
    {"propertyTypes", "a Tiled project", "give one of its maps, or their folder"},
    {"startMapId", "the system data of an RPG Maker project", "give the project's folder"},
};

[[noreturn]] void refuse_foreign(const InputFile& file, const ForeignFormat& format) {
    throw Error({file.path()},
                "this is " + std::string(format.name) + ", which walkbake does not read as a map",
                format.remedy);
}

/// Text counts as it is read, whatever its encoding and line ends.
void refuse_foreign_start(const InputFile& file, const std::string& head) {
    const std::string text = decode_text("", head).content;
    for (const ForeignFormat& format : foreign_starts) {
        if (head.starts_with(format.mark) || trim(text).starts_with(format.mark))
            refuse_foreign(file, format);
    }
}

bool looks_like_text(const std::string& head) {
    const std::string start = decode_text("", head.substr(0, 256)).content;
    return std::none_of(start.begin(), start.end(),
                        [](char c) { return static_cast<unsigned char>(c) < '\t'; });
}

MapFormat format_of_json(const InputFile& file, const Json& root) {
    if (!root.is(Json::Kind::object)) return MapFormat::level;
    const auto has = [&](std::string_view key) { return root.find(key).has_value(); };
    if (has("tilewidth")) return MapFormat::tiled;
    if (has("layerInstances") || has("levels") || has("jsonVersion")) return MapFormat::ldtk;
    if (has("tilesetId") && has("data")) return MapFormat::rpg_maker;
    const std::vector<Json> maps = has("maps") ? root.at("maps").one_or_many() : std::vector<Json>();
    if (has("patterns") || (!maps.empty() && maps.front().is(Json::Kind::object)))
        return MapFormat::tiled_world;
    if (has("maps")) return MapFormat::world;
    for (const ForeignFormat& format : foreign_keys) {
        if (has(format.mark)) refuse_foreign(file, format);
    }
    return MapFormat::level;
}

/// For formats that are made of lines.
std::optional<MapFormat> format_of_lines(std::string_view text) {
    if (trim(text).starts_with("[gd_scene")) return MapFormat::godot;
    if (trim(text).starts_with("type octile")) return MapFormat::moving_ai;
    const std::vector<std::string_view> lines = split(text, "\n");
    const auto is_ros_key = [](std::string_view line) { return line.starts_with("occupied_thresh"); };
    return std::any_of(lines.begin(), lines.end(), is_ros_key) ? std::optional(MapFormat::ros) : std::nullopt;
}

}  // namespace

MapFormat format_of(const InputFile& file) {
    const std::string head = file.head(1024);
    if (looks_like_image(head)) return MapFormat::image;
    if (head.starts_with("\x89WBK")) return MapFormat::wbk;
    refuse_foreign_start(file, head);
    const std::string name = lower(file.path());
    for (const auto& [ending, format] : format_endings) {
        if (name.ends_with(ending)) return format;
    }
    const MapFormat by_name = extension_of(name).starts_with(".json") ? MapFormat::level : MapFormat::image;
    if (!looks_like_text(head)) return by_name;

    Text text = read_text(file);
    const std::string_view content = trim(text.content);
    // Of XML, the Tiled reader names the root that it found, unless that is a web page in place of an image.
    if (content.starts_with('<'))
        return content.find("<map") != std::string_view::npos || content.starts_with("<?xml")
                   ? MapFormat::tiled
                   : by_name;
    if (content.starts_with('{') || content.starts_with('/'))
        return format_of_json(file, Json::parse(std::move(text)));
    return format_of_lines(content).value_or(by_name);
}

}  // namespace walkbake
