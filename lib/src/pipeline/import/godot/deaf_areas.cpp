// Doors whose areas can never learn of the player.
#include "layout.hpp"
#include "script.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::godot {
namespace {

constexpr std::uint32_t any_layer = ~0U;

/// Whether a script of one of `nodes` has that trait.
bool any_script(const Tree& tree, const std::vector<NodeIndex>& nodes, bool Script::*trait) {
    return std::any_of(nodes.begin(), nodes.end(), [&](NodeIndex index) {
        const std::vector<const Script*>& scripts = tree.nodes[index].scripts;
        return std::any_of(scripts.begin(), scripts.end(),
                           [trait](const Script* script) { return script->*trait; });
    });
}

/// The collision layers by which the player meets areas. What a script may change counts as any.
struct PlayerLayers {
    bool is_known = false;
    std::uint32_t body = 0;
    std::uint32_t parts = 0;   ///< Those of his own areas.
    std::uint32_t sensed = 0;  ///< The masks of his areas and casts.

    void add(const Tree& tree, NodeIndex player) {
        if (!tree.nodes[player].is_moving_body()) return;
        const std::vector<NodeIndex> branch = tree.branch(player);
        const bool may_change = any_script(tree, {player}, &Script::names_layer);
        body |= may_change ? any_layer : tree.nodes[player].layers("collision_layer");
        is_known = true;
        if (any_script(tree, branch, &Script::picks_areas)) sensed = any_layer;
        for (const NodeIndex index : branch) {
            const Node& node = tree.nodes[index];
            if (node.is("Area2D")) parts |= node.layers("collision_layer");
            if (node.is("Area2D") || node.traits.type.ends_with("Cast2D"))
                sensed |= any_script(tree, {index}, &Script::names_mask) ? any_layer
                                                                         : node.layers("collision_mask");
        }
    }
};

PlayerLayers player_layers(Project& project, const Tree& tree) {
    PlayerLayers layers;
    if (tree.player) {
        layers.add(tree, *tree.player);
    } else {
        for (const Tree* scene : project.player_scenes())
            layers.add(*scene, 0);
    }
    return layers;
}

}  // namespace

std::string Layout::why_deaf(NodeIndex node) const {
    const std::vector<NodeIndex> sensors = sensors_of(node);
    if (sensors.size() != 1 || tree_.nodes[node].is_shape()) return {};
    const Node& area = tree_.nodes[sensors.front()];
    const bool awaits_body =
        area.awaits_body || any_script(tree_, {node, sensors.front()}, &Script::awaits_body);
    // An area below some other node may have nothing to do with where that leads.
    if (sensors.front() != node && !awaits_body) return {};

    std::vector<NodeIndex> around = tree_.branch(sensors.front());
    for (NodeIndex above = sensors.front(); above != 0;)
        around.push_back(above = tree_.nodes[above].parent);
    const auto is_scripted = [&](bool Script::*trait) { return any_script(tree_, around, trait); };
    if (areas_of(node).empty() && !is_scripted(&Script::names_shape))
        return "its area has no shape, so give it one";

    const PlayerLayers player = player_layers(*project_, tree_);
    const std::uint32_t mask = area.layers("collision_mask");
    if (!player.is_known || (mask & player.body) != 0 || is_scripted(&Script::names_mask)) return {};
    const bool meets_otherwise = (mask & player.parts) != 0 ||
                                 (area.layers("collision_layer") & player.sensed) != 0 ||
                                 is_scripted(&Script::names_layer) || is_scripted(&Script::picks_areas);
    if (meets_otherwise && !awaits_body) return {};
    if (mask == 0) return "its area's collision_mask is 0, so add the player's layer";
    return fmt::format(
        "its area's collision_mask is {} and the player's collision_layer is {}, so make them meet", mask,
        player.body);
}

}  // namespace walkbake::godot
