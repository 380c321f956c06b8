// Where in its map a door lands. The readings are drawn from what some of the doors find over there.
#include "../vocabulary.hpp"
#include "doors.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake::init {
namespace {

/// A habit that none of this many doors shows is not the game's.
constexpr std::size_t doors_sampled = 32;

std::vector<Slot> slots_of(const MapObject& object) {
    std::vector<Slot> slots{{"name", false}, {"type", false}};
    for (const Property& field : object.traits.properties)
        slots.push_back({field.name});
    return slots;
}

/// What tells the sort of `object`, apart from the slot `taken`.
SlotTest sort_of(const MapObject& object, const Slot& taken) {
    for (const char* key : {"type", "name"})
        if (const Slot slot{key, false}; slot != taken && !slot.value_in(object).empty())
            return {slot, quote(slot.value_in(object))};
    return {{"layer", false}, quote(object.layer->traits.name)};
}

/// A test that `slot` names the door's own map, in the way that `value` names `map`.
std::optional<SlotTest> test_for_origin(const Slot& slot, std::string_view value, const std::string& map) {
    constexpr std::size_t longest_rest = 24;
    const std::size_t at = lower(value).find(lower(map));
    if (at == std::string::npos || value.size() > map.size() + longest_rest ||
        value.find_first_of("*?{}") != value.npos)
        return std::nullopt;
    return SlotTest{slot, quote(std::string(value).replace(at, map.size(), "{level}"))};
}

/// Gathers readings, each once.
class Readings {
public:
    Readings(const LinkTrial& trial, const MapNaming& naming) : trial_(trial), naming_(naming) {
        for (const Door& door : naming.doors)
            doors_.insert(door.object);
    }

    [[nodiscard]] bool is_door(const MapObject& object) const { return doors_.contains(&object); }

    /// Calls `visit(door, object)` for some doors and each object of the map that they lead to.
    template <class Visit>
    void for_each_sample(Visit visit) const {
        const std::size_t step = naming_.doors.size() / doors_sampled + 1;
        for (std::size_t i = 0; i < naming_.doors.size(); i += step)
            for (const MapObject& object : trial_.maps[naming_.doors[i].to_map].objects)
                visit(naming_.doors[i], object);
    }

    void add_place(const std::string& place, const std::string& reason,
                   std::optional<PointUnits> units = {}) {
        add({quote(naming_.map + ":" + place), reason, units});
    }

    /// A door is often too thin to stand on, or part of a wall, so games put the player next to it.
    void add_pick(const std::vector<SlotTest>& tests, const std::string& reason, bool is_door,
                  bool is_nearest = false) {
        add({fmt::format(R"({{"level": {}, {}{}{}}})", quote(naming_.map), pick_keys_of(tests),
                         is_nearest ? R"(, "nearest": true)" : "", is_door ? R"(, "beside": true)" : ""),
             reason});
    }

    std::vector<LinkProposal> take() { return std::move(links_); }

private:
    void add(LinkProposal link) {
        if (seen_.insert(link.to).second) links_.push_back(std::move(link));
    }

    const LinkTrial& trial_;
    const MapNaming& naming_;
    std::set<const MapObject*> doors_;
    std::set<std::string> seen_;
    std::vector<LinkProposal> links_;
};

void add_positions_and_points(const MapNaming& naming, std::span<const Slot> fields, Readings& readings) {
    const auto may_be_position = [](const Slot& field) {
        return !has_word(field.key, {"offset", "face", "scale", "size"});
    };
    for (const Slot& x : fields)
        for (const Slot& y : fields)
            if (may_be_position(x) && are_axes(x.key, y.key))
                readings.add_place(x.placeholder() + "," + y.placeholder(),
                                   x.text() + " and " + y.text() + " are a position there",
                                   PointUnits::pixels);
    for (const Slot& field : fields) {
        const auto has_pair = [&](const Door& door) {
            return parse_point(field.value_in(*door.object)).has_value();
        };
        if (std::none_of(naming.doors.begin(), naming.doors.end(), has_pair)) {
            readings.add_place(field.placeholder(), field.text() + " names an object there");
        } else if (may_be_position(field)) {
            readings.add_place(field.placeholder(), field.text() + " is a position there",
                               PointUnits::pixels);
        }
    }
}

/// `there` has in `slot` what the door has in `field`. That may be enough to find it, or its sort must be
/// given too, or that it names the map `origin`.
void add_partner(const Slot& field, const MapObject& there, const Slot& slot, const std::string& origin,
                 Readings& readings) {
    const SlotTest same{slot, quote(field.placeholder())};
    const std::string reason = fmt::format("{} is {} of an object there", field.text(),
                                           slot.is_field ? "the " + slot.text() : slot.text());
    const bool is_door = readings.is_door(there);
    readings.add_pick({same}, reason, is_door);
    readings.add_pick({sort_of(there, slot), same}, reason, is_door);
    for (const Slot& other : slots_of(there))
        if (const auto back = test_for_origin(other, other.value_in(there), origin); back && other != slot)
            readings.add_pick({same, *back}, reason + ", which leads back", is_door);
}

}  // namespace

std::vector<LinkProposal> landings_by_fields(const LinkTrial& trial, const MapNaming& naming) {
    std::vector<Slot> fields = fields_of(naming.doors);
    std::erase(fields, naming.slot);
    // How the player looks when he arrives says nothing of where.
    std::erase_if(fields, [](const Slot& field) {
        return has_word(field.key,
                        {"dir", "direction", "facing", "texture", "sprite", "anim*", "sound", "music"});
    });
    const auto points_away = [](const Slot& field) {
        return means_destination(field.key) || means_arrival(field.key) || means_passage(field.key);
    };
    std::stable_partition(fields.begin(), fields.end(), points_away);
    Readings readings(trial, naming);
    add_positions_and_points(naming, fields, readings);

    std::erase_if(fields, [&](const Slot& field) {
        return !points_away(field) && !has_word(field.key, {"id", "tag", "pair"}) &&
               !has_only_words(field.key, {"pos", "position", "point", "marker", "anchor", "name", "number",
                                           "index", "channel"});
    });
    // `to_door` means the twin's `door`, though in a pair of doors it may equal the twin's `to_door` too.
    for (const bool takes_destinations : {false, true}) {
        readings.for_each_sample([&](const Door& door, const MapObject& there) {
            for (const Slot& field : fields) {
                const std::string value = normal_value(field.value_in(*door.object));
                std::vector<Slot> slots = slots_of(there);
                if (points_away(field)) slots.push_back({"id", false});
                for (const Slot& slot : slots)
                    if (means_destination(slot.key) == takes_destinations && !value.empty() &&
                        normal_value(slot.value_in(there)) == value)
                        add_partner(field, there, slot, trial.world.map(door.map).name, readings);
            }
        });
    }
    return readings.take();
}

std::vector<LinkProposal> landings_by_origin(const LinkTrial& trial, const MapNaming& naming) {
    Readings readings(trial, naming);
    readings.for_each_sample([&](const Door& door, const MapObject& there) {
        if (readings.is_door(there)) return;
        const std::string& origin = trial.world.map(door.map).name;
        for (const Slot& slot : slots_of(there)) {
            const std::string_view value = slot.value_in(there);
            const auto back = test_for_origin(slot, value, origin);
            if (!back) continue;
            const std::string reason =
                fmt::format("it lands where {} names the map that it comes from", slot.text());
            if (const std::size_t at = value.find(origin); slot == Slot{"name", false} && at != value.npos)
                readings.add_place(std::string(value).replace(at, origin.size(), "{level}"), reason);
            readings.add_pick({sort_of(there, slot), *back}, reason, false);
            readings.add_pick({sort_of(there, slot), *back}, reason, false, true);
        }
    });
    return readings.take();
}

std::vector<LinkProposal> landings_by_habit(const LinkTrial& trial, const DoorKind& kind,
                                            const MapNaming& naming) {
    Readings readings(trial, naming);
    for (const bool is_nearest : {false, true}) {
        readings.for_each_sample([&](const Door&, const MapObject& there) {
            const auto label = readings.is_door(there) ? std::nullopt : arrival_label_of(there);
            if (!label) return;
            const std::string reason = "it is taken to land on that map's " + quote(label->text) +
                                       (is_nearest ? " that is nearest to the way back" : "");
            if (label->key == "name" && !is_nearest) {
                readings.add_place(label->text, reason);
            } else {
                readings.add_pick({{{label->key, false}, quote(label->text)}}, reason, false, is_nearest);
            }
        });
    }
    const std::string reason = "it is taken to land at the one that leads back";
    for (const bool is_nearest : {false, true}) {
        if (naming.parse.starts_with('*')) {
            const std::string back = naming.parse.substr(0, naming.parse.find('{')) + "{level}";
            readings.add_pick({kind.test(), {naming.slot, quote(back)}}, reason, true, is_nearest);
        }
        readings.for_each_sample([&](const Door& door, const MapObject& there) {
            const auto back =
                test_for_origin(naming.slot, naming.slot.value_in(there), trial.world.map(door.map).name);
            if (back && readings.is_door(there))
                readings.add_pick({kind.test(), *back}, reason, true, is_nearest);
        });
    }
    // Under an alias, the way back does not spell this map's name.
    if (!naming.aliases.empty())
        readings.add_pick({kind.test(), {naming.slot, R"("?*")"}}, reason, true, true);
    return readings.take();
}

}  // namespace walkbake::init
