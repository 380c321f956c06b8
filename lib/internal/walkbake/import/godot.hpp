#pragma once

#include <walkbake/import/import.hpp>

/// What the rest of walkbake asks of a Godot project, beyond its maps.
namespace walkbake {

/// Whether `text` starts as a Godot project's own name for a file does.
[[nodiscard]] inline bool is_godot_reference(std::string_view text) {
    return text.starts_with("res://") || text.starts_with("uid://");
}

/// The nearest folder at or above `path` that holds a `project.godot`. Empty text is the working folder.
[[nodiscard]] std::optional<std::string> project_folder_of(const std::string& path);

struct GodotPlayer {
    std::string scene;      ///< His own, or else the level's.
    std::string body = {};  ///< Empty unless he is a physics body with a shape.
    std::uint32_t mask = 1;
    std::uint32_t crossed_layers = 0;  ///< Those of `mask` that a script of his takes off it at times,
    std::string ability = {};          ///< and that script.
    bool falls = false;                ///< A script of his asks whether he is on the floor.
};

/// What a project's scenes and scripts say of its maps, for `init`.
struct GodotOutline {
    struct Level {
        std::optional<GodotPlayer> player = {};
        std::string arrival = {};  ///< The path of the player or of his spawn point. Empty if it has neither.
        bool is_main = false;
        bool is_named_by_code = false;  ///< A script or a resource has its path or uid.
        bool changes_scene = false;     ///< A script of its own does.
    };

    std::vector<Level> levels;          ///< By map.
    std::optional<GodotPlayer> player;  ///< The one who has a scene of his own.
};

/// `maps` are those of one run, and of one project.
[[nodiscard]] GodotOutline outline_godot_game(Session& session, std::span<const MapSource> maps);

}  // namespace walkbake
