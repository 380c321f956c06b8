#include "targets.hpp"

#include <walkbake/check/check.hpp>
#include <walkbake/level/level.hpp>
#include <walkbake/replay/record.hpp>

#include <array>
#include <filesystem>
#include <fstream>

namespace walkbake::fuzz {
namespace {

/// Loads the maps in a file, as a command would.
void load(const std::string& name, const LoadOptions& options) {
    constexpr std::int64_t quick_pixels = 1 << 17;
    Session session;
    for (const MapSource& source : list_maps(session, {&name, 1}, options.import)) {
        const Level level(session, source, options);
        if (level.tiling() == nullptr) require(level.mask().size() == level.size());
        (void)level.gates();
        if (level.size().area() <= quick_pixels) (void)level.grid(level.default_body());
    }
}

void load(Bytes bytes, const std::string& name, const LoadOptions& options) {
    if (save_as(name, bytes)) load(name, options);
}

/// The input's length picks among the choices, so that every one gets its share.
LoadOptions editor_options(Bytes bytes, std::vector<std::string> where) {
    LoadOptions options;
    options.import.editor.tiles = static_cast<TileCover>(bytes.size() % 3);
    options.import.editor.world = bytes.size() % 2 == 0;
    options.import.with_art = bytes.size() % 5 == 0;
    if (bytes.size() % 7 != 0) options.import.editor.where = std::move(where);
    return options;
}

Scene small_scene() {
    Mask mask{Bitmap({96, 64})};
    fill(mask.solid, {40, 0, 6, 30});
    fill(mask.solid, {60, 40, 20, 6});
    Scene scene;
    scene.layers.push_back({std::make_shared<const Mask>(std::move(mask))});
    scene.cell_size = 8;
    scene.bodies = {{"hero", "6x8"}, {"ogre", "ellipse:14x10"}};
    scene.points = {{"spawn", {10, 10}}, {"key", {70, 12}}, {"exit", {86, 56}}};
    return scene;
}

}  // namespace

bool save_as(const std::string& name, Bytes bytes) {
    if (text_of(bytes).find("/dev") != std::string_view::npos) return false;
    std::ofstream(name, std::ios::binary) << text_of(bytes);
    return true;
}

void level(Bytes bytes) {
    load(bytes, "input.level.json", {});
}

void tiled(Bytes bytes) {
    if (bytes.size() % 4 == 1) return load(bytes, "input.tmx", {.import = {.config = "terrain.config.json"}});
    load(bytes, "input.tmx",
         editor_options(bytes, {"collides=true",       "name=csv",          "name=xml",
                                "name=base64",         "name=zlib",         "name=gzip",
                                "name=zstd",           "name=keyed",        "name=tall",
                                "name=collection",     "name=animated",     "name=keyed image",
                                "name=repeated image", "name=tile objects", "name=outer",
                                "name=walls",          "name=box",          "name=ellipse",
                                "name=polygon",        "name=polyline"}));
}

void tiled_world(Bytes bytes) {
    load(bytes, "input.world", editor_options(bytes, {"name=box"}));
}

void tiled_project(Bytes bytes) {
    if (save_as("input.tiled-project", bytes)) load("shapes.tmx", editor_options(bytes, {"collides=true"}));
}

void rpgmaker(Bytes bytes) {
    // A line of `#` parts the map from the project's other files.
    constexpr std::array names{"Map001.json", "CommonEvents.json", "Troops.json",
                               "Items.json",  "Enemies.json",      "../js/plugins.js"};
    std::filesystem::create_directories("game/data");
    std::filesystem::create_directories("game/js");
    std::string_view rest = text_of(bytes);
    for (const char* name : names) {
        const std::string_view part = rest.substr(0, rest.find("\n#\n"));
        rest.remove_prefix(std::min(part.size() + 3, rest.size()));
        std::ofstream(std::string("game/data/") + name, std::ios::binary) << (part.empty() ? "[]" : part);
    }
    std::ofstream("game/data/Tilesets.json")
        << R"([null, {"flags": [16, 1536, 15, 129, 2063]}, {"flags": [null]}])";
    std::ofstream("game/data/System.json") << R"({"startMapId": 1, "partyMembers": [1],
        "boat": {"startMapId": 1, "startX": 1}, "airship": {"startMapId": 1, "startY": 1}})";
    load("game/data/Map001.json", {});
    Session session;
    const World world = load_world(session, std::vector<std::string>{"game"}, {});
    if (world.map(0).lattice.bits().area() <= 1024) (void)check_world(world, {});
}

void godot(Bytes bytes) {
    LoadOptions options;
    options.import.with_art = bytes.size() % 2 == 0;
    if (bytes.size() % 3 == 0) options.import.movement = Movement::tiles;
    load(bytes, "input.tscn", options);
}

void godot_script(Bytes bytes) {
    const std::string name = bytes.size() % 2 == 0 ? "input.gd" : "input.cs";
    std::ofstream("scripted.tscn") << "[gd_scene format=3]\n[ext_resource id=\"1\" path=\"" << name << "\"]\n"
                                   << "[node name=\"A\" type=\"Area2D\"]\nscript = ExtResource(\"1\")\n";
    if (save_as(name, bytes)) load("scripted.tscn", {});
}

void objects(Bytes bytes) {
    const std::string name = text_of(bytes).starts_with('{') ? "input.json" : "input.yaml";
    std::ofstream("objects.level.json") << R"({"layers": ["prop.png"], "points": {"{name}": {"type": "*"}},)"
                                        << R"("objects": {"list": "events", "file": ")" << name << "\"}}";
    if (save_as(name, bytes)) load("objects.level.json", {});
}

void ldtk(Bytes bytes) {
    LoadOptions options = editor_options(bytes, {"value=1", "name=Props", "type=Door"});
    if (bytes.size() % 4 == 0) options.import.config = "vault.config.json";
    load(bytes, "input.ldtk", options);
}

void movingai(Bytes bytes) {
    load(bytes, "input.map", {});
}

void ros(Bytes bytes) {
    load(bytes, "input.yaml", {});
}

void trace(Bytes bytes) {
    Session session;
    Scene scene = small_scene();
    scene.gates = {{"door", Rect{40, 30, 6, 34}, {"key"}},
                   {"trap", Rect{60, 46, 4, 18}, {}, {}, {}, {"spawn"}}};
    scene.links = {
        {.name = "pit", .from = Area(Rect{20, 30, 6, 6}), .to = {"key"}, .trigger = Trigger::touch}};
    const World world(session, WorldSource::of(std::move(scene)), {});
    const Text text = decode_text("input.trace.json", std::string(text_of(bytes)));
    require_utf8(text);
    if (text.content.find(R"("tracks")") != std::string::npos) return static_cast<void>(parse_record(text));
    const Trace parsed = parse_trace(world, text, {.start = "spawn", .fps = 60});
    const Replay run = replay(world, parsed);
    for (std::size_t i = 0; i < run.actors.size(); ++i) {
        require(world.level(0)->free_space(*parsed.actors[i].body).allows(run.actors[i].end));
    }
}

}  // namespace walkbake::fuzz
