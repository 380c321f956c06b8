#include "importing.hpp"

#include <walkbake/import/art.hpp>
#include <walkbake/import/survey.hpp>
#include <walkbake/io/base64.hpp>

#include <fmt/format.h>

namespace walkbake::test {
namespace {

struct GodotFolder : Folder {
    GodotFolder() { write("project.godot", "config_version=5\n"); }

    std::string scene(const std::string& name, const std::string& text) const {
        return write(name + ".tscn", fmt::format("[gd_scene format=3 uid=\"uid://{}\"]\n{}", name, text));
    }
};

const std::string godot_root = "[node name=\"Root\" type=\"Node2D\"]\n";

/// A body with one shape, which is the sub-resource `s`.
std::string godot_body(const std::string& name, const std::string& properties,
                       const char* type = "StaticBody2D") {
    return fmt::format(
        "[node name=\"{0}\" type=\"{2}\" parent=\".\"]\n{1}\n"
        "[node name=\"Shape\" type=\"CollisionShape2D\" parent=\"{0}\"]\nshape = SubResource(\"s\")\n",
        name, properties, type);
}

std::string godot_shape(const std::string& type, const std::string& properties = "") {
    return fmt::format("[sub_resource type=\"{}Shape2D\" id=\"s\"]\n{}\n", type, properties);
}

std::string godot_import(const std::string& path, const std::string& more = "") {
    return fmt::format("[ext_resource type=\"Resource\" path=\"{}\" {} id=\"1\"]\n", path, more);
}

/// The box round the walls, in the scene's coordinates.
Rect walls_of(const Imported& map) {
    return bounds(map.solid).value_or(Rect{}).moved(map.scene.origin);
}

/// Tile 0:0 has the left half of its cell as a shape, and tile 1:0 has `deep` set. Each cell is x, y, tile
/// and flips.
std::string godot_tiles(const std::string& settings, std::initializer_list<std::array<int, 4>> cells) {
    std::string bytes(2, '\0');
    for (const auto& [x, y, tile, flips] : cells)
        for (const int word : {x, y, 0, tile, 0, flips << 12})
            bytes += {static_cast<char>(word), static_cast<char>(word >> 8)};
    return fmt::format(R"x([sub_resource type="TileSetAtlasSource" id="a"]
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 0, -8, 0, 8, -8, 8)
1:0/0 = 0
1:0/0/custom_data_0 = true
2:0/0 = 0
[sub_resource type="TileSet" id="t"]
{}
physics_layer_0/collision_layer = 1
custom_data_layer_0/name = "deep"
custom_data_layer_0/type = 1
sources/0 = SubResource("a")
{}[node name="Tiles" type="TileMapLayer" parent="."]
tile_map_data = PackedByteArray("{}")
tile_set = SubResource("t")
)x",
                       settings, godot_root, to_base64(bytes));
}

/// The values of a field of the last node.
std::string field_of(const std::string& scene, const std::string& name) {
    Session session;
    const MapSurvey survey = survey_map(session, list_maps(session, {&scene, 1}, {}).front());
    std::string values;
    for (const Property& field : survey.objects.back().traits.properties)
        if (field.name == name) values += field.value + ";";
    return values;
}

}  // namespace

TEST_CASE("a Godot shape lies where its nodes put it") {
    const GodotFolder project;
    const auto box_of = [&](const std::string& shape, const std::string& properties) {
        return walls_of(Imported(project.scene("a", shape + godot_root + godot_body("Wall", properties))));
    };
    const std::string plank = godot_shape("Rectangle", "size = Vector2(30, 10)");
    CHECK(box_of(plank, "position = Vector2(100, -50)") == Rect{85, -55, 30, 10});
    CHECK(box_of(plank, "rotation = 1.5708\nscale = Vector2(2, 1)") == Rect{-5, -30, 10, 60});
    CHECK(box_of(godot_shape("Circle"), "scale = Vector2(2, 1)") == Rect{-20, -10, 40, 20});
    CHECK(box_of(godot_shape("Capsule", "radius = 20.0"), "") == Rect{-20, -20, 40, 40});
    CHECK(box_of(plank, "process_mode = 4").empty());
    CHECK(box_of(plank, "collision_layer = 2").empty());

    const std::string lines =
        godot_shape("ConcavePolygon", "segments = PackedVector2Array(0, 0, 9, 0, 0, 20, 9, 20)");
    CHECK(count_set(Imported(project.scene("a", lines + godot_root + godot_body("Wall", ""))).solid) == 20);
}

TEST_CASE("a Godot scene goes by its player's mask and shape") {
    const GodotFolder project;
    const std::string scene =
        project.scene("a", godot_shape("Capsule", "height = 42.0") + godot_root +
                               godot_body("Low", "position = Vector2(100, 0)") +
                               godot_body("High", "position = Vector2(200, 0)\ncollision_layer = 4") +
                               godot_body("Player", "collision_mask = 6", "CharacterBody2D") +
                               "position = Vector2(0, -5)\nrotation = -1.5708\n");
    const Imported map(scene);
    CHECK(walls_of(map) == Rect{190, -21, 20, 42});
    CHECK(map.scene.bodies.at(0).spec == "capsule:42x20@21,15");
    CHECK(walls_of(Imported(scene, choosing({.collision_mask = 1}))) == Rect{90, -21, 20, 42});
    CHECK(Imported(scene, choosing({.collision_mask = 8})).messages == Containing{"--collision-mask 5"});
}

TEST_CASE("Godot instances are overridden, inherited, and found by uid first") {
    const GodotFolder project;
    project.scene("rock",
                  godot_shape("Rectangle") + godot_root + godot_body("Wall", "position = Vector2(10, 0)"));
    project.scene("heir", godot_import("res://moved.tscn", "uid=\"uid://rock\"") +
                              "[node name=\"Heir\" instance=ExtResource(\"1\")]\nposition = Vector2(7, 7)\n"
                              "[node name=\"Shape\" parent=\"Wall\"]\nscale = Vector2(2, 1)\n");
    const std::string scene = project.scene(
        "a", godot_import("heir.tscn") + godot_root +
                 "[node name=\"A\" parent=\".\" instance=ExtResource(\"1\")]\nposition = Vector2(100, 0)\n"
                 "[node name=\"Wall\" parent=\"A\"]\nposition = Vector2(0, 50)\n[node name=\"Gone\" "
                 "parent=\"A\"]\n");
    CHECK(walls_of(Imported(scene)) == Rect{80, 40, 40, 20});
}

TEST_CASE("Godot tiles block by their shapes, flipped and laid out as their set says") {
    const GodotFolder project;
    const auto box_of = [&](const std::string& settings, std::array<int, 4> cell) {
        return walls_of(Imported(project.scene("a", godot_tiles(settings, {cell}))));
    };
    CHECK(box_of("", {-2, 1, 0, 0}) == Rect{-32, 16, 8, 16});
    CHECK(box_of("", {0, 0, 0, 1}) == Rect{8, 0, 8, 16});
    CHECK(box_of("", {0, 0, 0, 6}) == Rect{0, 8, 16, 8});
    CHECK(box_of("tile_shape = 1\ntile_layout = 5\ntile_size = Vector2i(32, 16)", {2, 1, 0, 0}) ==
          Rect{24, 24, 8, 16});
    CHECK(box_of("tile_shape = 3\ntile_offset_axis = 1", {1, 0, 0, 0}) == Rect{12, 8, 8, 16});
}

TEST_CASE("a Godot grid game has its walls in custom data") {
    const GodotFolder project;
    const std::string settings =
        GENERATE("", "tile_shape = 1\ntile_layout = 5\ntile_size = Vector2i(32, 16)");
    project.scene(
        "a", godot_tiles(settings, {{0, 0, 2, 0}, {1, 0, 2, 0}, {2, 0, 1, 0}, {1, 1, 2, 0}, {1, 2, 2, 0}}));
    const Imported map(project.write("a.level.json", R"({"map": "a.tscn", "movement": "tiles",
        "editor": {"empty": "solid", "terrain": [{"match": {"fields": {"deep": true}}, "is": "solid"}]}})"));
    Bitmap open = map.solid;
    invert(open);
    const Rect ground = bounds(open).value();
    CHECK(ground.moved(map.scene.origin) == Rect{0, 0, 32, 48});
    CHECK(cropped(open, ground) == with_rects({32, 48}, {{0, 0, 32, 16}, {16, 16, 16, 32}}));
    CHECK(Imported(project.scene("b", godot_tiles("", {{0, 0, 1, 0}}))).messages ==
          Containing{"if custom data marks the walls"});
}

TEST_CASE("a Godot node has the defaults of its script and its bases") {
    const GodotFolder project;
    project.write(
        "base.gd",
        "@tool\nclass_name Way extends Area2D\n@export var spawn: String = \"Gate\":\n\tset(v): pass\n"
        "@export var size := 2 # Tiles\n");
    project.write("door.gd",
                  "extends Way\nenum Side { UP, DOWN = 4, LEFT }\n@export_group(\"x\")\nvar hidden = 3\n"
                  "@export var side: Side = Side.LEFT\n@export_file(\"*.tscn\") var next = \"uid://a\"\n"
                  "@export var at := Vector2(3, -4.5)\n@export var sum := 1 + 2\n");
    project.write("Door.cs",
                  "public partial class Door : Area2D {\n  // [Export] int Old = 1;\n"
                  "  [Export(PropertyHint.File, \"*.tscn\")] public string Next { get; set; } = \"x\";\n"
                  "  [Export] private float _speed = 1.5f;\n}");
    const auto with = [&](const char* script) {
        return project.scene("a", godot_import(script) + godot_root +
                                      "[node name=\"D\" type=\"Area2D\" parent=\".\" "
                                      "groups=[\"ways\"]]\nscript = ExtResource(\"1\")\nsize = 5\n");
    };
    const std::string scene = with("door.gd");
    for (const auto& [field, values] : {std::pair{"spawn", "Gate;"},
                                        {"size", "5;"},
                                        {"side", "5;"},
                                        {"next", "res://a.tscn;"},
                                        {"at", "3,-4.5;"},
                                        {"sum", ";"},
                                        {"hidden", ""},
                                        {"group", "ways;"}})
        CHECK(field_of(scene, field) == values);
    with("Door.cs");
    CHECK(field_of(scene, "Next") + field_of(scene, "_speed") + field_of(scene, "Old") == "x;1.5;");
}

TEST_CASE("a Godot wall names the script or the animation that takes it away") {
    const GodotFolder project;
    const std::string wall =
        godot_shape("Circle") + godot_root + "script = ExtResource(\"1\")\n" + godot_body("Wall", "");
    const auto remover = [&](const std::string& code) {
        project.write("s.gd",
                      "extends Node2D\n@onready var bars := $Wall/Shape\nfunc f(open):\n\t" + code + "\n");
        return field_of(project.scene("a", godot_import("s.gd") + wall), "removed_by");
    };
    for (const char* code : {"bars.disabled = open", "$Wall/Shape.set_deferred(\"disabled\", true)",
                             "get_node(\"Wall/Shape\").queue_free()"})
        CHECK(remover(code) == "res://s.gd;");
    for (const char* code : {"bars.disabled = false", "if bars.disabled == open: pass", "# bars.queue_free()",
                             "open.queue_free()", "queue_free()"})
        CHECK(remover(code).empty());

    const std::string animated = R"([sub_resource type="Animation" id="open"]
tracks/0/path = NodePath("Wall/Shape:disabled")
tracks/0/keys = {"values": [false, true]}
[sub_resource type="AnimationLibrary" id="all"]
_data = {&"open": SubResource("open")}
)" + godot_shape("Circle") + godot_root +
                                 R"([node name="Anim" type="AnimationPlayer" parent="."]
libraries = {&"": SubResource("all")}
)" + godot_body("Wall", "");
    CHECK(field_of(project.scene("a", animated), "removed_by") == "res://a.tscn;");
}

TEST_CASE("a Godot scene's art is its tiles and sprites") {
    const Imported map(source_path("samples/godot/rooms/cellar.tscn"), {.with_art = true});
    const Art& art = *map.scene.art;
    const ArtRun& key = art.runs().back();
    CHECK(art.pieces()[key.piece].part == Rect{64, 64, 32, 32});
    CHECK(art.pieces()[key.piece].place.whole_shift().value() + key.at + map.scene.origin == Point{64, 32});
    const ArtRun& floor = art.runs().front();
    CHECK(art.pieces()[floor.piece].part == Rect{160, 0, 32, 32});
    CHECK(art.pieces()[floor.piece].place.whole_shift().value() + floor.at + map.scene.origin == Point{0, 0});
}

TEST_CASE("what cannot be read of a Godot scene is refused with its remedy") {
    const GodotFolder project;
    const std::string instance = "[node name=\"A\" parent=\".\" instance=ExtResource(\"1\")]\n";
    const auto error_in = [&](const std::string& text) { return import_error(project.scene("a", text)); };
    CHECK(import_error(project.write("old.tscn", "[gd_scene format=2]\n")) ==
          Containing{"Godot 3's; only Godot 4 is read"});
    CHECK(import_error(project.write("b.scn", "RSRC")) == Containing{"binary Godot scene"});
    CHECK(error_in(godot_import("b.scn") + godot_root + instance) ==
          Containing{"a.tscn:4: \"res://b.scn\" is a binary"});
    CHECK(error_in(godot_import("b.scn") + godot_root) == "no error");
    CHECK(error_in(godot_import("lost.tscn") + godot_root + instance) ==
          Containing{"there is no file \"res://lost.tscn\""});
    CHECK(error_in(godot_root + "<<<<<<< HEAD\nz_index = 1\n") == Containing{"finish the merge"});
    CHECK(error_in(godot_root + "a = \"open\n") == Containing{"a.tscn:3: this string does not end"});
    CHECK(error_in(godot_root + "a = " + std::string(200, '[')) == Containing{"nest more than 128"});

    project.scene("c", godot_import("a.tscn") + godot_root + instance);
    CHECK(error_in(godot_import("c.tscn") + godot_root + instance) ==
          Containing{"\"res://a.tscn\" instances itself"});
    for (int depth = 0; depth < 70; ++depth)
        project.scene(fmt::format("d{}", depth),
                      godot_import(fmt::format("d{}.tscn", depth + 1)) + godot_root + instance);
    CHECK(import_error(project / "d0.tscn") == Containing{"nest more than 64 deep"});

    std::string overrides = godot_root;
    for (int i = 0; i < 1000; ++i)
        overrides += "[node name=\"Gone\" parent=\".\"]\n";
    project.scene("many", overrides);
    std::string copies = godot_import("many.tscn") + godot_root;
    for (int i = 0; i < 600; ++i)
        copies += instance;
    CHECK(error_in(copies) == Containing{"more than 500000 nodes"});

    project.write("project.godot", "config_version=4\n");
    CHECK(error_in(godot_root) == Containing{"this is a Godot 3 project"});
}

}  // namespace walkbake::test
