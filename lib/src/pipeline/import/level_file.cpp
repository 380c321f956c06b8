#include "level_file.hpp"

#include "layer_keys.hpp"
#include "painted/legend_file.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/import/named_file.hpp>
#include <walkbake/import/world_source.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

/// A shape as it is, and a sprite with its path from the working folder. Either may have an anchor.
std::string body_spec_in(Session& session, const Json& value) {
    const std::string text = value.string();
    if (parse_shape(text, value.place())) return text;
    const std::string_view sprite = split_anchor(text).shape;
    return find_named_file(session, sprite, value.place()) + text.substr(sprite.size());
}

BodySpec read_body(Session& session, const Json& value) {
    BodySpec body{std::string(value.key()), "", value.place()};
    if (!value.is(Json::Kind::object)) {
        body.spec = body_spec_in(session, value);
        return body;
    }
    value.allow_keys({"shape", "image", "anchor", "tolerance", "background"});
    const auto shape = value.find("shape");
    if (shape.has_value() == value.find("image").has_value())
        value.fail("a body is either a shape or a sprite", R"(give it "shape" or "image")");
    body.spec = body_spec_in(session, shape ? *shape : value.at("image"));
    if (const auto anchor = value.find("anchor")) {
        if (split_anchor(body.spec).anchor) anchor->fail("this body has two anchors", "keep one");
        body.spec += fmt::format("@{},{}", anchor->point().x, anchor->point().y);
    }
    const SolidChoice solid = read_solid(value);
    body.tolerance = solid.tolerance;
    body.background = solid.background;
    return body;
}

GateSpec read_gate(Session& session, const Json& value, const std::string& default_name, PointUnits units) {
    value.allow_keys({"name", "image", "rect", "opened_by", "shut_by", "any", "spends", "offset", "scale",
                      "solid", "tolerance", "threshold", "background", "size", "invert", "colour_tolerance"});
    const auto name = value.find("name");
    const auto rect = value.find("rect");
    if (rect.has_value() == value.find("image").has_value())
        value.fail("a gate is either an image or a rectangle", R"(give it "image" or "rect")");
    GateSpec gate{name ? name->string() : default_name, Rect{}, {}, value.place(), units};
    if (rect) {
        value.allow_keys({"name", "rect", "opened_by", "shut_by", "any", "spends"});
        gate.area = rect->rect();
    } else {
        gate.area = read_placed_image(session, value);
    }
    read_gate_kind(value, gate);
    for (const auto& [key, places] :
         {std::pair("opened_by", &gate.opened_by), std::pair("shut_by", &gate.shut_by)})
        if (const auto written = value.find(key))
            for (const Mention& place : read_places(*written, units))
                places->push_back(place.text);
    return gate;
}

std::vector<Json> list_at(const Json& object, std::string_view key) {
    const auto list = object.find(key);
    return list ? list->one_or_many() : std::vector<Json>{};
}

std::vector<Json> members_at(const Json& object, std::string_view key) {
    const auto members = object.find(key);
    return members ? members->members() : std::vector<Json>{};
}

/// `{"collides": true}`, or conditions as `--where` takes them.
std::vector<std::string> read_conditions(const Json& where) {
    std::vector<std::string> conditions;
    if (where.is(Json::Kind::object)) {
        for (const Json& member : where.members())
            for (const Json& value : member.one_or_many())
                conditions.push_back(std::string(member.key()) + "=" + scalar_text(value));
    } else {
        for (const Json& condition : where.one_or_many())
            conditions.push_back(condition.string());
    }
    return conditions;
}

void read_editor(const Json& editor, LevelFile& level) {
    editor.allow_keys({"layers", "where", "values", "tiles", "level", "world", "named_objects", "terrain",
                       "rotate_objects", "empty", "collision_mask"});
    EditorChoice& choice = level.editor;
    for (const Json& name : list_at(editor, "layers"))
        choice.layers.push_back(name.string());
    if (const auto where = editor.find("where")) choice.where = read_conditions(*where);
    for (const Json& value : list_at(editor, "values"))
        choice.values.push_back(value.integer(0, INT32_MAX));
    if (const auto tiles = editor.find("tiles")) choice.tiles = read_tile_cover(*tiles);
    if (const auto empty = editor.find("empty"))
        choice.empty_is_solid = empty->choice({"open", "solid"}) == 1;
    if (const auto mask = editor.find("collision_mask"))
        choice.collision_mask = static_cast<std::uint32_t>(mask->number(0, UINT32_MAX));
    if (const auto name = editor.find("level")) choice.level = name->string();
    if (const auto world = editor.find("world")) choice.world = world->boolean();
    if (const auto named = editor.find("named_objects")) level.picks.named_objects = named->boolean();
    if (const auto rotate = editor.find("rotate_objects")) level.rotate_objects = rotate->boolean();
    if (const auto terrain = editor.find("terrain")) {
        if (chooses_walls(choice)) {
            terrain->fail(
                R"("terrain" replaces "layers", "where" and "values")",
                R"(remove those, and write a rule such as {"match": {"layer": "Walls"}, "is": "solid"})");
        }
        level.terrain = std::make_shared<const TerrainRules>(*terrain);
    }
}

enum class FileRole : std::uint8_t { level, config, world };

void read_picks(Session& session, const Json& json, FileRole role, LevelFile& level) {
    for (const Json& point : members_at(json, "points")) {
        const std::string name(point.key());
        if (point.is(Json::Kind::object) && !point.find("x")) {
            level.picks.points.push_back({name, read_pick(point)});
        } else {
            level.points.push_back({name, point.point(), level.units, point.place()});
        }
    }
    // Gates of one name override each other, so a config's default names differ from a level's.
    const char* unnamed = role == FileRole::level ? "gate" : "shared gate";
    for (const Json& gate : list_at(json, "gates")) {
        if (gate.find("objects")) {
            level.picks.gates.push_back(read_gate_pick(gate, level.units));
        } else {
            const std::string name = fmt::format("{} {}", unnamed, level.scene.gates.size() + 1);
            level.scene.gates.push_back(read_gate(session, gate, name, level.units));
        }
    }
    const std::vector<Json> links = list_at(json, "links");
    const auto ways_back = std::count_if(links.begin(), links.end(), [](const Json& link) {
        const auto both = link.find("both");
        return both && both->boolean();
    });
    require_link_count(links.size() + static_cast<std::size_t>(ways_back), json.place());
    for (const Json& link : links) {
        const LinkEntry& entry = level.picks.links.emplace_back(read_link(link, level.units));
        if (entry.link.from_map && role != FileRole::world)
            link.at("map").fail(R"(only a link in a world file has a "map")", "remove it");
    }
    if (const auto objects = json.find("objects"))
        level.object_file = read_object_file_key(*objects, level.units);
}

void check_keys(const Json& json, FileRole role) {
    if (const auto schema = json.find("schema"); schema && schema->number() != 1)
        schema->fail("this level file is for a later walkbake", "upgrade walkbake");
    for (const char* key : {"layers", "map"}) {
        const auto own = json.find(key);
        if (own && role == FileRole::config) {
            own->fail(
                "a --config file applies to each map, so it has no " + quote(key),
                R"(pass this file as the map, or name an editor's layers in "editor": {"layers": [...]})");
        }
        if (own && role == FileRole::world) {
            own->fail(
                "a world file applies to each of its maps, so it has no " + quote(key),
                R"(list the maps in "maps", and name an editor's layers in "editor": {"layers": [...]})");
        }
    }
    std::vector<std::string_view> keys{"schema", "layers",    "map",       "editor",    "size",
                                       "invert", "solid",     "tolerance", "threshold", "background",
                                       "cell",   "cell_rule", "align",     "movement",  "units",
                                       "bodies", "objects",   "points",    "gates",     "links",
                                       "rules",  "traces",    "end",       "colours",   "colour_tolerance"};
    if (role == FileRole::world) keys.insert(keys.end(), {"maps", "start", "aliases"});
    json.allow_keys(keys);
}

TraceSpec read_trace_entry(Session& session, const Json& entry, PointUnits units) {
    if (!entry.is(Json::Kind::object)) {
        const std::string path = path_in(session, entry);
        return {path, entry.place(),
                lower(path).ends_with(".record.json") ? std::optional(path) : std::nullopt};
    }
    entry.allow_keys({"file", "record", "name", "start", "body", "speed", "slide", "diagonal", "mode",
                      "smooth", "fps", "within"});
    const auto record = entry.find("record");
    TraceSpec trace{.path = "", .place = entry.place(), .written = entry, .units = units};
    if (record) trace.record = path_in(session, *record);
    trace.path = record && !entry.find("file") ? *trace.record : path_in(session, entry.at("file"));
    return trace;
}

void read_map_entry(Session& session, const Json& entry, LevelFile& world) {
    if (!entry.is(Json::Kind::object)) return world.maps.push_back({path_in(session, entry), entry.place()});
    Layer layer = read_layer(session, entry);
    if (layer.op != Layer::Op::solid)
        entry.at("op").fail("a room of one image is a solid layer", "give it a level file with more layers");
    const std::string path = std::get<ImageFile>(layer.source).path;
    if (platform::is_folder(path))
        entry.at("image").fail("this is not an image", "list a folder by its path alone");
    world.maps.push_back({path, layer.place});
    if (!world.rooms.emplace(canonical_path(path), std::move(layer)).second)
        entry.fail("this image is listed twice", "give each room that uses it a level file");
}

LevelFile read_level(Session& session, const Json& json, FileRole role) {
    check_keys(json, role);
    LevelFile level;
    Scene& scene = level.scene;
    level.units = read_units(json, PointUnits::pixels);
    for (const Json& layer : list_at(json, "layers"))
        scene.layers.push_back(read_layer(session, layer));
    if (const auto map = json.find("map")) level.map = Mention{path_in(session, *map), map->place()};
    if (const auto movement = json.find("movement"))
        level.movement = static_cast<Movement>(movement->choice({"pixels", "tiles"}));
    if (const auto editor = json.find("editor")) read_editor(*editor, level);
    if (const auto size = json.find("size")) scene.size = read_map_size(*size);
    if (const auto colours = json.find("colours")) level.legend = read_legend(*colours);
    level.solid = read_solid(json);
    if (const auto invert = json.find("invert")) level.invert = invert->boolean();
    if (const auto cell = json.find("cell")) scene.cell_size = cell->integer(1, limits::map_side);
    if (const auto rule = json.find("cell_rule"))
        scene.cell_rule = parse_cell_rule(rule->string(), rule->place());
    if (const auto align = json.find("align")) scene.align = parse_align(align->string(), align->place());
    for (const Json& body : members_at(json, "bodies"))
        scene.bodies.push_back(read_body(session, body));
    read_picks(session, json, role, level);
    for (const Json& trace : list_at(json, "traces"))
        scene.traces.push_back(read_trace_entry(session, trace, level.units));
    if (const auto rules = json.find("rules")) read_rules(*rules, scene.rules, level.units);
    if (const auto end = json.find("end")) {
        scene.end = read_places(*end, level.units);
        if (scene.end.empty()) end->fail(R"("end" is an empty list)", "name a place, or leave the key out");
    }
    if (role == FileRole::world) {
        for (const Json& map : json.at("maps").one_or_many())
            read_map_entry(session, map, level);
        if (level.maps.empty()) json.at("maps").fail("this world has no maps", "name a file or a folder");
        if (const auto start = json.find("start")) level.start = read_places(*start, level.units);
        for (const Json& alias : members_at(json, "aliases"))
            level.aliases.emplace(alias.key(), Mention{alias.string(), alias.place()});
    }
    return level;
}

template <class T>
void append(std::vector<T>& items, const std::vector<T>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

}  // namespace

LevelFile read_level_file(Session& session, const InputFile& file) {
    return read_level(session, Json::parse(read_text(file)), FileRole::level);
}

LevelFile read_world_file(Session& session, const InputFile& file) {
    return read_level(session, Json::parse(read_text(file)), FileRole::world);
}

LevelFile read_config(Session& session, const ImportOptions& options) {
    if (!options.config) return {};
    const Json json = Json::parse(session.read_text(*options.config));
    if (!json.find("maps")) return read_level(session, json, FileRole::config);
    // Its links, rules and picks speak of maps that this run may not have.
    LevelFile world = read_level(session, json, FileRole::world);
    world.picks.links.clear();
    world.scene.rules.clear();
    world.scene.end.clear();
    for (PointPick& point : world.picks.points)
        point.objects.optional = true;
    for (GatePick& gate : world.picks.gates)
        gate.objects.optional = true;
    if (world.object_file) world.object_file->optional = true;
    world.is_for_more_maps = true;
    return world;
}

bool chooses_walls(const EditorChoice& choice) {
    return !choice.layers.empty() || !choice.where.empty() || !choice.values.empty();
}

EditorChoice over(EditorChoice choice, const EditorChoice& fallback) {
    if (choice.layers.empty()) choice.layers = fallback.layers;
    if (choice.where.empty()) choice.where = fallback.where;
    if (choice.values.empty()) choice.values = fallback.values;
    if (!choice.tiles) choice.tiles = fallback.tiles;
    if (!choice.empty_is_solid) choice.empty_is_solid = fallback.empty_is_solid;
    if (!choice.collision_mask) choice.collision_mask = fallback.collision_mask;
    // Together these say which part of a project is meant.
    if (!choice.level && !choice.world) {
        choice.level = fallback.level;
        choice.world = fallback.world;
    }
    return choice;
}

void put_under(LevelFile& level, const LevelFile& defaults) {
    if (!level.legend && !level.solid.mode) level.legend = defaults.legend;
    level.solid = level.solid.over(defaults.solid);
    if (!level.terrain && !chooses_walls(level.editor)) level.terrain = defaults.terrain;
    level.editor = over(level.editor, defaults.editor);
    if (!level.movement) level.movement = defaults.movement;
    if (!level.rotate_objects) level.rotate_objects = defaults.rotate_objects;
    if (!level.object_file) level.object_file = defaults.object_file;
    append(level.picks.links, defaults.picks.links);
    append(level.picks.points, defaults.picks.points);
    append(level.picks.gates, defaults.picks.gates);
    if (!level.picks.named_objects) level.picks.named_objects = defaults.picks.named_objects;

    Scene& scene = level.scene;
    if (!level.invert) level.invert = defaults.invert;
    if (!scene.size) scene.size = defaults.scene.size;
    if (!scene.cell_size) scene.cell_size = defaults.scene.cell_size;
    if (!scene.cell_rule) scene.cell_rule = defaults.scene.cell_rule;
    if (!scene.align) scene.align = defaults.scene.align;
    add_unless_named(scene.bodies, defaults.scene.bodies);
    add_unless_named(scene.gates, defaults.scene.gates);
    if (scene.end.empty()) scene.end = defaults.scene.end;
    append(scene.traces, defaults.scene.traces);
    scene.rules.insert(scene.rules.begin(), defaults.scene.rules.begin(), defaults.scene.rules.end());
}

}  // namespace walkbake
