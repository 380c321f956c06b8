#include "doors.hpp"

#include "../vocabulary.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>

namespace walkbake::init {
namespace {

/// `town.ogg` is the town's music, and no way there.
bool has_ending_of_map(std::string_view text) {
    static const std::set<std::string> known{".tmx", ".tmj", ".json", ".ldtkl", ".lua", ".tscn", ".xml"};
    return known.contains(extension_of(text));
}

std::string loose_name(std::string_view text) {
    std::string name = lower(has_ending_of_map(text) ? stem_of(text) : std::string(text));
    std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    return name;
}

/// What is left of a name without a number before it, and without a word that any map could have.
std::string hint_in(std::string_view text) {
    std::string name = loose_name(text);
    if (const auto number = parse_integer(name)) return std::to_string(*number);
    name.erase(0, name.find_first_not_of("0123456789"));
    for (const std::string_view word : {"map", "level", "scene", "room", "stage", "screen"}) {
        if (name.starts_with(word)) return name.substr(word.size());
        if (name.ends_with(word)) return name.substr(0, name.size() - word.size());
    }
    return name;
}

std::optional<std::size_t> only_map_at(const std::multimap<std::string, std::size_t>& maps,
                                       const std::string& key) {
    return !key.empty() && maps.count(key) == 1 ? std::optional(maps.find(key)->second) : std::nullopt;
}

}  // namespace

std::string_view Slot::value_in(const MapObject& object) const {
    if (is_field) {
        const auto values = values_for({.field = Pattern::literal(key)}, object, false);
        return values.empty() ? "" : trim(values.front());
    }
    if (key == "id") return object.id;
    if (key == "layer") return object.layer->traits.name;
    return key == "name" ? object.traits.name : object.traits.type;
}

std::string Slot::text() const {
    return is_field ? quote(key) : "the " + key;
}

std::string pick_keys_of(const std::vector<SlotTest>& tests) {
    std::vector<std::string> own;
    std::vector<std::string> fields;
    for (auto test = tests.begin(); test != tests.end(); ++test) {
        const auto is_same = [&](const SlotTest& later) { return later.first == test->first; };
        if (std::none_of(std::next(test), tests.end(), is_same))
            (test->first.is_field ? fields : own).push_back(quote(test->first.key) + ": " + test->second);
    }
    if (!fields.empty()) own.push_back(fmt::format(R"("fields": {{{}}})", fmt::join(fields, ", ")));
    return fmt::format("{}", fmt::join(own, ", "));
}

std::vector<Slot> fields_of(std::span<const Door> doors) {
    std::set<std::string> seen;
    std::vector<Slot> fields;
    for (const Door& door : doors)
        for (const Property& field : door.object->traits.properties)
            if (!field.value.empty() && seen.insert(lower(field.name)).second) fields.push_back({field.name});
    return fields;
}

SlotTest DoorKind::test() const {
    return {slot, quote(label)};
}

std::vector<SlotTest> DoorKind::tests_with(const Slot& wanted) const {
    const auto lacks_it = [&](const MapObject* object) { return wanted.value_in(*object).empty(); };
    std::vector<Door> lacking = doors;
    std::erase_if(lacking, [&](const Door& door) { return !lacks_it(door.object); });
    // A rare door that has a position to land at has lost its map, which `check` must tell.
    const auto has_landing = [](const Door& door) {
        const std::vector<Slot> fields = fields_of({&door, 1});
        return std::any_of(fields.begin(), fields.end(), [&](const Slot& x) {
            return std::any_of(fields.begin(), fields.end(),
                               [&](const Slot& y) { return are_axes(x.key, y.key); });
        });
    };
    const bool are_slips = lacking.size() < habit_among(doors.size()) &&
                           std::all_of(lacking.begin(), lacking.end(), has_landing);
    if (are_slips && std::none_of(strangers.begin(), strangers.end(), lacks_it)) return {test()};
    return {test(), {wanted, R"("?*")"}};
}

std::string MapNaming::objects() const {
    const std::string keys = pick_keys_of(tests);
    return parse.empty() ? keys
                         : fmt::format(R"({}, "parse": {{{}: {}}})", keys, quote(slot.key), quote(parse));
}

LinkTrial::LinkTrial(const World& bare, std::span<const MapSurvey> surveys)
    : world(bare), maps(surveys), map_names_(bare.map_names()) {
    for (std::size_t map = 0; map < maps.size(); ++map) {
        targets_.add(map, std::make_shared<const LinkTargets>(LinkTargets{maps[map].objects}));
        const std::string& name = world.map(map).name;
        by_loose_name_.emplace(loose_name(name), map);
        const std::string number = name.substr(name.find_last_not_of("0123456789") + 1);
        for (const std::string& hint : std::set{hint_in(name), hint_in(number)})
            by_hint_.emplace(hint, map);
    }
    sort_into_kinds();
}

void LinkTrial::sort_into_kinds() {
    // Where the type says which map, the name says that it is a door.
    std::map<std::string, int> with_map_as_type;
    for (const MapSurvey& map : maps)
        for (const MapObject& object : map.objects)
            if (!object.traits.name.empty() && map_loosely_named(object.traits.type))
                ++with_map_as_type[object.traits.name];
    const auto slot_for = [&](const MapObject& object) {
        const std::string& type = object.traits.type;
        if (means_passage(type) || means_arrival(type)) return "type";
        const std::string& name = object.traits.name;
        if (type.empty() && means_passage(name) && words_of(name).front() == lower(name)) return "name";
        const auto named = with_map_as_type.find(object.traits.name);
        if (named != with_map_as_type.end() && named->second > 1 && named->first != type) return "name";
        const bool is_map = map_loosely_named(type) && type != object.traits.name;
        return type.empty() || is_map || means_passage(object.layer->traits.name) ? "layer" : "type";
    };

    std::map<std::pair<std::string, std::string>, DoorKind, std::greater<>> by_test;
    for (std::size_t map = 0; map < maps.size(); ++map) {
        for (const MapObject& object : maps[map].objects) {
            const Slot slot{slot_for(object), false};
            const std::string label(slot.value_in(object));
            by_test.try_emplace({slot.key, lower(label)}, DoorKind{slot, label})
                .first->second.doors.push_back({map, &object});
        }
    }
    for (const MapSurvey& map : maps) {
        for (const MapObject& object : map.objects) {
            for (const std::string key : {"type", "name", "layer"}) {
                const auto kind = by_test.find({key, lower(Slot{key, false}.value_in(object))});
                if (kind != by_test.end() && key != slot_for(object))
                    kind->second.strangers.push_back(&object);
            }
        }
    }
    for (auto& [test, kind] : by_test)
        kinds.push_back(std::move(kind));
}

std::vector<WorldLink> LinkTrial::resolve(const LinkProposal& link, std::span<const Door> doors) const {
    const PointUnits units = link.units.value_or(PointUnits::pixels);
    const Json entry = Json::parse({"", link.json(units)});
    const Pick objects = read_pick(entry.at("objects"));
    const Json to = entry.at("to");
    const auto target = to.is(Json::Kind::object) ? std::optional(read_pick(to)) : std::nullopt;
    // The bare world has no aliases yet.
    const auto unaliased = [&](const std::string& name) {
        const auto alias = link.aliases.find(name);
        return alias == link.aliases.end() ? name : alias->second;
    };
    std::vector<WorldLink> links;
    for (const Door& door : doors) {
        for (const Match& match : matches_of(objects, *door.object)) {
            LinkSpec spec;
            spec.at = anchor_of(door.object->figure);
            if (target) {
                TargetPick pick = fill_in(*target, match);
                for (Pick::Test& test : pick.pick.tests)
                    if (test.key == Pick::Key::level)
                        test.any_of.front() = Pattern::literal(unaliased(test.any_of.front().text()));
                spec.to_pick = std::make_shared<const TargetPick>(std::move(pick));
            } else {
                const std::string place = fill_in(to.string(), match).texts.front();
                const std::size_t colon = std::min(place.find(':'), place.size());
                spec.to = {unaliased(place.substr(0, colon)) + place.substr(colon), {}, units};
            }
            if (WorldLink tried = world.try_link(door.map, spec, targets_); tried.landing)
                links.push_back(std::move(tried));
        }
    }
    return links;
}

std::optional<std::size_t> LinkTrial::map_named(std::string_view text) const {
    const auto map = world.find_map(text);
    return map && (text.ends_with(world.map(*map).name) || has_ending_of_map(text)) ? map : std::nullopt;
}

std::optional<std::size_t> LinkTrial::map_loosely_named(std::string_view text) const {
    if (text.empty()) return std::nullopt;
    if (const auto map = map_named(text)) return map;
    return only_map_at(by_loose_name_, loose_name(text));
}

std::optional<std::size_t> LinkTrial::map_hinted_at(std::string_view text) const {
    return only_map_at(by_hint_, hint_in(text));
}

bool LinkTrial::nearly_names_map(std::string_view text) const {
    // `cave_boss` is close to `cave` too, and is no slip.
    const auto name = map_names_.nearest(text);
    return name && name->size() <= text.size() + 1 && text.size() <= name->size() + 1;
}

}  // namespace walkbake::init
