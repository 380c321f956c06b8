#include "level_file.hpp"

#include "level_rules.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

namespace walkbake {
namespace {

std::string path_in(const Json& value) {
    return path_beside(value.file(), value.string());
}

SolidChoice read_solid(const Json& object) {
    SolidChoice choice;
    if (const auto solid = object.find("solid")) parse_solid(solid->string(), solid->place(), choice);
    if (const auto tolerance = object.find("tolerance")) choice.tolerance = tolerance->integer(0, 255);
    if (const auto threshold = object.find("threshold")) choice.threshold = threshold->integer(0, 256);
    return choice;
}

/// The keys that a layer and a gate share.
Layer read_placed_image(const Json& object) {
    const Json image = object.at("image");
    Layer layer{ImageFile{path_in(image), read_solid(object)}};
    layer.place = image.place();
    if (const auto offset = object.find("offset")) layer.offset = offset->point();
    if (const auto scale = object.find("scale")) layer.scale = scale->integer(1, limits::map_side);
    return layer;
}

Layer read_layer(const Json& value) {
    if (value.is(Json::Kind::string)) return {.source = ImageFile{path_in(value)}, .place = value.place()};
    value.allow_keys({"image", "op", "cost", "offset", "scale", "solid", "tolerance", "threshold"});
    Layer layer = read_placed_image(value);
    const auto cost = value.find("cost");
    if (const auto op = value.find("op")) {
        layer.op = static_cast<Layer::Op>(op->choice({"solid", "carve", "cost", "art"}));
    }
    if (layer.op == Layer::Op::cost) {
        layer.cost = value.at("cost").number(limits::min_cost, limits::max_cost);
    } else if (cost) {
        cost->fail("only a cost layer has a cost", R"(add "op": "cost", or remove this key)");
    }
    return layer;
}

BodySpec read_body(const Json& value) {
    BodySpec body{std::string(value.key()), "", value.place()};
    if (value.is(Json::Kind::object)) {
        value.allow_keys({"image", "tolerance"});
        body.spec = path_in(value.at("image"));
        body.tolerance = read_solid(value).tolerance;
    } else {
        body.spec = parse_shape(value.string(), body.place) ? value.string() : path_in(value);
    }
    return body;
}

GateSpec read_gate(const Json& value, const std::string& default_name) {
    value.allow_keys(
        {"name", "image", "rect", "opened_by", "offset", "scale", "solid", "tolerance", "threshold"});
    const auto name = value.find("name");
    const auto rect = value.find("rect");
    if (rect.has_value() == value.find("image").has_value())
        value.fail("a gate is either an image or a rectangle", R"(give it "image" or "rect")");
    GateSpec gate{name ? name->string() : default_name, Rect{}, {}, value.place()};
    if (rect) {
        value.allow_keys({"name", "rect", "opened_by"});
        gate.area = rect->rect();
    } else {
        gate.area = read_placed_image(value);
    }
    for (const Json& key : value.at("opened_by").one_or_many())
        gate.opened_by.push_back(key.string());
    if (gate.opened_by.empty())
        value.at("opened_by")
            .fail("nothing opens this gate", "name a point, or make it a layer if it never opens");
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
    editor.allow_keys({"layers", "where", "values", "tiles", "level", "world", "named_objects"});
    EditorChoice& choice = level.editor;
    for (const Json& name : list_at(editor, "layers"))
        choice.layers.push_back(name.string());
    if (const auto where = editor.find("where")) choice.where = read_conditions(*where);
    for (const Json& value : list_at(editor, "values"))
        choice.values.push_back(value.integer(0, INT32_MAX));
    if (const auto tiles = editor.find("tiles"))
        choice.tiles = static_cast<TileCover>(tiles->choice({"alpha", "full", "shapes"}));
    if (const auto name = editor.find("level")) choice.level = name->string();
    if (const auto world = editor.find("world")) choice.world = world->boolean();
    if (const auto named = editor.find("named_objects")) level.picks.named_objects = named->boolean();
}

void read_points_and_gates(const Json& json, const std::string& gate_prefix, LevelFile& level) {
    for (const Json& point : members_at(json, "points")) {
        if (point.is(Json::Kind::object) && !point.find("x")) {
            level.picks.points.push_back(read_point_pick(point));
        } else {
            level.scene.points.push_back({std::string(point.key()), point.point()});
        }
    }
    for (const Json& gate : list_at(json, "gates")) {
        if (gate.find("objects")) {
            level.picks.gates.push_back(read_gate_pick(gate));
        } else {
            level.scene.gates.push_back(
                read_gate(gate, gate_prefix + std::to_string(level.scene.gates.size() + 1)));
        }
    }
}

/// A gate without a name gets `gate_prefix` and its number. A config's prefix differs from a level's, because
/// gates of one name override each other.
LevelFile read_level(const Json& json, const std::string& gate_prefix) {
    if (const auto schema = json.find("schema"); schema && schema->number() != 1)
        schema->fail("this level file is for a later walkbake", "upgrade walkbake");
    json.allow_keys({"schema", "layers", "map", "editor", "size", "invert", "solid", "tolerance", "threshold",
                     "cell", "cell_rule", "align", "bodies", "points", "gates", "rules", "traces"});
    LevelFile level;
    Scene& scene = level.scene;
    for (const Json& layer : list_at(json, "layers"))
        scene.layers.push_back(read_layer(layer));
    if (const auto map = json.find("map")) {
        level.map = path_in(*map);
        level.map_place = map->place();
    }
    if (const auto editor = json.find("editor")) read_editor(*editor, level);
    if (const auto size = json.find("size")) {
        const Point sides = size->point();
        require_map_size(sides.x, sides.y, size->place());
        scene.size = {sides.x, sides.y};
    }
    level.solid = read_solid(json);
    if (const auto invert = json.find("invert")) level.invert = invert->boolean();
    if (const auto cell = json.find("cell")) scene.cell_size = cell->integer(1, limits::map_side);
    if (const auto rule = json.find("cell_rule"))
        scene.cell_rule = parse_cell_rule(rule->string(), rule->place());
    if (const auto align = json.find("align")) scene.align = parse_align(align->string(), align->place());
    for (const Json& body : members_at(json, "bodies"))
        scene.bodies.push_back(read_body(body));
    read_points_and_gates(json, gate_prefix, level);
    for (const Json& trace : list_at(json, "traces"))
        scene.traces.push_back({path_in(trace), trace.place()});
    if (const auto rules = json.find("rules")) read_rules(*rules, scene.rules);
    return level;
}

template <class T>
void append(std::vector<T>& items, const std::vector<T>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

}  // namespace

LevelFile read_level_file(const InputFile& file) {
    return read_level(Json::parse(read_text(file)), "gate ");
}

LevelFile read_config(Session& session, const ImportOptions& options) {
    if (!options.config) return {};
    const Json config = Json::parse(session.read_text(*options.config));
    for (const char* key : {"layers", "map"}) {
        if (const auto own = config.find(key))
            own->fail(
                "a --config file applies to each map, so it has no " + quote(key),
                R"(pass this file as the map, or name an editor's layers in "editor": {"layers": [...]})");
    }
    return read_level(config, "shared gate ");
}

EditorChoice over(EditorChoice choice, const EditorChoice& fallback) {
    if (choice.layers.empty()) choice.layers = fallback.layers;
    if (choice.where.empty()) choice.where = fallback.where;
    if (choice.values.empty()) choice.values = fallback.values;
    if (!choice.tiles) choice.tiles = fallback.tiles;
    // Together these say which part of a project is meant.
    if (!choice.level && !choice.world) {
        choice.level = fallback.level;
        choice.world = fallback.world;
    }
    return choice;
}

void put_under(LevelFile& level, const LevelFile& defaults) {
    level.solid = level.solid.over(defaults.solid);
    level.editor = over(level.editor, defaults.editor);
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
    append(scene.traces, defaults.scene.traces);
    scene.rules.insert(scene.rules.begin(), defaults.scene.rules.begin(), defaults.scene.rules.end());
}

}  // namespace walkbake
