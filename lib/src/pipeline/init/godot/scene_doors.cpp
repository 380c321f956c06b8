// Which properties of a project's nodes make them doors.
#include "../vocabulary.hpp"
#include "steps.hpp"

#include <walkbake/import/godot.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

namespace walkbake::init {
namespace {

/// A node with a value in some field.
struct SceneDoor {
    std::size_t map = 0;
    const MapObject* node = nullptr;
    const Property* field = nullptr;
    std::optional<std::size_t> to_map = {};
};
using DoorsByField = std::map<std::string, std::vector<SceneDoor>>;

/// One way to read where doors land.
struct SceneLanding {
    std::string point = {};  ///< What follows the colon of a place.
    std::string field = {};
    std::string shared_field = {};  ///< If set, the node is the one that has the value in this field.
    std::size_t found = 0;
    bool is_named_so = false;
    bool is_position = false;
};

std::string letters_of(std::string_view name) {
    std::string letters = lower(name);
    std::erase_if(letters, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return letters;
}

bool is_text(const Property& field) {
    return !field.value.empty() && field.kind != Property::Kind::alias && !truth_of(field.value) &&
           field.name != "script" && field.name != "group" && field.name != "removed_by" &&
           (field.name != "scene" || field.kind == Property::Kind::value);
}

bool speaks_of_landing(const std::string& field) {
    if (has_word(field,
                 {"direction", "dir", "facing", "side", "offset", "transition*", "anim*", "sound", "size"}) &&
        !has_word(field, {"target", "dest*"}))
        return false;
    return (means_arrival(field) && !has_only_words(field, {"animation", "video", "player"})) ||
           has_word(field, {"target", "to", "marker", "door", "connect*", "link*", "next", "new"});
}

class SceneDoorFinder {
public:
    explicit SceneDoorFinder(const Game& game) : game_(game) {
        found_.ways.resize(game.maps.size());
        found_.has_touch_door.resize(game.maps.size());
        for (std::size_t map = 0; map < game.maps.size(); ++map) {
            for (const std::string& reference : game.source.maps[map].references)
                by_reference_.emplace(reference, map);
            for (const MapObject& node : game.maps[map].objects)
                for (const Property& field : node.traits.properties)
                    if (is_text(field)) by_field_[field.name].push_back({map, &node, &field});
        }
    }

    SceneDoors find() {
        std::vector<std::pair<std::string, std::vector<SceneDoor>>> fields(by_field_.begin(),
                                                                           by_field_.end());
        std::stable_sort(fields.begin(), fields.end(),
                         [](const auto& a, const auto& b) { return a.second.size() > b.second.size(); });
        for (auto& [field, doors] : fields)
            add_doors(field, doors);
        for (auto& [field, doors] : fields)
            add_jumps(field, doors);
        if (!main_doors_.empty()) add_scripted_doors();
        return std::move(found_);
    }

private:
    /// The map that has that name, whatever its letter case and its underscores, or else the one whose name
    /// holds it.
    [[nodiscard]] std::optional<std::size_t> map_tagged(const std::string& tag) const {
        const std::string wanted = letters_of(stem_of(tag));
        std::vector<std::size_t> holders;
        for (std::size_t map = 0; map < game_.maps.size(); ++map) {
            const std::string name = letters_of(game_.source.maps[map].name);
            if (name == wanted) return map;
            const std::size_t at = name.find(wanted);
            const std::string rest =
                at == std::string::npos ? "?" : std::string(name).erase(at, wanted.size());
            if (has_only_words(rest, {"level", "scene", "map", "room", "area"})) holders.push_back(map);
        }
        return holders.size() == 1 ? std::optional(holders.front()) : std::nullopt;
    }

    void add_doors(const std::string& field, std::vector<SceneDoor> doors) {
        std::erase_if(doors, [this](const SceneDoor& door) { return taken_.contains(door.node); });
        const auto is_path = [](const SceneDoor& door) {
            const std::string& value = door.field->value;
            return value.starts_with("uid://") || (is_godot_reference(value) && value.ends_with(".tscn"));
        };
        const bool by_path = std::any_of(doors.begin(), doors.end(), is_path);
        const bool names_scenes = has_word(field, {"scene", "level", "map", "room", "zone", "dest*", "lead"});
        const bool is_mixed = by_path && !names_scenes && std::erase_if(doors, std::not_fn(is_path)) > 0;
        if (!by_path && !names_scenes) return;

        LinkProposal link;
        std::size_t led = 0;
        for (SceneDoor& door : doors) {
            const std::string& value = door.field->value;
            if (const auto known = by_reference_.find(value); known != by_reference_.end())
                door.to_map = known->second;
            if (!by_path && door.field->kind == Property::Kind::value && !parse_number(value))
                door.to_map = map_tagged(value);
            if (!door.to_map) continue;
            ++led;
            const std::string& name = game_.source.maps[*door.to_map].name;
            if (!by_path && stem_of(value) != name) link.aliases.emplace(value, name);
        }
        // A level that a string names is a map if it is there, so a game's only door may well be broken.
        const bool is_surely_door = by_path && names_scenes &&
                                    doors.front().field->kind == Property::Kind::value &&
                                    means_passage(doors.front().node->traits.name);
        if ((led == 0 || led * 2 < doors.size()) && !is_surely_door) return;

        if (main_doors_.empty()) main_doors_ = doors;
        std::set<std::string> scripts;
        for (const SceneDoor& door : doors) {
            taken_.insert(door.node);
            found_.ways[door.map].push_back(door.to_map);
            if (door.node->node->shapes->senses_player(door.node->node->index))
                found_.has_touch_door[door.map] = true;
            for (const Property& own : door.node->traits.properties)
                if (own.name == "script" && own.kind != Property::Kind::alias) scripts.insert(own.value);
        }
        link.objects = fmt::format(
            R"("fields": {{{}: {}{}}})", quote(field), is_mixed ? R"(["*.tscn", "uid://*"])" : R"("*")",
            field == "scene" ? R"(, "script": )" + one_or_list({scripts.begin(), scripts.end()}) : "");
        aim(link, field, best_landing(field, doors));
        found_.links.push_back(std::move(link));
        found_.is_sized_by_script.push_back(
            std::all_of(doors.begin(), doors.end(), [](const SceneDoor& door) {
                return door.node->node->shapes->is_sized_by_script(door.node->node->index);
            }));
    }

    void aim(LinkProposal& link, const std::string& field, const SceneLanding& landing) {
        link.to = quote(fmt::format("{{{}}}:{}", field, landing.point));
        if (!landing.shared_field.empty())
            link.to = fmt::format(R"({{"level": {}, "fields": {{{}: {}}}}})", quote("{" + field + "}"),
                                  quote(landing.shared_field), quote("{" + landing.field + "}"));
        link.reason = field == "leads_to" ? "areas, a script changes to the scene in leads_to"
                                          : "nodes, " + field + " names a level";
        link.reason += landing.field.empty() ? "." : ", and " + landing.field + " a place there.";
        if (landing.is_position)
            link.rivals = {{.to = quote("{" + field + "}:"),
                            .reason = "nodes, " + field + " names a level.",
                            .objects = link.objects,
                            .aliases = link.aliases,
                            .guess = landing.field + " does not seem to count in the scene's pixels"}};
        if (!landing.field.empty()) landing_fields_.insert(landing.field);
    }

    [[nodiscard]] SceneLanding best_landing(const std::string& map_field,
                                            const std::vector<SceneDoor>& doors) const {
        DoorsByField beside;
        for (const SceneDoor& door : doors)
            for (const Property& field : door.node->traits.properties)
                if (is_text(field) && field.name != map_field && door.to_map &&
                    field.kind != Property::Kind::resource)
                    beside[field.name].push_back({door.map, door.node, &field, door.to_map});
        SceneLanding best;
        for (const auto& [field, stated] : beside) {
            SceneLanding landing = landing_by(field, stated);
            // What is called a spawn point counts even if every one is lost, as `check` must then tell.
            const bool is_sure =
                has_word(field, {"spawn*"}) && has_word(field, {"point", "path", "name", "node", "marker"});
            const bool fits = landing.is_named_so ? landing.found * 2 >= stated.size() || is_sure
                                                  : landing.found >= 2 && landing.found == stated.size() &&
                                                        landing.shared_field.empty();
            if (fits && std::tie(landing.is_named_so, landing.found) > std::tie(best.is_named_so, best.found))
                best = std::move(landing);
        }
        return best;
    }

    /// The reading of `field` under which most of `doors` find a place.
    [[nodiscard]] SceneLanding landing_by(const std::string& field,
                                          const std::vector<SceneDoor>& doors) const {
        SceneLanding best{"{" + field + "}", field, "", 0, speaks_of_landing(field)};
        std::map<std::string, std::map<const SceneDoor*, const MapObject*>> by_prefix;
        std::map<std::string, std::set<const SceneDoor*>> by_shared_field;
        for (const SceneDoor& door : doors) {
            const std::string& value = door.field->value;
            if (parse_point(value)) {
                best.is_position = true;
                best.found += best.is_named_so && value != "0,0" ? 1 : 0;
                continue;
            }
            for (const MapObject& node : game_.maps[*door.to_map].objects) {
                const std::string& name = node.traits.name;
                if (node.id == value || name == value || "%" + name == value) by_prefix[""][&door] = &node;
                if (!node.node->is_landmark) continue;
                if (name.ends_with(value))
                    by_prefix[name.substr(0, name.size() - value.size())][&door] = &node;
                for (const Property& other : node.traits.properties)
                    if (other.value == value && has_word(other.name, {"id", "name", "tag", "key"}))
                        by_shared_field[other.name].insert(&door);
            }
        }
        for (const auto& [prefix, landings] : by_prefix)
            if (landings.size() > best.found && (best.is_named_so || prefix.empty()))
                best = {prefix + "{" + field + "}" + marker_below(landings), field, "", landings.size(),
                        best.is_named_so};
        for (const auto& [shared, matched] : by_shared_field)
            if (matched.size() > best.found) best = {"", field, shared, matched.size(), best.is_named_so};
        return best;
    }

    /// `/Spawn` if each of those nodes is a door with a marker of that name. Else empty.
    [[nodiscard]] std::string
    marker_below(const std::map<const SceneDoor*, const MapObject*>& landings) const {
        std::map<std::string, std::size_t> uses;
        for (const auto& [door, node] : landings)
            for (const MapObject& child : game_.maps[*door->to_map].objects)
                if (child.layer->path == node->id && node->traits.type != "Marker2D" &&
                    (child.traits.type == "Marker2D" || has_word(child.traits.name, {"spawn*"})))
                    ++uses[child.traits.name];
        for (const auto& [name, count] : uses)
            if (count == landings.size()) return "/" + name;
        return "";
    }

    /// A blank door with a setting such as `target = HOME` is no mistake: its script knows where it leads.
    void add_scripted_doors() {
        const std::string& map_field = main_doors_.front().field->name;
        std::set<std::pair<std::string, std::string>> usual;
        for (const SceneDoor& door : main_doors_)
            for (const Property& field : door.node->traits.properties)
                usual.emplace(field.name, field.value);
        std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> settings;
        for (std::size_t map = 0; map < game_.maps.size(); ++map) {
            for (const MapObject& node : game_.maps[map].objects) {
                const std::vector<Property>& fields = node.traits.properties;
                const auto is_blank = [&](const Property& field) {
                    return field.name == map_field && field.value.empty();
                };
                if (taken_.contains(&node) || std::none_of(fields.begin(), fields.end(), is_blank)) continue;
                for (const Property& field : fields)
                    if (field.line > 0 && means_destination(field.name) &&
                        field.kind == Property::Kind::value && parse_integer(field.value) &&
                        !usual.contains({field.name, field.value}))
                        settings[{field.name, field.value}].push_back(map);
            }
        }
        const auto most =
            std::max_element(settings.begin(), settings.end(),
                             [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
        if (most == settings.end()) return;
        found_.scripted_maps = most->second;
        found_.scripted =
            LinkProposal{.to = "",
                         .reason = "nodes, a script says where the door leads.",
                         .objects = fmt::format(R"("fields": {{{}: "", {}: {}}})", quote(map_field),
                                                quote(most->first.first), quote(most->first.second)),
                         .guess = "a script knows where these doors lead, which is taken to be the start"};
    }

    /// Doors that name no level, and lead to a place in their own.
    void add_jumps(const std::string& field, std::vector<SceneDoor> doors) {
        std::erase_if(doors, [this](const SceneDoor& door) { return taken_.contains(door.node); });
        const bool is_known = landing_fields_.contains(field);
        const auto is_jump = [&](const SceneDoor& door) {
            const auto is_of_a_door = [](const Property& own) {
                return (own.name == "script" || own.name == "scene") &&
                       (means_passage(stem_of(own.value)) || has_word(stem_of(own.value), {"transition*"}));
            };
            const MapObject& node = *door.node;
            const std::string& value = door.field->value;
            const bool is_place = door.field->kind == Property::Kind::node_path
                                      ? value.starts_with("../")
                                      : parse_point(value) && value != "0,0";
            const auto is_its_target = [&](const MapObject& other) {
                return other.traits.name == value && &other != &node;
            };
            const std::vector<MapObject>& others = game_.maps[door.map].objects;
            if (is_known && door.field->kind == Property::Kind::value)
                return door.field->line > 0 && std::any_of(others.begin(), others.end(), is_its_target);
            const bool is_named_so =
                has_word(field, {"dest*", "arrival", "exit", "landing"}) || field == "target";
            return is_place && !node.node->shapes->areas_of(node.node->index).empty() &&
                   (is_known || (is_named_so && std::any_of(node.traits.properties.begin(),
                                                            node.traits.properties.end(), is_of_a_door)));
        };
        const auto jumps = static_cast<std::size_t>(std::count_if(doors.begin(), doors.end(), is_jump));
        if (jumps == 0 || (!is_known && jumps * 2 <= doors.size())) return;
        const bool by_path =
            std::find_if(doors.begin(), doors.end(), is_jump)->field->kind == Property::Kind::node_path;
        found_.links.push_back({.to = quote("{" + field + "}"),
                                .reason = fmt::format("nodes, {} names a place in their own scene.", field),
                                .objects = fmt::format(R"("fields": {{{}: "{}"}})", quote(field),
                                                       by_path ? "../*" : (is_known ? "*" : "*,*"))});
        LinkProposal unread = found_.links.back();
        unread.to.clear();
        unread.guess = field + " does not seem to count in the scene's pixels, so these doors are left out";
        if (!by_path && !is_known) found_.links.back().rivals = {std::move(unread)};
        for (const SceneDoor& door : doors)
            taken_.insert(door.node);
    }

    const Game& game_;
    std::map<std::string, std::size_t> by_reference_;
    DoorsByField by_field_;
    std::vector<SceneDoor> main_doors_;  ///< Those of the commonest field.
    std::set<const MapObject*> taken_;
    std::set<std::string> landing_fields_;
    SceneDoors found_;
};

}  // namespace

SceneDoors find_scene_doors(const Game& game) {
    return SceneDoorFinder(game).find();
}

}  // namespace walkbake::init
