#include "editor.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

bool same_text(std::string_view a, std::string_view b) {
    return a.size() == b.size() && lower(a) == lower(b);
}

/// With its groups: `Town/Walls`.
std::string path_of(std::span<const LayerEntry> layers, std::size_t index) {
    const LayerEntry& layer = layers[index];
    return layer.parent ? path_of(layers, *layer.parent) + "/" + layer.traits.name : layer.traits.name;
}

std::vector<std::string> paths_where(std::span<const LayerEntry> layers,
                                     const std::function<bool(std::size_t)>& wanted) {
    std::vector<std::string> paths;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (wanted(i)) paths.push_back(path_of(layers, i));
    }
    return paths;
}

/// All of them, since the user has to pick from these.
std::string list_of(std::span<const LayerEntry> layers) {
    std::string list;
    for (std::size_t i = 0; i < layers.size(); ++i)
        list += (i == 0 ? "" : ", ") + quote(path_of(layers, i));
    return layers.empty() ? "it has no layers" : "its layers are " + list;
}

/// An exact match wins over one in another letter case.
void mark_named(std::span<const LayerEntry> layers, const std::string& name, std::vector<bool>& chosen,
                const Place& place) {
    for (const bool exact : {true, false}) {
        const auto matches = [&](const std::string& text) {
            return exact ? text == name : same_text(text, name);
        };
        bool found = false;
        for (std::size_t i = 0; i < layers.size(); ++i) {
            if (matches(layers[i].traits.name) || matches(path_of(layers, i))) chosen[i] = found = true;
        }
        if (found) return;
    }
    const std::string hint = suggest(name, paths_where(layers, [](std::size_t) { return true; }));
    throw Error(place, "the map has no layer " + quote(name),
                hint.ends_with('?') ? list_of(layers) + "; " + hint : list_of(layers));
}

bool has_conventional_name(const LayerEntry& layer) {
    const std::string name = lower(trim(layer.traits.name));
    return name == "collision" || name == "collisions" || name == "obstacles" || name == "walls";
}

}  // namespace

std::string scalar_text(const Json& value) {
    if (value.is(Json::Kind::boolean)) return value.boolean() ? "true" : "false";
    if (value.is(Json::Kind::number)) return fmt::format("{}", value.number());
    return value.string();
}

bool same_value(std::string_view a, std::string_view b) {
    if (same_text(trim(a), trim(b))) return true;
    const auto number = parse_number(a);
    return number && number == parse_number(b);
}

std::vector<std::string_view> Traits::values_of(std::string_view key) const {
    std::vector<std::string_view> values;
    for (const Property& property : properties) {
        if (same_text(property.name, key)) values.emplace_back(property.value);
    }
    if (!name.empty() && same_text(key, "name")) values.emplace_back(name);
    if (!type.empty() && (same_text(key, "type") || same_text(key, "class"))) values.emplace_back(type);
    return values;
}

void Traits::inherit(const Traits& base) {
    if (name.empty()) name = base.name;
    if (type.empty()) type = base.type;
    std::set<std::string> own;
    for (const Property& property : properties)
        own.insert(property.name);
    for (const Property& property : base.properties) {
        if (!own.contains(property.name)) properties.push_back(property);
    }
}

void Traits::add(const std::string& key, const Json& value) {
    if (value.is(Json::Kind::array)) {
        for (const Json& item : value.items())
            add(key, item);
    } else if (value.is(Json::Kind::object)) {
        for (const Json& member : value.members())
            add(fmt::format("{}.{}", key, member.key()), member);
    } else if (!value.is(Json::Kind::null)) {
        properties.push_back({key, scalar_text(value)});
    }
}

Filter::Filter(std::span<const std::string> where, Place place) : place_(std::move(place)) {
    for (const std::string_view condition : where) {
        const std::size_t equals = condition.find('=');
        const std::string_view key = trim(condition.substr(0, equals));
        if (equals == std::string_view::npos || key.empty()) {
            throw Error(place_, quote(condition) + " is not a condition",
                        "write --where PROPERTY=VALUE, such as --where collides=true");
        }
        conditions_.push_back({std::string(key), std::string(trim(condition.substr(equals + 1)))});
    }
}

bool Filter::accepts(std::span<const Traits* const> owners) {
    if (empty()) return true;
    if (!owners.empty()) learn(*owners.front());
    for (const Property& condition : conditions_) {
        for (const Traits* owner : owners) {
            const auto values = owner->values_of(condition.name);
            for (const std::string_view value : values) {
                if (same_value(value, condition.value)) return accepted_any_ = true;
            }
            if (!values.empty()) break;
        }
    }
    return false;
}

void Filter::learn(const Traits& traits) {
    if (empty() || accepted_any_) return;
    for (const Property& property : traits.properties)
        known_.insert(property.name);
}

void Filter::report(Session& session) const {
    if (empty() || accepted_any_) return;
    std::vector<std::string> known(known_.begin(), known_.end());
    known.insert(known.end(), {"name", "type", "class"});
    for (const Property& condition : conditions_) {
        const auto is_it = [&](const std::string& name) { return same_text(name, condition.name); };
        if (std::none_of(known.begin(), known.end(), is_it)) {
            throw Error(place_, "no tile, object or layer has the property " + quote(condition.name),
                        suggest(condition.name, known));
        }
    }
    session.warn(place_, "nothing blocks: no tile, object or layer meets --where");
}

std::vector<bool> choose_layers(Session& session, std::span<const LayerEntry> layers,
                                std::span<const std::string> names, Filter& filter, const Place& place,
                                std::optional<std::size_t> fallback) {
    std::vector<bool> chosen(layers.size());
    const bool by_filter = names.empty() && !filter.empty();
    for (const std::string& name : names)
        mark_named(layers, name, chosen, place);
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const Traits* own = &layers[i].traits;
        filter.learn(*own);
        if (by_filter) chosen[i] = filter.accepts({&own, 1}) || (layers[i].visible && !layers[i].parent);
        if (names.empty() && !by_filter) chosen[i] = has_conventional_name(layers[i]);
    }

    if (names.empty() && !by_filter) {
        if (fallback && std::count(chosen.begin(), chosen.end(), true) == 0) chosen[*fallback] = true;
        const auto taken = paths_where(layers, [&](std::size_t i) { return bool(chosen[i]); });
        if (taken.empty()) {
            throw Error(place, "cannot tell which layer blocks",
                        "choose with --layer NAME or --where PROPERTY=VALUE; " + list_of(layers));
        }
        session.note(place, fmt::format("taking layer{} {} as what blocks; --layer chooses another",
                                        taken.size() == 1 ? "" : "s", quote_all(taken)));
    }

    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (layers[i].parent && layers[i].visible && chosen[*layers[i].parent]) chosen[i] = true;
    }
    const auto hidden = paths_where(layers, [&](std::size_t i) {
        return !chosen[i] && (layers[i].parent ? bool(chosen[*layers[i].parent]) : by_filter);
    });
    if (!hidden.empty()) {
        session.note(place, fmt::format("leaving out {}: a hidden layer counts only if --layer names it",
                                        quote_all(hidden)));
    }
    return chosen;
}

}  // namespace walkbake
