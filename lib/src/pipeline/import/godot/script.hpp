#pragma once

#include <walkbake/import/piece.hpp>

#include <string_view>

/// What can be told of a script without running it.
namespace walkbake::godot {

class Tokens;

/// How a script names a node.
struct NodeName {
    enum class By : std::uint8_t { path, property, group };

    By by = By::path;
    std::string name = ".";
};

/// A statement that takes away the collision of some node.
struct Removal {
    /// What the node must be for the statement to mean that.
    enum class Of : std::uint8_t { any, shape, tiles };

    NodeName node;
    Of of = Of::any;
};

/// A call of another node's method.
struct Call {
    std::string function;  ///< The one that makes it.
    NodeName node;
};

struct SceneChange {
    std::string function;
    std::string scene;  ///< A path or a uid. Empty if it is not spelled out.
};

struct Script {
    std::string reference;  ///< Of its own file, or of the scene that it is built into.
    std::string base = {};  ///< A class or a path.
    /// With their literal defaults. One that has another is of kind `none`.
    std::vector<Property> exports = {};

    std::vector<Removal> removals = {};
    std::vector<SceneChange> scene_changes = {};
    std::vector<Call> calls = {};  ///< Only those of functions that are named for a body that enters.
    /// The layers that it takes off a collision mask, each as its number or as a constant's plain name.
    std::vector<std::string> dropped_layers = {};
    bool reads_input = false;
    bool asks_for_floor = false;
    bool awaits_body = false;  ///< It names the signal `body_entered`.
    bool names_layer = false;  ///< So it may change a collision layer. The next two likewise.
    bool names_mask = false;
    bool names_shape = false;
    bool picks_areas = false;  ///< With the mouse, or by a query of the physics world.
};

/// GDScript, or C# if `reference` ends so. It refuses nothing.
[[nodiscard]] Script read_script(std::string_view source, std::string reference);
/// The second step of that: all that the script does, as against what it declares.
void read_effects(const Tokens& tokens, Script& script);

/// Empty if the GDScript states none.
[[nodiscard]] std::string_view class_name_in(std::string_view source);
/// True for the classes that most scripts extend, so that no other file need be searched for them.
[[nodiscard]] bool is_engine_class(std::string_view name);

}  // namespace walkbake::godot
