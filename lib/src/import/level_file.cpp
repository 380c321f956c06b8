#include "importers.hpp"
#include "level_rules.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <unordered_set>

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

GateSpec read_gate(const Json& value, std::size_t number) {
    value.allow_keys(
        {"name", "image", "rect", "opened_by", "offset", "scale", "solid", "tolerance", "threshold"});
    const auto name = value.find("name");
    const auto rect = value.find("rect");
    if (rect.has_value() == value.find("image").has_value())
        value.fail("a gate is either an image or a rectangle", R"(give it "image" or "rect")");
    GateSpec gate{name ? name->string() : "gate " + std::to_string(number), Rect{}, {}, value.place()};
    if (rect) {
        value.allow_keys({"name", "rect", "opened_by"});
        gate.area = rect->rect();
    } else {
        gate.area = read_placed_image(value);
    }
    for (const Json& key : value.at("opened_by").one_or_many())
        gate.opened_by.push_back(key.string());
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

/// `choice` for what each image of the scene leaves unsaid.
void apply_solid_defaults(const SolidChoice& choice, Scene& scene) {
    for (ImageFile* image : image_files(scene))
        image->solid = image->solid.over(choice);
}

Scene read_level(const Json& level) {
    if (const auto schema = level.find("schema"); schema && schema->number() != 1)
        schema->fail("this level file is for a later walkbake", "upgrade walkbake");
    level.allow_keys({"schema", "layers", "size", "invert", "solid", "tolerance", "threshold", "cell",
                      "cell_rule", "align", "bodies", "points", "gates", "rules", "traces"});
    Scene scene;
    for (const Json& layer : list_at(level, "layers"))
        scene.layers.push_back(read_layer(layer));
    if (const auto size = level.find("size")) {
        const Point sides = size->point();
        require_map_size(sides.x, sides.y, size->place());
        scene.size = {sides.x, sides.y};
    }
    if (const auto invert = level.find("invert")) scene.invert = invert->boolean();
    if (const auto cell = level.find("cell")) scene.cell_size = cell->integer(1, limits::map_side);
    if (const auto rule = level.find("cell_rule"))
        scene.cell_rule = parse_cell_rule(rule->string(), rule->place());
    if (const auto align = level.find("align")) scene.align = parse_align(align->string(), align->place());
    for (const Json& body : members_at(level, "bodies"))
        scene.bodies.push_back(read_body(body));
    for (const Json& point : members_at(level, "points"))
        scene.points.push_back({std::string(point.key()), point.point()});
    for (const Json& gate : list_at(level, "gates"))
        scene.gates.push_back(read_gate(gate, scene.gates.size() + 1));
    for (const Json& trace : list_at(level, "traces"))
        scene.traces.push_back({path_in(trace), trace.place()});
    if (const auto rules = level.find("rules")) read_rules(*rules, scene.rules);
    apply_solid_defaults(read_solid(level), scene);
    return scene;
}

template <class Named>
void add_unless_named(std::vector<Named>& items, const std::vector<Named>& defaults) {
    std::unordered_set<std::string> taken;
    for (const Named& item : items)
        taken.insert(item.name);
    for (const Named& item : defaults)
        if (!taken.contains(item.name)) items.push_back(item);
}

}  // namespace

Scene import_level_file(const ImportJob& job) {
    const Json level = Json::parse(read_text(job.file));
    Scene scene = read_level(level);
    if (scene.layers.empty() && !scene.size)
        level.fail("the level has no layers",
                   R"(add "layers": [{"image": "walls.png"}], or pass this file as --config)");
    return scene;
}

void apply_config(const Json& config, Scene& scene) {
    Scene defaults = read_level(config);
    if (const auto layers = config.find("layers"))
        layers->fail("a --config file applies to each map, so it has no layers",
                     "remove them, or pass this file as the map");
    apply_solid_defaults(read_solid(config), scene);
    scene.invert = scene.invert || defaults.invert;
    if (!scene.size) scene.size = defaults.size;
    if (!scene.cell_size) scene.cell_size = defaults.cell_size;
    if (!scene.cell_rule) scene.cell_rule = defaults.cell_rule;
    if (!scene.align) scene.align = defaults.align;
    add_unless_named(scene.bodies, defaults.bodies);
    add_unless_named(scene.points, defaults.points);
    add_unless_named(scene.gates, defaults.gates);
    scene.traces.insert(scene.traces.end(), defaults.traces.begin(), defaults.traces.end());
    scene.rules.insert(scene.rules.begin(), defaults.rules.begin(), defaults.rules.end());
}

}  // namespace walkbake
