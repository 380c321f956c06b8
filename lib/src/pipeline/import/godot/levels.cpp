// Which of a project's scenes are its levels.
#include "../shared_files.hpp"
#include "godot.hpp"
#include "tree.hpp"

#include <walkbake/import/godot.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <algorithm>
#include <functional>
#include <set>

namespace walkbake {
namespace godot {
namespace {

/// The scenes whose paths its nodes have as strings.
std::vector<std::string> destinations_in(const Tree& tree) {
    std::vector<std::string> scenes;
    for (const Node& node : tree.nodes) {
        for (const Property& field : node.traits.properties) {
            const bool is_scene = field.value.starts_with("res://") && field.value.ends_with(".tscn");
            if (is_scene && field.kind == Property::Kind::value) scenes.push_back(field.value);
        }
    }
    return scenes;
}

/// A level is a scene that no other holds, and that has tiles, a player, or a way to another scene. So is
/// each that one of those leads to.
class LevelFinder {
public:
    LevelFinder(Project& project, const std::string& folder) : project_(project) {
        const bool wants_addons = folder.starts_with("res://addons/");
        for (std::string& scene : project.files_ending(".tscn"))
            if (wants_addons || !scene.starts_with("res://addons/")) scenes_.insert(std::move(scene));
    }

    std::set<std::string> find() {
        const std::set<std::string> held = held_scenes();
        for (const std::string& scene : scenes_)
            if (is_level(scene, held.contains(scene))) take(scene);
        while (!waiting_.empty()) {
            const Tree* tree = try_tree(waiting_.back());
            waiting_.pop_back();
            for (const std::string& scene :
                 tree != nullptr ? destinations_in(*tree) : std::vector<std::string>())
                if (scenes_.contains(scene) && !is_a_thing(try_tree(scene))) take(scene);
        }
        return std::move(levels_);
    }

private:
    void take(const std::string& scene) {
        if (levels_.insert(scene).second) waiting_.push_back(scene);
    }

    /// Those that others instance, inherit or load with the game.
    std::set<std::string> held_scenes() {
        std::set<std::string> held;
        for (const std::string& scene : scenes_) {
            try {
                for (const Section& section : project_.document(scene).sections())
                    if (const Value* instance = section.attribute("instance"))
                        held.insert(project_.reference_in(*instance));
            } catch (const Error&) {
                // If it is a level, importing it reports why.
            }
        }
        for (const Entry& autoload : project_.settings_in("autoload")) {
            const std::string path = autoload.value.text().value_or("");
            held.insert(project_.without_uid(path.substr(path.starts_with('*') ? 1 : 0)));
        }
        return held;
    }

    const Tree* try_tree(const std::string& scene) {
        try {
            return &project_.tree(scene);
        } catch (const Error&) {
            return nullptr;
        }
    }

    static bool is_a_thing(const Tree* tree) {
        if (tree == nullptr) return false;
        const Node& root = tree->nodes.front();
        return root.is_moving_body() || root.is("Area2D") || root.traits.type.ends_with("3D") ||
               tree->player == 0U;
    }

    bool is_level(const std::string& scene, bool is_held) {
        // One that instances itself is held too, and must not drop out of the check for that.
        if (is_held) return looks_like_level(scene) && try_tree(scene) == nullptr;
        if (const Tree* tree = try_tree(scene)) {
            const bool is_prop = is_a_thing(tree) || tree->nodes.front().is_static_body();
            const bool has_walker =
                tree->player && tree->nodes[*tree->player].is_moving_body() && has_walls(*tree);
            return !is_prop && (!tree->tile_layers.empty() || has_walker || !destinations_in(*tree).empty());
        }
        return looks_like_level(scene);
    }

    /// By its text alone, for one that cannot be read.
    bool looks_like_level(const std::string& scene) {
        const Text* text = project_.try_text(scene);
        const auto has = [text](std::string_view word) {
            return text->content.find(word) != std::string::npos;
        };
        return text == nullptr || has("type=\"TileMap") || has("tile_map_data") || has("/tile_data") ||
               has("name=\"Player\" parent");
    }

    static bool has_walls(const Tree& tree) {
        return std::any_of(tree.nodes.begin(), tree.nodes.end(), std::mem_fn(&Node::is_static_body));
    }

    Project& project_;
    std::set<std::string> scenes_;
    std::set<std::string> levels_;
    std::vector<std::string> waiting_;
};

}  // namespace

}  // namespace godot

std::vector<std::string> list_godot_levels(Session& session, SharedFiles& shared, const std::string& folder) {
    std::vector<std::string> paths;
    if (project_folder_of(folder)) {
        const auto project = godot::project_around(session, shared.godot_projects, folder);
        const std::string within = project->reference_to(folder);
        const std::vector<std::string> scenes = project->files_ending(".tscn");
        const auto is_within = [&](const std::string& scene) { return scene.starts_with(within); };
        if (std::none_of(scenes.begin(), scenes.end(), is_within)) return {};
        for (const std::string& scene : godot::LevelFinder(*project, within).find())
            if (is_within(scene)) paths.push_back(project->path_of(scene));
    }
    if (!paths.empty()) return paths;
    paths = session.list_folder(folder.empty() ? "." : folder);
    std::erase_if(paths, [](const std::string& path) { return extension_of(path) != ".tscn"; });
    return paths;
}

std::vector<std::string> godot_references(Session& session, SharedFiles& shared, const std::string& scene) {
    const auto project = godot::project_around(session, shared.godot_projects, scene);
    std::vector<std::string> references{project->reference_to(scene)};
    const Text* text = project->try_text(references.front());
    if (text != nullptr && !godot::uid_in(text->content).empty())
        references.emplace_back(godot::uid_in(text->content));
    return references;
}

}  // namespace walkbake
