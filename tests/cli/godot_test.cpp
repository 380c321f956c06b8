// The Godot sample, broken in one way at a time.
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

#include <walkbake/io/path.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::test {
namespace {

struct ThreeRooms : Folder {
    ThreeRooms() {
        for (const std::string folder : {"", "rooms/", "things/"})
            for (const char* ending : {".tscn", ".gd", ".tres", ".godot", ".json"})
                for (const std::string& file : files_in(source_path("samples/godot/" + folder), ending))
                    write("game/" + folder + file_name(file), read_file(file));
    }

    /// Returns the line on which `to` starts.
    int change(const std::string& file, const std::string& from, const std::string& to) const {
        std::string text = read("game/" + file);
        REQUIRE(text == Containing{from});
        const std::string before = text.substr(0, text.find(from));
        write("game/" + file, text.replace(before.size(), from.size(), to));
        return 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
    }

    void append(const std::string& file, const std::string& text) const {
        write("game/" + file, read("game/" + file) + text);
    }

    /// A wall that is 32 pixels square.
    void add_wall(const std::string& room, const std::string& name, Point at, int layer = 2) const {
        append("rooms/" + room + ".tscn", fmt::format(R"(
[node name="{0}" type="StaticBody2D" parent="."]
position = Vector2({1}, {2})
collision_layer = {3}
[node name="Shape" type="CollisionPolygon2D" parent="{0}"]
polygon = PackedVector2Array(-16, -16, 16, -16, 16, 16, -16, 16)
)",
                                                      name, at.x, at.y, layer));
    }

    Json init() const {
        const Outcome outcome = run(*this, {"init", "game", "-o", "game/godot.world.json", "--force"});
        CAPTURE(outcome.err);
        REQUIRE(outcome.status == 0);
        return outcome.json();
    }

    /// Each as `FILE:LINE: MESSAGE`.
    std::string errors() const {
        const Outcome check = run(*this, {"check", "game"});
        CAPTURE(check.err, read("game/godot.world.json"));
        REQUIRE(check.status < 2);
        return check.status == 0 ? "" : check.err;
    }
};

}  // namespace

TEST_CASE("the Godot sample passes, and so does the file that init writes for it") {
    const ThreeRooms game;
    CHECK(run(game, {"check", "game", "--strict"}).status == 0);
    const Json plan = game.init();
    CHECK(plan.at("maps").number() == 3);
    CHECK(plan.at("body").string() == "capsule:20x12");
    CHECK(plan.at("collision_mask").number() == 2);
    CHECK(plan.at("links").items().at(0).at("resolved").number() == 4);
    CHECK(plan.at("links").items().at(0).at("rule").at("to").string() == "{next_scene}:{spawn}");

    game.change("godot.world.json", R"("rules": [)",
                R"("rules": [{"rule": "reachable", "to": "uid://b3roomscellar:Treasure"}, )");
    CHECK(game.errors().empty());
    game.change("godot.world.json", "*/gate.gd", "*/other.gd");
    CHECK(game.errors() == Containing{R"(add the terrain rule {"match": {"id": "Gate"}, "is": "ignored"})"});
}

TEST_CASE("a Godot door that leads nowhere is an error at its line") {
    const ThreeRooms game;
    const auto [from, to, remedy] = GENERATE(table<std::string, std::string, std::string>({
        {"res://rooms/cellar.tscn", "res://rooms/celar.tscn", R"(did you mean "res://rooms/cellar.tscn"?)"},
        {"res://rooms/cellar.tscn", "res://cellar.tscn", R"(did you mean "res://rooms/cellar.tscn"?)"},
        {"res://rooms/cellar.tscn", "uid://lost", "no level has that uid"},
        {"Spawns/FromInn", "Spawns/FromIn", R"(did you mean "Spawns/FromInn"?)"},
        {R"("Spawns/FromInn")", R"(NodePath("FromInn"))", R"(did you mean "Spawns/FromInn"?)"},
    }));
    const int line = game.change("rooms/inn.tscn", from, to);
    const std::string errors = game.errors();
    CHECK(errors == Containing{fmt::format("inn.tscn:{}: error: the link", line)});
    CHECK(errors == Containing{remedy});
    CHECK(errors.find("[contained]") == std::string::npos);
}

TEST_CASE("a Godot door may name a node by its name, a door, or nothing") {
    const ThreeRooms game;
    game.change("rooms/cellar.tscn", "Spawns/FromCellar",
                GENERATE("FromCellar", "ToCellar", "ToVillage", ""));
    CHECK(game.errors().empty());
}

TEST_CASE("a Godot door that cannot sense the player is an error at its line") {
    const ThreeRooms game;
    const auto [file, from, to, why] = GENERATE(table<std::string, std::string, std::string, std::string>({
        {"player", "motion_mode = 1", "collision_layer = 4",
         "mask is 1 and the player's collision_layer is 4"},
        {"door", "script = ", "collision_mask = 0\nscript = ", "its area's collision_mask is 0"},
        {"door", "shape = SubResource(\"sill\")", "", "its area has no shape"},
    }));
    game.change("things/" + file + ".tscn", from, to);
    const int line = game.change("rooms/cellar.tscn", "[node name=\"ToInn\"", "[node name=\"ToInn\"");
    const std::string errors = game.errors();
    CHECK(errors == Containing{fmt::format("cellar.tscn:{}: error: the link \"ToInn\"", line)});
    CHECK(errors == Containing{why});

    game.change("godot.world.json", R"({spawn}")", R"({spawn}", "trigger": "choice")");
    CHECK(game.errors().find("never fires") == std::string::npos);
}

TEST_CASE("a Godot door off the player's layer passes if he senses it, or if a script sets its mask") {
    const ThreeRooms game;
    game.change("things/door.tscn", "script = ", "collision_mask = 0\nscript = ");
    game.append("things/player.tscn", "\n[node name=\"Hand\" type=\"Area2D\" parent=\".\"]\n");
    CHECK(game.errors() == Containing{"never fires"});
    SECTION("he senses it") {
        game.change("things/door.gd", "body_entered", "used");
        CHECK(game.errors().find("never fires") == std::string::npos);
    }
    SECTION("a script sets it") {
        game.append("things/door.gd", "\tset_collision_mask_value(1, true)\n");
        CHECK(game.errors().empty());
    }
}

TEST_CASE("a Godot door must sense a player whom a script adds") {
    const ThreeRooms game;
    game.change("things/player.tscn", "motion_mode = 1", "collision_layer = 4");
    game.change("rooms/cellar.tscn", R"(name="Player" parent="." instance=ExtResource("2"))",
                R"(name="Lamp" type="Node2D" parent=".")");
    game.init();
    CHECK(game.errors() == Containing{R"(to "res://rooms/inn.tscn:Spawns/FromCellar" never fires)"});
}

TEST_CASE("a Godot cutscene that an area calls is taken in that area") {
    const ThreeRooms game;
    game.write("game/things/film.gd", "extends Node2D\n@export var next_scene := \"res://rooms/inn.tscn\"\n");
    game.write("game/things/cue.gd",
               "extends Area2D\nfunc _on_body_entered(_body):\n\t$\"../Film\".play()\n");
    game.change("rooms/village.tscn", "[node name=\"Village\"",
                R"([ext_resource type="Script" path="res://things/film.gd" id="film"]
[ext_resource type="Script" path="res://things/cue.gd" id="cue"]
[node name="Village")");
    game.append("rooms/village.tscn", R"(
[node name="Film" type="Node2D" parent="."]
script = ExtResource("film")
[node name="Cue" type="Area2D" parent="."]
position = Vector2(-200, 0)
script = ExtResource("cue")
[node name="Shape" type="CollisionPolygon2D" parent="Cue"]
polygon = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
)");
    CHECK(game.errors().empty());
    game.append("rooms/village.tscn",
                "[connection signal=\"body_entered\" from=\"Cue\" to=\"Cue\" method=\"_on_body_entered\"]\n");
    const std::string errors = game.errors();
    CHECK(errors == Containing{R"(the link "Film")"});
    CHECK(errors == Containing{"cannot be walked to"});
    game.change("rooms/village.tscn", "CollisionPolygon2D", "Polygon2D");
    CHECK(game.errors().empty());
}

TEST_CASE("a Godot landing in the outer wall is no leak as well") {
    const ThreeRooms game;
    game.change("rooms/cellar.tscn", "parent=\"Spawns\"]\nposition = Vector2(208, 176)",
                "parent=\"Spawns\"]\nposition = Vector2(208, 8)");
    const std::string errors = game.errors();
    CHECK(errors == Containing{"cannot stand"});
    CHECK(errors.find("[contained]") == std::string::npos);
}

TEST_CASE("init keeps the rule that a lone Godot scene breaks") {
    const ThreeRooms game;
    game.change("rooms/village.tscn", "Vector2(336, 272)", "Vector2(-80, 272)");
    REQUIRE(run(game, {"init", "game/rooms/village.tscn", "-o", "v.level.json"}).status == 0);
    CHECK(run(game, {"check", "v.level.json"}).err == Containing{"[contained]"});
}

TEST_CASE("view shows a Godot scene whose player is a capsule") {
    const ThreeRooms game;
    REQUIRE(run(game, {"view", "game/rooms/inn.tscn", "-o", "inn.html"}).status == 0);
    CHECK(game.read("inn.html") == Containing{"<canvas"});
}

TEST_CASE("init names Godot among what an empty folder lacks") {
    const Folder empty;
    CHECK(run(empty, {"init", "."}).err == Containing{"Godot"});
}

TEST_CASE("a Godot gate stays shut if its key is walled in") {
    const ThreeRooms game;
    game.change("rooms/cellar.tscn", "Vector2(80, 48)", "Vector2(304, 48)");
    CHECK(game.errors() == Containing{"behind its own door"});
}

TEST_CASE("contained starts from a Godot landing that no walk leads to") {
    const ThreeRooms game;
    game.add_wall("inn", "Crate", {336, 16});
    CHECK(game.errors() == Containing{"cannot be walked to"});
    CHECK(game.errors().find("[contained]") == std::string::npos);
    game.change("rooms/cellar.tscn", "parent=\"Spawns\"]\nposition = Vector2(208, 176)",
                "parent=\"Spawns\"]\nposition = Vector2(-40, 0)");
    CHECK(game.errors() == Containing{"in cellar, player can get to the map's edge"});
}

TEST_CASE("init states the exits that take an ability, and no other that is sealed") {
    const ThreeRooms game;
    game.change("things/player.tscn", "collision_mask = 2", "collision_mask = 6");
    game.append("project.godot", "2d_physics/layer_3=\"deep water\"\n");
    game.append("things/player.gd", "\nfunc swim():\n\tset_collision_mask_value(Layers.DEEP_WATER, false)\n");
    game.add_wall("village", "Moat", {176, 112}, 4);
    game.change("rooms/village.tscn", "Vector2(176, 144)", "Vector2(176, 160)");
    CHECK(game.errors() == Containing{R"("anywhere": true)"});
    game.init();
    CHECK(game.errors().empty());

    game.change("rooms/village.tscn", "collision_layer = 4", "collision_layer = 2");
    game.init();
    CHECK(game.errors() == Containing{"cannot be walked to"});
}

TEST_CASE("init finds the Godot doors that go by tags, or by a script of their own") {
    const ThreeRooms game;
    game.change("things/door.gd",
                "@export_file(\"*.tscn\") var next_scene: String\n@export var spawn := \"Spawns/Entrance\"",
                "");
    game.change("rooms/village.tscn", "next_scene = \"res://rooms/inn.tscn\"",
                "to_level = \"INN\"\nto_door = \"Village\"");
    game.change("rooms/inn.tscn", "next_scene = \"res://rooms/village.tscn\"\nspawn = \"Spawns/FromInn\"",
                "to_level = \"village\"\nto_door = \"Inn\"");
    game.change("rooms/inn.tscn", "next_scene = \"res://rooms/cellar.tscn\"",
                "to_level = \"cellar\"\nto_door = \"Inn\"");
    game.change("rooms/cellar.tscn", "next_scene = \"res://rooms/inn.tscn\"\nspawn = \"Spawns/FromCellar\"",
                "script = SubResource(\"up\")");
    game.change("rooms/cellar.tscn", "[node name=\"Cellar\"", R"([sub_resource type="GDScript" id="up"]
script/source = "extends Area2D
const INN = \"res://rooms/inn.tscn\"
func _on_body_entered(_body):
	get_tree().change_scene_to_file(INN)
"
[node name="Cellar")");
    const std::vector<Json> links = game.init().at("links").items();
    REQUIRE(links.size() == 2);
    CHECK(links[0].at("resolved").number() == 3);
    CHECK(links[1].at("rule").at("to").string() == "{leads_to}:");
    CHECK(game.errors().empty());
}

TEST_CASE("init keeps a Godot door shut that opens on the outside, and follows those that a script leads") {
    const ThreeRooms game;
    game.change("things/door.gd", "@export var spawn", "@export var target := 0\n@export var spawn");
    game.change("rooms/cellar.tscn", "[connection",
                "[node name=\"Back\" parent=\".\" instance=ExtResource(\"4\")]\nposition = Vector2(208, "
                "208)\n[connection");
    game.change("rooms/cellar.tscn",
                "Vector2(208, 208)\nnext_scene = \"res://rooms/inn.tscn\"\nspawn = \"Spawns/FromCellar\"",
                "Vector2(48, 112)\ntarget = 1");
    game.init();
    CHECK(game.read("game/godot.world.json") ==
          Containing{R"({"level": "cellar", "id": "Back"}, "is": "solid")"});
    CHECK(game.read("game/godot.world.json") == Containing{R"("target": "1"}}, "to": "village:")"});
    CHECK(game.errors().empty());
}

TEST_CASE("init lets a falling Godot player through one-way shapes, and out at the top") {
    const ThreeRooms game;
    game.append("things/player.gd", "\nfunc can_jump():\n\treturn is_on_floor()\n");
    game.add_wall("inn", "Ledge", {336, 16});
    game.append("rooms/inn.tscn", "one_way_collision = true\n");
    game.change("rooms/village.tscn", "Vector2(336, 272)", "Vector2(-80, 272)");
    game.change("rooms/inn.tscn", "spawn = \"Spawns/FromInn\"",
                "spawn = \"Spawns/FromInn\"\n[node name=\"Up\" parent=\".\" "
                "instance=ExtResource(\"3\")]\nposition = Vector2(48, 176)\nspawn = \"FromCellar\"");
    game.change("rooms/village.tscn", "[node name=\"ToInn\"",
                "[node name=\"Out\" parent=\".\" instance=ExtResource(\"3\")]\nposition = Vector2(-80, "
                "100)\nnext_scene = \"res://rooms/inn.tscn\"\n[node name=\"ToInn\"");
    CHECK(game.init().at("links").items().at(1).at("rule").at("to").string() == "{spawn}");
    CHECK(game.errors().empty());
}

TEST_CASE("a Godot project does not pass without its world file") {
    const ThreeRooms game;
    game.change("godot.world.json", "project.godot", "rooms/inn.tscn");
    const Outcome check = run(game, {"check", "game/project.godot"});
    CHECK(check.status == 2);
    CHECK(check.err == Containing{"walkbake init"});
}

TEST_CASE("a Godot level that cannot be read does not drop out of its world") {
    const ThreeRooms game;
    game.write("game/rooms/attic.tscn", game.read("game/rooms/inn.tscn") + "<<<<<<< HEAD\n");
    const Outcome check = run(game, {"check", "game"});
    CHECK(check.status == 2);
    CHECK(check.err == Containing{"attic.tscn"});
}

TEST_CASE("init and check find the two broken doors of Threadbare", "[data][long]") {
    const Folder folder;
    REQUIRE(run(folder, {"init", data_path("godot/threadbare"), "-o", "t.world.json"}).status == 0);
    const Outcome check = run(folder, {"check", "t.world.json"});
    CHECK(check.err == Containing{"frays_end.tscn:1363: error"});
    CHECK(check.err == Containing{"tutorial_ink_combat.tscn:189: error"});
}

}  // namespace walkbake::test
