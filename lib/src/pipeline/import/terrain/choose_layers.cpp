#include "rulebook.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace walkbake {
namespace {

/// Each once, since joined levels have the same layers.
template <class Wanted>
std::vector<std::string> paths_where(const EditorMap& map, Wanted wanted) {
    std::vector<std::string> paths;
    std::set<std::string> seen;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        const std::string& path = map.layers[i].info->path;
        if (wanted(i) && seen.insert(path).second) paths.push_back(path);
    }
    return paths;
}

std::vector<std::string> all_paths(const EditorMap& map) {
    return paths_where(map, [](std::size_t) { return true; });
}

/// All of them, since the user has to pick from these.
std::string list_of_layers(const EditorMap& map) {
    std::vector<std::string> paths = all_paths(map);
    std::transform(paths.begin(), paths.end(), paths.begin(), quote);
    return paths.empty() ? "it has no layers" : fmt::format("its layers are {}", fmt::join(paths, ", "));
}

/// An exact match wins over one in another letter case.
void mark_named(const EditorMap& map, const std::string& name, std::vector<bool>& chosen) {
    for (const bool exact : {true, false}) {
        const auto matches = [&](const std::string& text) {
            return exact ? text == name : equal_ignoring_case(text, name);
        };
        bool found = false;
        for (std::size_t i = 0; i < map.layers.size(); ++i) {
            const LayerInfo& layer = *map.layers[i].info;
            if (matches(layer.traits.name) || matches(layer.path)) chosen[i] = found = true;
        }
        if (found) return;
    }
    const std::string hint = suggest(name, all_paths(map));
    throw Error(map.place, "the map has no layer " + quote(name),
                list_of_layers(map) + (hint.ends_with('?') ? "; " + hint : ""));
}

void mark_conventional(Session& session, const EditorMap& map, const EditorChoice& choice,
                       std::vector<bool>& chosen) {
    for (std::size_t i = 0; i < map.layers.size(); ++i)
        chosen[i] = has_conventional_name(*map.layers[i].info);
    std::vector<std::string> taken = paths_where(map, [&](std::size_t i) { return bool{chosen[i]}; });
    if (taken.empty() && !choice.values.empty()) {
        taken = paths_where(map,
                            [&](std::size_t i) { return map.layers[i].kind == EditorLayer::Kind::int_grid; });
        if (taken.size() == 1) {
            mark_named(map, taken.front(), chosen);
        } else {
            taken.clear();
        }
    }
    if (taken.empty()) {
        throw Error(map.place, "cannot tell which layer blocks",
                    "choose with --layer NAME or --where PROPERTY=VALUE; " + list_of_layers(map));
    }
    session.note(map.place, fmt::format("taking layer{} {} as what blocks; --layer chooses another",
                                        taken.size() == 1 ? "" : "s", quote_all(taken)));
}

bool meets_a_condition(const EditorLayer& layer, std::span<const Pick> conditions) {
    const Piece itself{layer.info->traits, layer.info};
    return std::any_of(conditions.begin(), conditions.end(),
                       [&](const Pick& condition) { return passes(condition.tests.front(), itself, false); });
}

void require_values(const EditorMap& map, const EditorChoice& choice, const std::vector<bool>& chosen) {
    if (choice.values.empty() || map.kind != MapKind::ldtk) return;
    const auto is_chosen_grid = [&](std::size_t i) {
        return chosen[i] && map.layers[i].kind == EditorLayer::Kind::int_grid;
    };
    if (paths_where(map, is_chosen_grid).empty())
        throw Error(map.place, "--values needs an IntGrid layer, and none is chosen",
                    "name one with --layer; " + list_of_layers(map));
    std::map<std::int64_t, std::string> known;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        if (!is_chosen_grid(i)) continue;
        for (const Piece& value : map.layers[i].defined()) {
            const std::string& name = value.traits.name;
            known[parse_integer(value.tile).value_or(0)] =
                value.tile + (name.empty() ? "" : " (" + name + ")");
        }
    }
    for (const int wanted : choice.values) {
        if (known.empty() || known.contains(wanted)) continue;
        std::vector<std::string> list;
        for (const auto& [number, text] : known)
            list.push_back(text);
        throw Error(map.place, fmt::format("no chosen layer has the IntGrid value {}", wanted),
                    fmt::format("choose --values from {}", fmt::join(list, ", ")));
    }
}

}  // namespace

bool is_named_for_collision(const LayerInfo& layer) {
    const std::string name = lower(trim(layer.traits.name));
    return name == "collision" || name == "collisions";
}

bool has_conventional_name(const LayerInfo& layer) {
    const std::string name = lower(trim(layer.traits.name));
    return is_named_for_collision(layer) || name == "obstacles" || name == "walls";
}

std::vector<bool> choose_layers(Session& session, const EditorMap& map, const EditorChoice& choice,
                                std::span<const Pick> conditions) {
    const std::vector<EditorLayer>& layers = map.layers;
    std::vector<bool> chosen(layers.size());
    const bool by_conditions = choice.layers.empty() && !conditions.empty();
    for (const std::string& name : choice.layers)
        mark_named(map, name, chosen);
    // Authors hide such a layer to see the art under it.
    const auto counts = [](const EditorLayer& layer) {
        return layer.visible || has_conventional_name(*layer.info);
    };
    for (std::size_t i = 0; by_conditions && i < layers.size(); ++i)
        chosen[i] = (counts(layers[i]) && !layers[i].parent) || meets_a_condition(layers[i], conditions);
    if (choice.layers.empty() && conditions.empty()) mark_conventional(session, map, choice, chosen);

    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (layers[i].parent && counts(layers[i]) && chosen[*layers[i].parent]) chosen[i] = true;
    }
    require_values(map, choice, chosen);
    return chosen;
}

}  // namespace walkbake
