// Which walls a scene's scripts, animations and signals can take away, and which areas change the scene.
#include "script.hpp"
#include "tree.hpp"

#include <walkbake/io/path.hpp>

#include <algorithm>
#include <set>

namespace walkbake::godot {
namespace {

class EffectFinder {
public:
    EffectFinder(Project& project, Tree& tree)
        : project_(project), tree_(tree), holds_walls_(tree.nodes.size()) {
        for (NodeIndex index = tree.nodes.size(); index-- > 1;) {
            const Node& node = tree.nodes[index];
            if (node.is_tile_map() || (node.is_shape() && tree.nodes[node.parent].is_static_body()))
                holds_walls_[index] = true;
            if (holds_walls_[index]) holds_walls_[node.parent] = true;
        }
        holds_tiles_.resize(tree.nodes.size());
        for (const TileLayer& layer : tree.tile_layers)
            for (NodeIndex above = layer.node; above != 0; above = tree.nodes[above].parent)
                holds_tiles_[above] = true;
    }

    void run() {
        for (NodeIndex index = 0; index < tree_.nodes.size(); ++index) {
            const Node& node = tree_.nodes[index];
            for (const Script* script : node.scripts)
                for (const Removal& removal : script->removals)
                    for (const NodeIndex target : targets_of(index, removal.node, removal.of))
                        mark(target, removal.of, script->reference);
            if (node.is("AnimationPlayer")) read_animations(index);
            for (const Section* section : node.sections)
                if (section->attribute("parent") == nullptr)
                    read_connections(index, section->heading.document());
            if (index != 0 && node.is("Area2D")) lead_on(index, node, {});
        }
    }

private:
    /// Each instance has its scripts, animations and signals read anew.
    void charge(std::size_t steps) {
        if ((steps_ += steps) > limits::godot_cells)
            throw Error({tree_.document->text().file},
                        "with all that it instances, this scene has too many scripts and animations",
                        "split it into several levels");
    }

    void add_once(NodeIndex index, const std::string& name, const std::string& value, Property::Kind kind) {
        Node& node = tree_.nodes[index];
        if (!node.has_field(name, value)) node.traits.properties.push_back({name, value, kind});
    }

    void mark(NodeIndex index, Removal::Of of, const std::string& by) {
        const Node& node = tree_.nodes[index];
        if (index == 0 || !holds_walls_[index]) return;
        // What frees or moves a whole room does not open a way in it.
        const bool is_room = holds_tiles_[index] && !node.is_tile_map();
        const bool fits =
            of == Removal::Of::shape ? node.is_shape() : of == Removal::Of::any || node.is_tile_map();
        if (fits && !is_room) add_once(index, "removed_by", by, Property::Kind::resource);
    }

    std::vector<NodeIndex> targets_of(NodeIndex from, const NodeName& node, Removal::Of of) {
        charge(1 + tree_.nodes[from].traits.properties.size() / 8);
        std::vector<NodeIndex> found;
        const auto follow = [&](std::string_view path) {
            if (const auto target = tree_.follow(from, path)) found.push_back(*target);
        };
        if (node.by == NodeName::By::group) return members_of(node.name);
        if (node.by == NodeName::By::path) follow(node.name);
        if (node.by != NodeName::By::property) return found;
        for (const Property& field : tree_.nodes[from].traits.properties) {
            if (field.name != node.name) continue;
            // A component whose layer is left unset works on the one that it is attached to.
            const bool is_unset = field.value.empty() && of == Removal::Of::tiles;
            if (is_unset) follow(tree_.nodes[from].is_tile_map() ? "." : "..");
            if (field.kind == Property::Kind::node_path && !field.value.empty()) follow(field.value);
        }
        return found;
    }

    /// None when it is asked again, since they are marked by then.
    std::vector<NodeIndex> members_of(const std::string& group) {
        std::vector<NodeIndex> members;
        if (!groups_.insert(group).second) return members;
        for (NodeIndex index = 0; index < tree_.nodes.size(); ++index)
            if (holds_walls_[index] && tree_.nodes[index].has_field("group", group)) members.push_back(index);
        return members;
    }

    /// Null if it cannot be read. A level needs no animation, and they are often binary.
    const Section* try_resource(const Value& value) {
        try {
            return extension_of(project_.reference_in(value)) == ".res" ? nullptr
                                                                        : project_.resource(value).first;
        } catch (const Error&) {
            return nullptr;
        }
    }

    void read_animations(NodeIndex player) {
        const Value* written = tree_.nodes[player].find("root_node");
        const auto root = tree_.follow(player, written != nullptr ? written->text().value_or("") : "..");
        if (!root || !holds_walls_[*root]) return;
        for (const Section* section : tree_.nodes[player].sections)
            for (const Entry& entry : section->entries)
                if (entry.key.starts_with("libraries"))
                    for (const Section* library : resources_in(entry.value))
                        if (const Value* data = library->find("_data"))
                            for (const Section* animation : resources_in(*data))
                                read_tracks(*root, *animation);
    }

    /// The one that `value` is, or those of a dictionary. `RESET` only holds the state at rest.
    std::vector<const Section*> resources_in(const Value& value) {
        const std::vector<Value> items =
            value.written().starts_with('{') ? value.items() : std::vector{value, value};
        std::vector<const Section*> found;
        for (std::size_t i = 1; i < items.size(); i += 2)
            if (const Section* resource = items[i - 1].text() == "RESET" ? nullptr : try_resource(items[i]))
                found.push_back(resource);
        return found;
    }

    void read_tracks(NodeIndex root, const Section& animation) {
        charge(1 + animation.entries.size());
        std::string path;
        for (const auto& [key, value] : animation.entries) {
            if (key.ends_with("/path")) path = value.text().value_or("");
            if (!key.ends_with("/keys")) continue;
            const std::size_t colon = std::min(path.find(':'), path.size());
            const std::string_view property = std::string_view(path).substr(colon);
            const auto has = [keys = value.written()](std::string_view word) {
                return keys.find(word) != std::string_view::npos;
            };
            const bool removes = (property == ":disabled" && has("true")) ||
                                 (property.ends_with("enabled") && has("false")) ||
                                 property == ":collision_layer" || property == ":process_mode" ||
                                 property.starts_with(":position") || property == ":rotation" ||
                                 (property.empty() && has("queue_free"));
            const auto target = removes ? tree_.follow(root, path.substr(0, colon)) : std::nullopt;
            if (target) mark(*target, Removal::Of::any, value.document().reference());
        }
    }

    void read_connections(NodeIndex root, const Document& scene) {
        // They come last.
        for (auto section = scene.sections().rbegin(); section->tag() != "node"; ++section) {
            if (section->tag() != "connection") continue;
            const auto from = tree_.follow(root, section->attribute_text("from"));
            const auto to = tree_.follow(root, section->attribute_text("to"));
            if (!from || !to) continue;
            const std::string method = section->attribute_text("method");
            if (method == "queue_free") mark(*to, Removal::Of::any, scene.reference());
            if (!tree_.nodes[*from].is("Area2D")) continue;
            const std::string signal = section->attribute_text("signal");
            if (signal.ends_with("_entered")) lead_on(*from, tree_.nodes[*to], method);
            if (signal == "body_entered") note_calls(*from, *to, method);
        }
    }

    /// A body that enters `area` sets off `function` of `handler`, and so the scripts that this calls.
    void note_calls(NodeIndex area, NodeIndex handler, std::string_view function) {
        tree_.nodes[area].awaits_body = true;
        // One without a shape is a leftover, as in a cutscene that was copied from a level.
        const std::vector<NodeIndex>& children = tree_.nodes[area].children;
        charge(children.size());
        if (std::none_of(children.begin(), children.end(),
                         [this](NodeIndex child) { return tree_.nodes[child].is_shape(); }))
            return;
        for (const Script* script : tree_.nodes[handler].scripts) {
            charge(script->calls.size());
            for (const Call& call : script->calls) {
                if (call.function != function || call.node.by == NodeName::By::group) continue;
                for (const NodeIndex target : targets_of(handler, call.node, Removal::Of::any))
                    if (target != 0 && !tree_.nodes[target].scripts.empty())
                        tree_.nodes[target].called_by.push_back(area);
            }
        }
    }

    /// Notes where `area` leads if the scripts of `handler` change to just one scene, in `function` or else
    /// in any.
    void lead_on(NodeIndex area, const Node& handler, std::string_view function) {
        std::set<std::string> scenes;
        for (const Script* script : handler.scripts)
            for (const SceneChange& change : script->scene_changes) {
                // The literal may be only the default of a property, which a door then goes by.
                const auto is_default = [&](const Property& field) { return field.value == change.scene; };
                const bool is_exported =
                    std::any_of(script->exports.begin(), script->exports.end(), is_default);
                if (function.empty() || change.function == function)
                    scenes.insert(is_exported ? "" : change.scene);
            }
        if (scenes.size() == 1 && !scenes.begin()->empty())
            add_once(area, "leads_to", project_.without_uid(*scenes.begin()), Property::Kind::value);
    }

    Project& project_;
    Tree& tree_;
    std::vector<bool> holds_walls_;  ///< By node, itself or below.
    std::vector<bool> holds_tiles_;
    std::set<std::string> groups_;
    std::size_t steps_ = 0;
};

}  // namespace

void note_script_effects(Project& project, Tree& tree) {
    EffectFinder(project, tree).run();
}

}  // namespace walkbake::godot
