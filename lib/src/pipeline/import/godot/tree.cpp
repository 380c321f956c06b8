// Instances, inheritance, overrides and scene tiles.
#include "tree.hpp"

#include <walkbake/import/pattern.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace walkbake::godot {
namespace {

std::string path_below(std::string_view parent, std::string_view name) {
    if (name == ".") return std::string(parent);
    return parent == "." ? std::string(name) : fmt::format("{}/{}", parent, name);
}

/// Godot imports these as scenes, but they hold nothing that is 2D.
bool is_model(const std::string& reference) {
    const std::string extension = extension_of(reference);
    return extension == ".glb" || extension == ".gltf" || extension == ".blend" || extension == ".fbx";
}

class Grower {
public:
    Grower(Project& project, const Document& scene) : project_(project), tree_{&scene} {}

    Tree grow() {
        tree_.nodes.push_back({{}, "."});
        tree_.by_path.emplace(".", 0);
        expand(*tree_.document, 0, 0);
        // Only now has each layer its last override. Its scenes add nodes, which may be layers too.
        for (NodeIndex index = 0; index < tree_.nodes.size(); ++index)
            if (tree_.nodes[index].is_tile_map()) add_tile_layers(index);
        return std::move(tree_);
    }

private:
    void charge(std::size_t& spent, std::size_t more, std::size_t limit, const char* things) const {
        if ((spent += more) <= limit) return;
        throw Error({tree_.document->text().file},
                    fmt::format("with all that it instances, this scene has more than {} {}", limit, things),
                    "split it into several levels");
    }

    NodeIndex add_node(NodeIndex parent, std::string name, const std::string& last_part, NodeIndex owner,
                       const Value& at) {
        const NodeIndex index = tree_.nodes.size();
        Node node{{std::move(name)}, path_below(tree_.nodes[parent].path, last_part), parent};
        if (node.path.size() > limits::godot_path)
            at.fail(fmt::format("the path of this node is longer than {} bytes", limits::godot_path),
                    "nest the nodes less deeply");
        node.owner = owner;
        node.line = tree_.nodes[parent].line;
        tree_.by_path.emplace(node.path, index);
        tree_.nodes[parent].children.push_back(index);
        tree_.nodes.push_back(std::move(node));
        return index;
    }

    void instantiate(const Value& value, NodeIndex root, NodeIndex owner) {
        const std::string reference = project_.reference_in(value);
        if (reference.empty())
            value.fail("this scene is built into its file", "save it as a .tscn of its own");
        if (is_model(reference)) return;
        const bool is_open = std::find(open_.begin(), open_.end(), reference) != open_.end();
        if (is_open || reference == tree_.document->reference())
            value.fail(quote(reference) + " instances itself", "remove this instance");
        if (open_.size() >= limits::godot_depth)
            value.fail(fmt::format("scenes nest more than {} deep", limits::godot_depth), "flatten them");
        tree_.nodes[root].scenes.push_back(reference);
        open_.push_back(reference);
        expand(project_.document(reference, &value), root, owner);
        open_.pop_back();
    }

    void apply(const Section& section, NodeIndex index, NodeIndex owner) {
        if (&section.heading.document() == tree_.document) {
            const Text& text = tree_.document->text();
            tree_.nodes[index].line =
                text.line_at(static_cast<std::size_t>(section.tag().data() - text.content.data()));
        }
        const int line = tree_.nodes[index].line;
        if (const Value* instance = section.attribute("instance")) instantiate(*instance, index, owner);
        Node& node = tree_.nodes[index];
        if (node.traits.type.empty()) node.traits.type = section.attribute_text("type");
        if (index == 0) node.traits.name = section.attribute_text("name");
        node.line = line;
        node.sections.push_back(&section);
        if (section.find("unique_name_in_owner") != nullptr)
            tree_.by_path.emplace(path_below(tree_.nodes[node.owner].path, "%" + node.traits.name), index);
        charge(fields_, section.entries.size(), limits::godot_fields, "properties");
    }

    /// The nodes of `scene` become `root` and those below it.
    void expand(const Document& scene, NodeIndex root, NodeIndex owner) {
        bool has_root = false;
        for (const Section& section : scene.sections()) {
            if (section.tag() != "node") continue;
            charge(nodes_, 1, limits::godot_nodes, "nodes");
            if (!std::exchange(has_root, true)) {
                apply(section, root, owner);
                continue;
            }
            const std::string name = section.attribute_text("name");
            const std::string parent = path_below(tree_.nodes[root].path, section.attribute_text("parent"));
            if (section.attribute("type") != nullptr || section.attribute("instance") != nullptr ||
                section.attribute("instance_placeholder") != nullptr) {
                // A node whose parent is gone goes to the root.
                const auto known = tree_.by_path.find(parent);
                const NodeIndex index = add_node(known == tree_.by_path.end() ? root : known->second, name,
                                                 name, owner, section.heading);
                apply(section, index, index);
            } else if (const auto known = tree_.by_path.find(path_below(parent, name));
                       known != tree_.by_path.end()) {
                apply(section, known->second, owner);
            }
        }
        charge(fields_, scene.sections().size() / 8, limits::godot_fields, "properties");
        if (!has_root)
            throw Error({scene.text().file}, "this file has no nodes", "give a scene, which is a .tscn");
    }

    void add_tile_layers(NodeIndex index) {
        const Node& node = tree_.nodes[index];
        if (node.find("tile_set") == nullptr) return;
        if (node.is("TileMapLayer")) return add_tile_layer(index, "", node.find("tile_map_data"), 2);
        if (const Value* format = node.find("format"); format != nullptr && format->number() < 2)
            format->fail("this tile map is Godot 3's", upgrade_from_godot_3);
        constexpr std::string_view data_key = "tile_data";
        std::map<std::pair<std::size_t, std::string_view>, const Value*> layers;  // By number.
        for (const Section* section : node.sections)
            for (const Entry& entry : section->entries)
                if (entry.key.starts_with("layer_") && entry.key.ends_with(data_key))
                    layers[{entry.key.size(), entry.key.substr(0, entry.key.size() - data_key.size())}] =
                        &entry.value;
        for (const auto& [prefix, data] : layers)
            add_tile_layer(index, std::string(prefix.second), data, 0);
    }

    void add_tile_layer(NodeIndex index, std::string prefix, const Value* data, std::size_t header) {
        const Node& node = tree_.nodes[index];
        for (const Section* section : node.sections)  // Each layer searches them anew.
            charge(fields_, section->entries.size(), limits::godot_fields, "properties");
        if (data == nullptr || !node.flag(prefix + "enabled", true)) return;
        const TileSet& set = project_.tile_set(*node.find("tile_set"));
        TileLayer layer{index, std::move(prefix), &set, read_cells(set, *data, header)};
        charge(cells_, std::max(layer.cells.size(), data->written().size() / 64), limits::godot_cells,
               "tiles");
        for (const TileCell& cell : layer.cells)
            if (cell.tile->scene != nullptr) add_scene_tile(index, set, cell);
        if (!layer.cells.empty()) tree_.tile_layers.push_back(std::move(layer));
    }

    void add_scene_tile(NodeIndex layer, const TileSet& set, const TileCell& cell) {
        open_.clear();
        for (NodeIndex above = layer; above != 0; above = tree_.nodes[above].parent)
            open_.insert(open_.end(), tree_.nodes[above].scenes.begin(), tree_.nodes[above].scenes.end());
        const Value& scene = *cell.tile->scene;
        const std::string name = stem_of(project_.reference_in(scene));
        const NodeIndex root =
            add_node(layer, name, fmt::format("{}@{}_{}", name, cell.x, cell.y), layer, scene);
        const Vec centre = set.centre_of({cell.x, cell.y});
        tree_.nodes[root].shift = Affine::shift(centre.x, centre.y) * flip_by(cell.flips);
        instantiate(scene, root, root);
    }

    Project& project_;
    Tree tree_;
    std::vector<std::string> open_;  ///< The scenes that are being instanced, each within the last.
    std::size_t nodes_ = 0;
    std::size_t fields_ = 0;
    std::size_t cells_ = 0;
};

}  // namespace

const Value* Node::find(std::string_view key) const {
    for (auto section = sections.rbegin(); section != sections.rend(); ++section)
        for (auto entry = (*section)->entries.rbegin(); entry != (*section)->entries.rend(); ++entry)
            if (entry->key == key) return entry->value.is_null() ? nullptr : &entry->value;
    return nullptr;
}

double Node::number(std::string_view key, double fallback) const {
    const Value* value = find(key);
    return value != nullptr ? value->number() : fallback;
}

bool Node::flag(std::string_view key, bool fallback) const {
    const Value* value = find(key);
    return value != nullptr ? value->boolean() : fallback;
}

Vec Node::vec(std::string_view key, Vec fallback) const {
    const Value* value = find(key);
    return value != nullptr && value->maker().starts_with("Vector2") ? value->vec() : fallback;
}

std::uint32_t Node::layers(std::string_view key) const {
    const Value* value = find(key);
    return value != nullptr ? static_cast<std::uint32_t>(value->integer()) : 1;
}

bool Node::is_2d() const {
    return traits.type.ends_with("2D") || is_tile_map() || is("CanvasGroup") || is("CanvasModulate") ||
           is("ParallaxLayer") || is("BackBufferCopy");
}

bool Node::has_field(std::string_view name, std::string_view value) const {
    return std::any_of(traits.properties.begin(), traits.properties.end(), [&](const Property& field) {
        return field.name == name && equal_ignoring_case(field.value, value);
    });
}

std::optional<NodeIndex> Tree::follow(NodeIndex from, std::string_view path) const {
    for (const std::string_view part : split(path, "/")) {
        if (part == "..") {
            if (from == 0) return std::nullopt;
            from = nodes[from].parent;
            continue;
        }
        auto next = by_path.find(path_below(nodes[from].path, part));
        if (next == by_path.end() && part.starts_with('%'))
            next = by_path.find(path_below(nodes[nodes[from].owner].path, part));
        if (next == by_path.end()) return std::nullopt;
        from = next->second;
    }
    return from;
}

std::vector<NodeIndex> Tree::branch(NodeIndex top) const {
    std::vector<NodeIndex> all{top};
    for (std::size_t i = 0; i < all.size(); ++i)
        all.insert(all.end(), nodes[all[i]].children.begin(), nodes[all[i]].children.end());
    return all;
}

Tree grow_tree(Project& project, const Document& scene) {
    Tree tree = Grower(project, scene).grow();
    place_nodes(project, tree);
    describe_nodes(project, tree);
    tree.player = find_player(tree);
    note_script_effects(project, tree);
    return tree;
}

}  // namespace walkbake::godot
