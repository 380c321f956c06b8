// Each way in which a team may have written its doors is proposed as an entry of `links`. The linker of
// `check` then says how many doors it resolves under each, and the best is kept.
#include "game.hpp"
#include "vocabulary.hpp"

#include <walkbake/import/targets.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace walkbake::init {
namespace {

/// An object that may lead somewhere, and its map.
struct Door {
    std::size_t map = 0;
    const MapObject* object = nullptr;

    /// The first value of that field. Empty if there is none.
    [[nodiscard]] std::string_view value_of(const std::string& field) const {
        const auto values = values_for({.field = Pattern::literal(field)}, *object, false);
        return values.empty() ? "" : trim(values.front());
    }
};

/// The objects of one type; without a type, those of one layer.
struct DoorKind {
    std::string pick;   ///< Its keys, as JSON without the braces.
    std::string label;  ///< That type or layer.
    std::vector<Door> doors = {};

    /// A pick for those that have `field`.
    [[nodiscard]] std::string pick_with(const std::string& field) const {
        if (std::none_of(doors.begin(), doors.end(),
                         [&](const Door& door) { return door.value_of(field).empty(); }))
            return pick;
        return fmt::format(R"({}, "fields": {{{}: "?*"}})", pick, quote(field));
    }
};

/// The names of the fields that have a value in any of `doors`, each in one spelling.
std::vector<std::string> field_names(std::span<const Door> doors) {
    std::set<std::string> seen;
    std::vector<std::string> names;
    for (const Door& door : doors)
        for (const Property& field : door.object->traits.properties)
            if (!field.value.empty() && seen.insert(lower(field.name)).second) names.push_back(field.name);
    return names;
}

/// `dest_x` and `dest_y`, or `tx` and `ty`, or `toCol` and `toRow`.
bool are_axes(const std::string& x, const std::string& y) {
    const std::string across = lower(x);
    for (const auto& [first, second] : {std::pair{"x", "y"}, {"column", "row"}, {"col", "row"}}) {
        const std::string_view word = first;
        for (std::size_t at = across.find(word); at != across.npos; at = across.find(word, at + 1))
            if (std::string(across).replace(at, word.size(), second) == lower(y)) return true;
    }
    return false;
}

/// `act1` and `act20` are one field, `act*`.
std::string family_of(const std::string& field) {
    const std::size_t end = field.find_last_not_of("0123456789") + 1;
    return end == field.size() || end == 0 ? field : field.substr(0, end) + "*";
}

/// A `to` that is a place in the map that the field `map` names.
std::string place_in(const std::string& map, const std::string& place) {
    return quote(fmt::format("{{{}}}:{}", map, place));
}

/// A `to` that is a pick in that map.
std::string pick_in(const std::string& map, const std::string& keys) {
    return fmt::format(R"({{"level": {}, {}}})", quote("{" + map + "}"), keys);
}

/// The values of one field that one pattern of `parse` reads, up to their tails.
struct TextForm {
    /// The first pattern that fits is taken, and one without a tail fits them all, so it must be last.
    std::set<std::string, std::greater<>> tails;
    std::vector<Door> doors;
};

/// By field and pattern.
using TextForms = std::map<std::pair<std::string, std::string>, TextForm>;

/// A game without links, in which any can be tried.
struct LinkTrial {
    LinkTrial(const World& bare, std::span<const MapSurvey> surveys);

    /// Those links of `doors` under the entry `link` which lead to a place.
    [[nodiscard]] std::vector<WorldLink> resolve(const LinkProposal& link, std::span<const Door> doors) const;
    [[nodiscard]] std::optional<std::size_t> map_named(std::string_view text) const;

    const World& world;
    std::span<const MapSurvey> maps;
    TargetIndex targets;
    /// An object belongs to the first entry that matches it, so types come before layers.
    std::map<std::string, DoorKind, std::greater<>> kinds;
    std::vector<std::string> fields;  ///< Of all objects.
    std::set<std::string> arrivals;   ///< The names of objects that sound like a place to land on.
};

LinkTrial::LinkTrial(const World& bare, std::span<const MapSurvey> surveys) : world(bare), maps(surveys) {
    std::vector<Door> all;
    for (std::size_t map = 0; map < maps.size(); ++map) {
        targets.add(map, std::make_shared<const LinkTargets>(LinkTargets{maps[map].objects}));
        for (const MapObject& object : maps[map].objects) {
            const bool has_type = !object.traits.type.empty();
            const std::string& label = has_type ? object.traits.type : object.layer->traits.name;
            const std::string pick = (has_type ? R"("type": )" : R"("layer": )") + quote(label);
            all.push_back({map, &object});
            kinds.try_emplace(lower(pick), DoorKind{pick, label}).first->second.doors.push_back(all.back());
            if (means_arrival(object.traits.name)) arrivals.insert(object.traits.name);
        }
    }
    fields = field_names(all);
    // `to_door` means the twin's `door`, though in a pair of doors it may equal the twin's `to_door` too.
    std::stable_partition(fields.begin(), fields.end(), std::not_fn(means_destination));
}

std::vector<WorldLink> LinkTrial::resolve(const LinkProposal& link, std::span<const Door> doors) const {
    const PointUnits units = link.units.value_or(PointUnits::pixels);
    const Json entry = Json::parse({"", link.json(units)});
    const Pick objects = read_pick(entry.at("objects"));
    const Json to = entry.at("to");
    const auto target = to.is(Json::Kind::object) ? std::optional(read_pick(to)) : std::nullopt;
    std::vector<WorldLink> links;
    for (const Door& door : doors) {
        for (const Match& match : matches_of(objects, *door.object)) {
            LinkSpec spec;
            spec.at = anchor_of(door.object->figure);
            if (target) {
                spec.to_pick = std::make_shared<const TargetPick>(fill_in(*target, match));
            } else {
                spec.to = {fill_in(to.string(), match).texts.front(), {}, units};
            }
            if (WorldLink tried = world.try_link(door.map, spec, targets); tried.landing)
                links.push_back(std::move(tried));
        }
    }
    return links;
}

std::optional<std::size_t> LinkTrial::map_named(std::string_view text) const {
    const auto map = world.find_map(text);
    if (!map || text.ends_with(world.map(*map).name)) return map;
    // `town.ogg` is the town's music, and no way there.
    for (const std::string_view extension : {".tmx", ".tmj", ".json", ".ldtkl", ".lua", ".tscn", ".xml"})
        if (extension_of(text) == extension) return map;
    return std::nullopt;
}

/// By a field that refers to another object.
std::optional<LinkProposal> by_reference(const LinkTrial& trial, const DoorKind& kind,
                                         const std::string& field) {
    std::optional<Property::Kind> reference;
    for (const Door& door : kind.doors)
        for (const Property& each : door.object->traits.properties)
            if (each.name == field &&
                (each.kind == Property::Kind::reference || each.kind == Property::Kind::global_reference))
                reference = each.kind;
    // A button refers to its door, and a door to its key, but neither is a way.
    if (!reference ||
        has_word(kind.label + " " + field, {"button", "switch", "lever", "key", "lock*", "trigger"}))
        return std::nullopt;

    // Tiled's ids start anew in each map.
    const std::string id = R"("id": )" + quote("{" + field + "}");
    LinkProposal link{reference == Property::Kind::reference ? pick_in("level", id) : "{" + id + "}", ""};
    link.objects = kind.pick_with(field);
    bool is_way = means_passage(kind.label) || means_passage(field) || has_word(field, {"dest*"});
    for (const WorldLink& way : trial.resolve(link, kind.doors)) {
        const auto is_other_end = [&](const MapObject& object) {
            const std::string& type = object.traits.type;
            return anchor_of(object.figure) == way.landing &&
                   (type == kind.doors.front().object->traits.type || means_passage(type) ||
                    means_arrival(type));
        };
        const std::vector<MapObject>& there = trial.maps[*way.to_map].objects;
        if (!means_destination(field) && std::none_of(there.begin(), there.end(), is_other_end))
            return std::nullopt;
        is_way = is_way || way.to_map != way.map;
        ++link.resolved;
    }
    link.reason = fmt::format("{} objects, {} refers to another object.", quote(kind.label), quote(field));
    return is_way && link.resolved > 0 ? std::optional(link) : std::nullopt;
}

/// How the other fields of `doors` may say where they land in the map that `map` names. The surest come
/// first.
std::vector<LinkProposal> landings_by_fields(const LinkTrial& trial, std::span<const Door> doors,
                                             const std::string& map) {
    std::vector<std::string> fields = field_names(doors);
    std::erase(fields, map);
    std::vector<LinkProposal> positions;
    std::vector<LinkProposal> objects;
    std::vector<LinkProposal> twins;
    for (const std::string& field : fields) {
        const std::string value = "{" + field + "}";
        const bool may_be_position = !has_word(field, {"offset", "dir*", "fac*", "scale", "size"});
        for (const std::string& y : fields) {
            if (!may_be_position || !are_axes(field, y)) continue;
            positions.push_back({place_in(map, fmt::format("{},{{{}}}", value, y)),
                                 fmt::format("{} and {} are a position there", quote(field), quote(y)),
                                 PointUnits::pixels});
        }
        const auto has_pair = [&](const Door& door) { return parse_point(door.value_of(field)).has_value(); };
        if (std::none_of(doors.begin(), doors.end(), has_pair)) {
            objects.push_back({place_in(map, value), quote(field) + " names an object there"});
        } else if (may_be_position) {
            positions.push_back(
                {place_in(map, value), quote(field) + " is a position there", PointUnits::pixels});
        }

        // A door may name its twin by the value of one of that one's fields, or by its id.
        const bool points_away = means_destination(field) || means_arrival(field) || means_passage(field);
        if (!points_away && !has_word(field, {"id", "tag", "pair"})) continue;
        for (const std::string& key : trial.fields) {
            twins.push_back({pick_in(map, fmt::format(R"("fields": {{{}: {}}})", quote(key), quote(value))),
                             fmt::format("{} is the {} of an object there", quote(field), quote(key))});
        }
        if (points_away)
            twins.push_back(
                {pick_in(map, R"("id": )" + quote(value)), quote(field) + " is the id of an object there"});
    }
    positions.insert(positions.end(), objects.begin(), objects.end());
    positions.insert(positions.end(), twins.begin(), twins.end());
    return positions;
}

/// Doors that name only a map land by a rule of the game.
std::vector<LinkProposal> landings_by_habit(const LinkTrial& trial, const DoorKind& kind,
                                            const std::string& map) {
    std::vector<LinkProposal> links;
    for (const std::string prefix : {"", "from_", "from-", "from "})
        links.push_back({place_in(map, prefix + "{level}"),
                         "it lands on the object that is named after the map it comes from"});
    for (const std::string& name : trial.arrivals)
        links.push_back({place_in(map, name), "it is taken to land on that map's " + quote(name)});
    const std::string leads_back = fmt::format(
        R"({}, "fields": {{{}: ["{{level}}", "{{level}}.*", "*/{{level}}.*"]}})", kind.pick, quote(map));
    links.push_back({pick_in(map, leads_back), "it is taken to land on the one that leads back"});
    return links;
}

/// By a field that holds a map's name and nothing else.
std::optional<LinkProposal> by_map_name(const LinkTrial& trial, const DoorKind& kind,
                                        const std::string& field) {
    std::vector<Door> naming;
    std::size_t having = 0;
    bool leaves = false;
    // Where maps are numbered, any count or id would seem to name one.
    bool is_mere_number = !means_destination(field);
    for (const Door& door : kind.doors) {
        const std::string_view value = door.value_of(field);
        if (value.empty()) continue;
        ++having;
        is_mere_number = is_mere_number && parse_number(value);
        const auto map = trial.map_named(value);
        if (map) naming.push_back(door);
        leaves = leaves || (map && map != door.map);
    }
    if (!leaves || naming.size() * 2 < having || is_mere_number) return std::nullopt;

    LinkProposal best{.to = "", .reason = "but nothing says where in it", .objects = kind.pick_with(field)};
    const auto consider = [&](std::vector<LinkProposal> links) {
        for (LinkProposal& link : links) {
            if (best.resolved == naming.size()) return;
            link.objects = best.objects;
            link.reason = "and " + link.reason;
            link.resolved = trial.resolve(link, naming).size();
            if (link.resolved > best.resolved && link.resolved * 2 >= naming.size()) best = link;
        }
    };
    consider(landings_by_fields(trial, naming, field));
    if (best.to.empty()) {
        if (!means_passage(kind.label) && !means_passage(field) && !means_destination(field))
            return std::nullopt;
        consider(landings_by_habit(trial, kind, field));
    }
    best.reason =
        fmt::format("{} objects, {} names a map, {}.", quote(kind.label), quote(field), best.reason);
    if (best.to.empty()) best.reason = fmt::format("In {} of {} {}", naming.size(), having, best.reason);
    return best;
}

/// Adds a form for each word of the field's value that names a map, and that a place may follow.
void add_forms(const LinkTrial& trial, const Door& door, const Property& field, TextForms& forms) {
    const std::string_view text = trim(field.value);
    if (text.find_first_of("*?{}\n") != text.npos || text.size() > Pattern::max_bytes / 2) return;
    std::vector<std::string_view> words = split(text, " \t,;:|#@=()[]\"'");
    std::erase(words, std::string_view());
    // What stands between that word and the one before. Past the last word, it is the rest of the text.
    const auto before = [&](std::size_t i) {
        return std::string(words[i - 1].data() + words[i - 1].size(),
                           i < words.size() ? words[i].data() : text.data() + text.size());
    };
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        if (!trial.map_named(words[i])) continue;
        const bool is_position =
            i + 2 < words.size() && parse_number(words[i + 1]) && parse_number(words[i + 2]);
        const std::string place = is_position ? "{x}" + before(i + 2) + "{y}" : "{point}";
        const std::size_t next = i + (is_position ? 3 : 2);
        const std::string lead(text.data(), words[i].data());
        TextForm& form =
            forms[{family_of(field.name), fmt::format("{}{{map}}{}{}", lead, before(i + 1), place)}];
        form.tails.insert(before(next) + (next < words.size() ? "*" : ""));
        if (form.doors.empty() || form.doors.back().object != door.object) form.doors.push_back(door);
    }
}

/// By a field that holds a map's name within more text, such as `teleport cave,4,5`.
std::optional<LinkProposal> by_text(const LinkTrial& trial, const DoorKind& kind) {
    TextForms forms;
    for (const Door& door : kind.doors)
        for (const Property& field : door.object->traits.properties)
            add_forms(trial, door, field, forms);
    LinkProposal best;
    for (const auto& [key, form] : forms) {
        const auto& [field, pattern] = key;
        const bool is_position = pattern.ends_with("{y}");
        const std::string names =
            fmt::format("{} {} {}", kind.label, field, pattern.substr(0, pattern.find('{')));
        if (!is_position && !means_passage(names) && !means_destination(field)) continue;
        std::vector<std::string> patterns;
        for (const std::string& tail : form.tails)
            patterns.push_back(quote(pattern + tail));
        LinkProposal link{is_position ? R"("{map}:{x},{y}")" : R"("{map}:{point}")", ""};
        if (is_position) link.units = PointUnits::pixels;
        link.objects =
            fmt::format(R"({}, "parse": {{{}: [{}]}})", kind.pick, quote(field), fmt::join(patterns, ", "));
        link.resolved = trial.resolve(link, form.doors).size();
        link.reason = fmt::format("{} objects, the text of {} names a map and a place in it.",
                                  quote(kind.label), quote(field));
        if (link.resolved > best.resolved) best = link;
    }
    return best.resolved > 0 ? std::optional(best) : std::nullopt;
}

}  // namespace

std::vector<LinkProposal> propose_links(const World& world, std::span<const MapSurvey> maps) {
    const LinkTrial trial(world, maps);
    std::vector<LinkProposal> links;
    for (const auto& [key, kind] : trial.kinds) {
        std::optional<LinkProposal> best;
        for (const std::string& field : field_names(kind.doors)) {
            std::optional<LinkProposal> link = by_reference(trial, kind, field);
            if (!link) link = by_map_name(trial, kind, field);
            if (link && (!best || link->resolved > best->resolved)) best = link;
        }
        if (!best) best = by_text(trial, kind);
        if (!best) continue;
        // Positions in pixels would mostly lie outside their maps, if they were taken for cells.
        if (best->units) best->units = PointUnits::cells;
        if (best->units && trial.resolve(*best, kind.doors).size() * 3 < best->resolved * 2)
            best->units = PointUnits::pixels;
        links.push_back(*best);
    }
    return links;
}

}  // namespace walkbake::init
