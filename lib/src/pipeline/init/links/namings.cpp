// Where doors keep the name of the map that they lead to.
#include "../vocabulary.hpp"
#include "doors.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace walkbake::init {
namespace {

/// What stands before or after a map's name, as in `toCave` or `cave_door`.
struct Affix {
    std::string before;  ///< A `*` at its start is any text.
    std::string after;

    [[nodiscard]] bool empty() const { return before.empty() && after.empty(); }
    /// The rest of `value`. Empty if it has not this affix.
    [[nodiscard]] std::string_view strip(std::string_view value) const {
        const std::string text = lower(value);
        const bool is_open = before.starts_with('*');
        const std::string_view lead = std::string_view(before).substr(is_open ? 1 : 0);
        const std::size_t at = text.find(lead);
        if (at == text.npos || (at > 0 && !is_open) || !text.ends_with(after)) return "";
        const std::size_t start = at + lead.size();
        return start + after.size() < text.size() ? value.substr(start, text.size() - start - after.size())
                                                  : "";
    }
};

/// `door_to_`, `Enter` or `->`, but not `from_`, which names a place to land on.
bool announces_way(std::string_view text) {
    const std::vector<std::string> words = words_of(text);
    return (!words.empty() || trim(text).ends_with('>')) && text.find_first_of("*?{}") == text.npos &&
           std::all_of(words.begin(), words.end(), [](const std::string& word) {
               return means_passage(word) ||
                      has_word(word, {"to", "go", "enter", "into", "load", "change", "travel", "gate", "tp",
                                      "map", "level", "scene"});
           });
}

/// The empty one first.
std::vector<Affix> affixes_in(const LinkTrial& trial, const DoorKind& kind, const Slot& slot) {
    constexpr std::size_t longest = 24;
    std::set<std::string_view> values;
    for (const Door& door : kind.doors)
        values.insert(slot.value_in(*door.object));
    std::set<std::pair<std::string, std::string>> found{{"", ""}};
    for (const std::string_view value : values) {
        if (value.find(',') != value.npos || trial.map_loosely_named(value)) continue;
        // `town_to_cave` or `stairs to cave`.
        for (const std::string_view mark : {"_to_", "-to-", " to "}) {
            const std::size_t at = lower(value).find(mark);
            if (at != value.npos && !announces_way(value.substr(0, at)) &&
                trial.map_loosely_named(value.substr(at + mark.size())))
                found.emplace("*" + std::string(mark), "");
        }
        for (std::size_t size = 1; size < std::min(value.size(), longest); ++size) {
            const std::size_t rest = value.size() - size;
            // `to_` is the affix of `to_cave`, though `_cave` loosely names a map too.
            const auto is_mark = [&](std::size_t at) {
                return words_of(value.substr(at, 1)).empty() && !parse_integer(value.substr(at, 1));
            };
            if (!is_mark(size) && trial.map_loosely_named(value.substr(size)) &&
                announces_way(value.substr(0, size)))
                found.emplace(lower(value.substr(0, size)), "");
            // `cave:door` is a place in the cave.
            if (!is_mark(rest - 1) && value[rest] != ':' && trial.map_loosely_named(value.substr(0, rest)) &&
                announces_way(value.substr(rest)))
                found.emplace("", lower(value.substr(rest)));
        }
    }
    std::vector<Affix> affixes;
    for (const auto& [before, after] : found)
        affixes.push_back({before, after});
    return affixes;
}

/// The spelling that most doors have for each map, in lower case.
template <class Lookup>
std::map<std::size_t, std::string> usual_spellings(std::span<const std::string_view> names, Lookup map_of) {
    std::map<std::string, int> counts;
    std::map<std::size_t, std::string> usual;
    for (const std::string_view name : names) {
        const std::optional<std::size_t> map = map_of(name);
        if (!map) continue;
        const int count = ++counts[lower(name)];
        if (count > counts[usual[*map]]) usual[*map] = lower(name);
    }
    return usual;
}

/// Whether `object` is meant as a door, though it may name no map. `to_cvae` is, and `torch` is not.
bool is_meant_as_door(const MapObject& object, const DoorKind& kind, const Slot& slot, const Affix& affix) {
    if (slot.is_field || means_passage(kind.label)) return true;
    const std::vector<std::string> words = words_of(slot.value_in(object));
    const std::vector<std::string> own = words_of(affix.before + affix.after);
    return !own.empty() && std::search(words.begin(), words.end(), own.begin(), own.end()) != words.end();
}

/// Lists the doors' values where nothing else tells them from their neighbours.
std::vector<SlotTest> tests_for(const DoorKind& kind, const MapNaming& naming, const Affix& affix,
                                bool has_neighbours) {
    const Slot& slot = naming.slot;
    const auto is_taken = [&](const MapObject* other) { return !affix.strip(slot.value_in(*other)).empty(); };
    if (!has_neighbours &&
        (slot.is_field || std::none_of(kind.strangers.begin(), kind.strangers.end(), is_taken)))
        return affix.empty() ? kind.tests_with(slot) : std::vector{kind.test()};
    std::set<std::string> values;
    for (const Door& door : naming.doors)
        values.insert(quote(slot.value_in(*door.object)));
    for (const std::string& name : naming.missing)
        values.insert(quote(affix.before + name + affix.after));
    return {kind.test(), {slot, fmt::format("[{}]", fmt::join(values, ", "))}};
}

std::optional<MapNaming> naming_by(const LinkTrial& trial, const DoorKind& kind, const Slot& slot,
                                   const Affix& affix) {
    const auto name_in = [&](const Door& door) { return affix.strip(slot.value_in(*door.object)); };
    const bool may_hint = slot.is_field && means_destination(slot.key);
    const bool may_be_number =
        means_passage(kind.label) && has_word(slot.key, {"map", "level", "room", "scene"});
    const auto loosely_named = [&](std::string_view name) {
        const auto map = trial.map_loosely_named(name);
        return map || !may_hint || (parse_number(name) && !may_be_number) ? map : trial.map_hinted_at(name);
    };
    // One name in the wrong letter case is a slip, which `check` must tell. Most of them are a habit.
    int lead_of_loose = 0;
    std::vector<std::string_view> names;
    for (const Door& door : kind.doors) {
        const std::string_view name = names.emplace_back(name_in(door));
        if (loosely_named(name)) lead_of_loose += trial.map_named(name) ? -1 : 1;
    }
    // So is a second way to spell one map.
    const std::map<std::size_t, std::string> usual = usual_spellings(names, loosely_named);
    const auto map_of = [&](std::string_view name) {
        const auto map = lead_of_loose > 0 ? loosely_named(name) : std::nullopt;
        return map && usual.at(*map) == lower(name) ? map : trial.map_named(name);
    };

    MapNaming naming{slot, affix.empty() ? slot.placeholder() : "{map}"};
    naming.sounds_like_way = means_passage(kind.label) || !affix.empty() ||
                             (slot.is_field && (means_passage(slot.key) || means_destination(slot.key)));
    bool leaves = false;
    std::vector<std::string> neighbours;
    // Where maps are numbered, any count or id would seem to name one.
    bool is_mere_number = slot.is_field ? !means_destination(slot.key) : !naming.sounds_like_way;
    for (Door door : kind.doors) {
        const std::string name(name_in(door));
        if (name.empty()) continue;
        is_mere_number = is_mere_number && parse_number(name);
        if (const auto map = map_of(name)) {
            door.to_map = *map;
            naming.doors.push_back(door);
            leaves = leaves || *map != door.map;
            if (!trial.map_named(name)) naming.aliases.emplace(name, trial.world.map(*map).name);
            naming.has_guessed_aliases = naming.has_guessed_aliases || !trial.map_loosely_named(name);
        } else if (is_meant_as_door(*door.object, kind, slot, affix)) {
            naming.missing.push_back(name);
        } else {
            neighbours.push_back(name);
        }
    }
    if (!leaves || naming.doors.size() < naming.missing.size() || is_mere_number) return std::nullopt;
    bool has_neighbours = false;
    for (const std::string& name : neighbours) {
        if (trial.nearly_names_map(name)) {
            naming.missing.push_back(name);
        } else {
            has_neighbours = true;
        }
    }
    const auto is_called_door = [](const Door& door) { return means_passage(door.object->traits.name); };
    naming.sounds_like_way =
        naming.sounds_like_way ||
        (slot.key == "type" && std::all_of(naming.doors.begin(), naming.doors.end(), is_called_door));
    naming.tests = tests_for(kind, naming, affix, has_neighbours);
    if (!affix.empty()) naming.parse = affix.before + "{map}" + affix.after;
    return naming;
}

}  // namespace

std::vector<MapNaming> namings_of(const LinkTrial& trial, const DoorKind& kind) {
    std::vector<Slot> slots = fields_of(kind.doors);
    for (const char* own : {"name", "type"})
        if (kind.slot.key != own) slots.push_back({own, false});
    // A place to land on is often named after the map that one comes from, but not as `to_cave`.
    const bool are_landings = means_arrival(kind.label) && !means_passage(kind.label);
    std::vector<MapNaming> namings;
    for (const Slot& slot : slots) {
        for (const Affix& affix : affixes_in(trial, kind, slot)) {
            if (are_landings && !slot.is_field && affix.empty()) continue;
            if (auto naming = naming_by(trial, kind, slot, affix)) namings.push_back(*std::move(naming));
        }
    }
    return namings;
}

}  // namespace walkbake::init
