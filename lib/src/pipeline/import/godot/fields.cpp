// The fields that picks see in a node, and which node is the player.
#include "script.hpp"
#include "tree.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake::godot {
namespace {

/// Longer ones are data, such as tiles and polygons, or prose.
constexpr std::size_t longest_field = 1024;

bool mentions(std::string_view text, std::string_view word) {
    return lower(text).find(word) != std::string::npos;
}

void add_written_fields(Project& project, const Tree& tree, Node& node, std::set<std::string_view>& taken) {
    const Text& text = tree.document->text();
    for (auto section = node.sections.rbegin(); section != node.sections.rend(); ++section) {
        for (const auto& [key, value] : (*section)->entries) {
            if (key.starts_with("metadata/_") || !taken.insert(key).second) continue;
            std::vector<Property>& fields = node.traits.properties;
            const std::size_t first = fields.size();
            add_field(project, std::string(key), value, node.traits);
            if (&value.document() != tree.document) continue;
            for (Property& field : std::span(fields).subspan(first))
                field.line = text.line_at(static_cast<std::size_t>(key.data() - text.content.data()));
        }
    }
}

void describe_node(Project& project, const Tree& tree, Node& node) {
    std::set<std::string_view> taken;
    std::vector<Property>& fields = node.traits.properties;
    add_written_fields(project, tree, node, taken);
    if (const Value* script = node.find("script")) node.scripts = project.scripts(*script);
    for (const Script* script : node.scripts) {
        if (script != node.scripts.front())
            fields.push_back({"script", script->reference, Property::Kind::alias});
        for (const Property& field : script->exports)
            if (taken.insert(field.name).second)
                fields.push_back({field.name, project.without_uid(field.value), field.kind});
    }
    // A script's own property of either name comes first.
    for (const std::string& scene : node.scenes)
        if (!taken.contains("scene"))
            fields.push_back(
                {"scene", scene,
                 &scene == node.scenes.data() ? Property::Kind::resource : Property::Kind::alias});
    for (const Section* section : node.sections)
        if (const Value* groups = section->attribute("groups"); groups != nullptr && !taken.contains("group"))
            add_field(project, "group", *groups, node.traits);
}

/// Whether its scene or its script is named for the player.
bool is_of_player(const Node& node) {
    return std::any_of(node.traits.properties.begin(), node.traits.properties.end(),
                       [](const Property& field) {
                           return (field.name == "scene" || field.name == "script") &&
                                  mentions(file_name(field.value), "player");
                       });
}

/// 0 if nothing says that the player starts there.
int rank_as_spawn(const Tree&, const Node& node) {
    if (node.is("Marker2D") && node.owner == 0 && is_of_player(node)) return 2;
    std::string name = lower(node.traits.name);
    std::erase_if(name, [](char c) { return c < 'a' || c > 'z'; });
    int rank = 0;
    for (const auto& [word, worth] : {std::pair<std::string_view, int>{"player", 2},
                                      {"spawner", 1},
                                      {"spawn", 1},
                                      {"starting", 1},
                                      {"start", 1},
                                      {"default", 1},
                                      {"entrance", 1},
                                      {"point", 0},
                                      {"position", 0},
                                      {"pos", 0},
                                      {"marker", 0},
                                      {"location", 0}}) {
        const std::size_t at = name.find(word);
        if (at == std::string::npos) continue;
        name.erase(at, word.size());
        rank += worth;
    }
    const bool is_a_place =
        node.is("Marker2D") || (node.is("Node2D") && (node.children.empty() || !node.scenes.empty()));
    return name.empty() && is_a_place && node.owner == 0 && !mentions(node.path, "enem") ? rank : 0;
}

std::optional<NodeIndex> best_node(const Tree& tree, int (*rank_of)(const Tree&, const Node&)) {
    std::optional<NodeIndex> best;
    int highest = 0;
    for (NodeIndex index = 0; index < tree.nodes.size(); ++index) {
        const int rank = rank_of(tree, tree.nodes[index]);
        if (rank > highest) best = index;
        highest = std::max(highest, rank);
    }
    return best;
}

}  // namespace

void add_field(Project& project, const std::string& name, const Value& value, Traits& traits) {
    const std::string_view maker = value.maker();
    const auto add = [&](std::string text, Property::Kind kind = Property::Kind::value) {
        traits.properties.push_back({name, std::move(text), kind});
    };
    const bool is_list = value.written().starts_with('[') || maker == "Array" || maker == "PackedStringArray";
    if (value.is_null() || value.written().size() > longest_field) {
        add("", Property::Kind::none);
    } else if (is_list) {
        for (const Value& item : value.items())
            add_field(project, name, item, traits);
    } else if (auto text = value.text()) {
        add(project.without_uid(*std::move(text)),
            maker == "NodePath" ? Property::Kind::node_path : Property::Kind::value);
    } else if (maker == "ExtResource") {
        add(project.reference_in(value), Property::Kind::resource);
    } else if (maker == "Vector2" || maker == "Vector2i") {
        const Vec at = value.vec();
        add(fmt::format("{},{}", at.x, at.y));
    } else if (maker != "SubResource") {
        add(std::string(value.written()));
    }
}

void describe_nodes(Project& project, Tree& tree) {
    std::size_t fields = 0;
    for (Node& node : tree.nodes) {
        describe_node(project, tree, node);
        if ((fields += node.traits.properties.size()) > limits::godot_fields)
            throw Error({tree.document->text().file},
                        fmt::format("with their scripts, its nodes have more than {} properties",
                                    limits::godot_fields),
                        "split the scene into several levels");
    }
}

int rank_as_player(const Tree& tree, const Node& node) {
    if (!node.is_2d()) return 0;
    const bool is_in_group = node.has_field("group", "player") || node.has_field("group", "players");
    const std::string name = lower(node.traits.name);
    const bool is_called_so = name == "player" || name == "hero";
    if (!node.is_moving_body()) return (is_in_group || is_called_so) && !node.is("Marker2D") ? 1 : 0;
    if (is_in_group) return 6;
    if (is_called_so) return 5;
    const bool is_followed = std::any_of(node.children.begin(), node.children.end(),
                                         [&](NodeIndex child) { return tree.nodes[child].is("Camera2D"); });
    const bool is_steered = std::any_of(node.scripts.begin(), node.scripts.end(),
                                        [](const Script* script) { return script->reads_input; });
    if (mentions(name, "player") || is_of_player(node) || is_followed) return is_steered ? 4 : 3;
    // A villager's script reads the key for talking.
    const bool may_walk =
        node.is("CharacterBody2D") && !mentions(node.path, "npc") && !mentions(node.path, "enem");
    return is_steered && may_walk ? 2 : 0;
}

std::optional<NodeIndex> find_player(const Tree& tree) {
    return best_node(tree, rank_as_player);
}

std::optional<NodeIndex> Tree::arrival() const {
    return player ? player : best_node(*this, rank_as_spawn);
}

}  // namespace walkbake::godot
