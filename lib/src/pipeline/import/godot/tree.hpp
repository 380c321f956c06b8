#pragma once

#include "project.hpp"
#include "tile_set.hpp"

namespace walkbake::limits {
// For one Godot scene with all that it instances.
inline constexpr std::size_t godot_nodes = 500'000;     ///< Counting each override too.
inline constexpr std::size_t godot_fields = 2'000'000;  ///< The properties of those.
inline constexpr std::size_t godot_cells = 8'000'000;
inline constexpr std::size_t godot_depth = 64;    ///< Of scenes in scenes.
inline constexpr std::size_t godot_path = 1'024;  ///< The bytes of a node's path.
}  // namespace walkbake::limits

/// A scene's nodes, as the engine has them before any script runs.
namespace walkbake::godot {

using NodeIndex = std::size_t;

struct Node {
    Traits traits;         ///< What picks see.
    std::string path;      ///< `.` for the root.
    NodeIndex parent = 0;  ///< An earlier node, unless this is the root.
    std::vector<NodeIndex> children = {};
    /// What makes it, and then what overrides that.
    std::vector<const Section*> sections = {};
    /// Those that it is the root of: the one that was instanced, and then its bases.
    std::vector<std::string> scenes = {};
    std::vector<const Script*> scripts = {};  ///< Its own, and then those that it extends.
    NodeIndex owner = 0;                      ///< The root of the scene that declares it.
    int line = 0;                             ///< In the tree's own file: its own, or that of its instance.

    Affine shift = {};         ///< For the root of a scene tile, from its own place to its cell.
    Affine place = {};         ///< From its own coordinates to the scene's.
    NodeIndex viewport = 0;    ///< Each has a physics world of its own.
    bool is_processed = true;  ///< If not, a body leaves that world.
    bool is_shown = true;
    bool awaits_body = false;               ///< Its scene connects its signal `body_entered`.
    std::vector<NodeIndex> called_by = {};  ///< The areas that call its script when a body enters them.

    /// Null if it is left at its default.
    [[nodiscard]] const Value* find(std::string_view key) const;
    [[nodiscard]] double number(std::string_view key, double fallback) const;
    [[nodiscard]] bool flag(std::string_view key, bool fallback) const;
    [[nodiscard]] Vec vec(std::string_view key, Vec fallback = {}) const;
    /// `collision_layer` or `collision_mask`.
    [[nodiscard]] std::uint32_t layers(std::string_view key) const;

    [[nodiscard]] bool is(std::string_view type) const { return traits.type == type; }
    [[nodiscard]] bool is_shape() const { return is("CollisionShape2D") || is("CollisionPolygon2D"); }
    [[nodiscard]] bool is_static_body() const { return is("StaticBody2D") || is("AnimatableBody2D"); }
    [[nodiscard]] bool is_moving_body() const { return is("CharacterBody2D") || is("RigidBody2D"); }
    [[nodiscard]] bool is_tile_map() const { return is("TileMapLayer") || is("TileMap"); }
    [[nodiscard]] bool is_2d() const;
    [[nodiscard]] bool has_field(std::string_view name, std::string_view value) const;
};

/// A `TileMapLayer`, or one layer of a `TileMap`.
struct TileLayer {
    NodeIndex node = 0;
    std::string prefix;  ///< Of its properties: `layer_2/`, or nothing.
    const TileSet* set = nullptr;
    std::vector<TileCell> cells;
};

struct Tree {
    const Document* document = nullptr;
    std::vector<Node> nodes = {};
    /// A node with a unique name is also `%Name` under its owner.
    std::unordered_map<std::string, NodeIndex> by_path = {};
    std::vector<TileLayer> tile_layers = {};  ///< Those that are enabled and have tiles.
    std::optional<NodeIndex> player = {};

    /// The node that a `NodePath` means when `from` holds it.
    [[nodiscard]] std::optional<NodeIndex> follow(NodeIndex from, std::string_view path) const;
    /// `top` and all below it.
    [[nodiscard]] std::vector<NodeIndex> branch(NodeIndex top) const;
    /// Where a player comes in who is sent to no node: the scene's own player, or else a spawn point.
    [[nodiscard]] std::optional<NodeIndex> arrival() const;
};

/// Throws past the limits, and if a scene instances itself.
[[nodiscard]] Tree grow_tree(Project& project, const Document& scene);

// The later steps of that, in their order.

void place_nodes(const Project& project, Tree& tree);
/// The scripts and the fields of each node.
void describe_nodes(Project& project, Tree& tree);
[[nodiscard]] std::optional<NodeIndex> find_player(const Tree& tree);
/// The fields `removed_by` and `leads_to`, and what the areas' signals set off.
void note_script_effects(Project& project, Tree& tree);

/// 0 if nothing says that it is the player, and more the surer that is.
[[nodiscard]] int rank_as_player(const Tree& tree, const Node& node);
/// Adds `value` as picks see it: with uids resolved, a vector as `X,Y`, and each item of an array.
void add_field(Project& project, const std::string& name, const Value& value, Traits& traits);

}  // namespace walkbake::godot
