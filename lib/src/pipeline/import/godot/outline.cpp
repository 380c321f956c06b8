#include "../import_run.hpp"
#include "script.hpp"
#include "shapes.hpp"

#include <walkbake/import/godot.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace godot {
namespace {

constexpr int physics_layers = 32;

/// The bit of the layer that has that number, or whose name the constant ends in. 0 if there is none.
std::uint32_t layer_called(const Project& project, const std::string& constant) {
    for (int layer = 1; layer <= physics_layers; ++layer) {
        const Value* written = project.setting("layer_names", fmt::format("2d_physics/layer_{}", layer));
        std::string name = lower(written != nullptr ? written->text().value_or("") : "");
        std::erase_if(name, [](char c) { return c == '_' || c == ' ' || c == '-'; });
        const bool is_named =
            !name.empty() && (constant == name || constant == "layer" + name || constant == name + "layer");
        if (is_named || constant == std::to_string(layer)) return 1U << (layer - 1);
    }
    return 0;
}

std::optional<GodotPlayer> player_in(Project& project, const Tree& tree) {
    if (!tree.player) return std::nullopt;
    const Node& node = tree.nodes[*tree.player];
    GodotPlayer player{node.scenes.empty() || tree.player == 0U ? tree.document->reference()
                                                                : node.scenes.front()};
    if (!node.is_moving_body()) return player;
    player.body = body_of(project, tree, *tree.player);
    player.mask = node.layers("collision_mask");
    for (const NodeIndex index : tree.branch(*tree.player)) {
        for (const Script* script : tree.nodes[index].scripts) {
            player.falls = player.falls || script->asks_for_floor;
            for (const std::string& constant : script->dropped_layers) {
                const std::uint32_t layer = layer_called(project, constant) & player.mask;
                if (layer != 0) player.ability = script->reference;
                player.crossed_layers |= layer;
            }
        }
    }
    return player;
}

/// The scene whose root is most surely the player, for a game that adds him to its levels by script.
std::optional<GodotPlayer> player_scene_of(Project& project) {
    std::optional<GodotPlayer> best;
    int highest = 0;
    for (const Tree* tree : project.player_scenes()) {
        try {
            const int rank = rank_as_player(*tree, tree->nodes.front());
            if (rank > highest) best = player_in(project, *tree);
            highest = std::max(highest, rank);
        } catch (const Error&) {
            // No level needs its shape.
        }
    }
    return best;
}

/// The paths and uids of scenes that stand in quotes in scripts and resources.
std::set<std::string> scenes_named_by_code(Project& project) {
    std::set<std::string> named;
    for (const std::string_view extension : {".gd", ".cs", ".tres"}) {
        for (const std::string& file : project.files_ending(extension)) {
            const Text* text = project.try_text(file);
            for (const std::string_view part :
                 split(text != nullptr ? text->content : std::string_view(), "\"'"))
                if (part.starts_with("uid://") || part.ends_with(".tscn"))
                    named.insert(part.starts_with("uid://") ? std::string(part)
                                                            : Project::reference_beside(file, part));
        }
    }
    return named;
}

GodotOutline::Level outline_of_level(Project& project, const Tree& tree) {
    GodotOutline::Level level{player_in(project, tree)};
    if (const auto start = tree.arrival()) level.arrival = tree.nodes[*start].path;
    for (const Node& node : tree.nodes)
        for (const Script* script : node.scripts)
            level.changes_scene = level.changes_scene ||
                                  (!script->scene_changes.empty() && node.owner == 0 && node.scenes.empty());
    return level;
}

}  // namespace
}  // namespace godot

GodotOutline outline_godot_game(Session& session, std::span<const MapSource> maps) {
    const auto project =
        godot::project_around(session, maps.front().run->files.godot_projects, maps.front().files.front());
    const std::set<std::string> named = godot::scenes_named_by_code(*project);
    const godot::Value* main = project->setting("application", "run/main_scene");
    const std::string main_scene = project->without_uid(main != nullptr ? main->text().value_or("") : "");

    GodotOutline outline{{}, godot::player_scene_of(*project)};
    for (const MapSource& map : maps) {
        GodotOutline::Level& level = outline.levels.emplace_back();
        if (map.references.empty()) continue;
        level = godot::outline_of_level(*project, project->tree(map.references.front()));
        level.is_main = map.references.front() == main_scene;
        level.is_named_by_code =
            named.contains(map.references.front()) || named.contains(map.references.back());
    }
    return outline;
}

}  // namespace walkbake
