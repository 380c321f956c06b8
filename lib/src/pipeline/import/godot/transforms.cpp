// Where each node lies, and what else it takes from those above it.
#include "tree.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace walkbake::godot {
namespace {

/// Godot saves a quarter turn to five digits, which must not leave a wall's edge at a slant.
Vec direction_at(double radians) {
    const double quarters = radians / (std::numbers::pi / 2);
    const bool is_upright = std::abs(quarters - std::round(quarters)) < 1e-5;
    const Affine turn = Affine::turn(90 * (is_upright ? std::round(quarters) : quarters));
    return {turn.xx, turn.yx};
}

Affine own_transform(const Node& node, Vec origin) {
    const double rotation = node.number("rotation", 0);
    const Vec across = direction_at(rotation);
    const Vec down = direction_at(rotation + node.number("skew", 0));
    const Vec scale = node.vec("scale", {1, 1});
    return {scale.x * across.x, -scale.y * down.y, scale.x * across.y, scale.y * down.x, origin.x, origin.y};
}

/// These pass no transform on to their children.
bool is_off_canvas(const Node& node) {
    constexpr std::array<std::string_view, 10> types{"",
                                                     "Node",
                                                     "CanvasLayer",
                                                     "ParallaxBackground",
                                                     "SubViewport",
                                                     "Window",
                                                     "AnimationPlayer",
                                                     "AnimationTree",
                                                     "AudioStreamPlayer",
                                                     "Timer"};
    return node.traits.type.ends_with("3D") ||
           std::find(types.begin(), types.end(), node.traits.type) != types.end();
}

/// By its anchors in a parent of size `room`, which becomes its own. Containers are not laid out.
Affine control_transform(const Node& node, Vec& room) {
    const auto edge = [&](const std::string& side, double length) {
        return node.number("anchor_" + side, 0) * length + node.number("offset_" + side, 0);
    };
    const Vec corner{edge("left", room.x), edge("top", room.y)};
    room = {edge("right", room.x) - corner.x, edge("bottom", room.y) - corner.y};
    const Vec pivot = node.vec("pivot_offset");
    const Vec position = node.vec("position");  // As a class of an extension may have.
    return own_transform(node, {corner.x + pivot.x + position.x, corner.y + pivot.y + position.y}) *
           Affine::shift(-pivot.x, -pivot.y);
}

}  // namespace

void place_nodes(const Project& project, Tree& tree) {
    const auto window = [&](const char* key, double fallback) {
        const Value* value = project.setting("display", key);
        return value != nullptr ? value->number() : fallback;
    };
    const Vec screen{window("window/size/viewport_width", 1152), window("window/size/viewport_height", 648)};
    constexpr int inherited = 0;
    constexpr int disabled = 4;
    std::vector<Vec> rooms(tree.nodes.size());
    for (NodeIndex index = 0; index < tree.nodes.size(); ++index) {
        Node& node = tree.nodes[index];
        const Node& parent = tree.nodes[node.parent];
        const double mode = node.number("process_mode", inherited);
        node.is_processed = mode == inherited ? parent.is_processed : mode != disabled;
        node.is_shown = parent.is_shown && node.flag("visible", true);
        node.viewport = node.is("SubViewport") || node.is("Window") ? index : parent.viewport;
        rooms[index] = index == 0 || is_off_canvas(node) ? screen : rooms[node.parent];
        if (is_off_canvas(node)) continue;

        const Affine own =
            node.is_2d() ? own_transform(node, node.vec("position")) : control_transform(node, rooms[index]);
        if (node.is_2d()) rooms[index] = {};
        node.place = (node.flag("top_level", false) ? Affine{} : parent.place) * node.shift * own;
        const Affine& all = node.place;
        if (!(std::abs(all.xx) + std::abs(all.xy) + std::abs(all.yx) + std::abs(all.yy) < limits::coordinate))
            throw Error({tree.document->text().file, node.line},
                        fmt::format("the node {} is scaled past all bounds", quote(node.path)),
                        "check its scale");
    }
}

}  // namespace walkbake::godot
