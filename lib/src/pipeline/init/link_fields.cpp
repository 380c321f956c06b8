#include "links.hpp"
#include "words.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

namespace walkbake::starter {
namespace {

/// The names of the fields that have a value in any of `objects`, each in one spelling.
std::vector<std::string> field_names(std::span<const Found> objects) {
    std::set<std::string> seen;
    std::vector<std::string> names;
    for (const Found& found : objects)
        for (const SurveyField& field : found.object->fields)
            if (!field.value.empty() && seen.insert(lower(field.name)).second) names.push_back(field.name);
    return names;
}

std::vector<Found> those_with(std::span<const Found> objects, const std::string& field) {
    std::vector<Found> having;
    for (const Found& found : objects)
        if (!value_of(found.object->fields, field).empty()) having.push_back(found);
    return having;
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

std::optional<int> coordinate_in(const SurveyObject& object, const std::string& field) {
    const auto number = parse_number(value_of(object.fields, field));
    if (!number || std::abs(*number) > limits::coordinate) return std::nullopt;
    return static_cast<int>(std::floor(*number));
}

/// Tries each way in which objects that name a map may say where in it they lead, and keeps the best.
class Landings {
public:
    Landings(const Atlas& atlas, const Kind& kind, const std::string& map_field)
        : atlas_(atlas), kind_(kind), map_field_(map_field) {
        for (const Found& door : those_with(kind.members, map_field)) {
            const auto map = atlas.map_named(value_of(door.object->fields, map_field));
            if (!map) continue;
            doors_.push_back(door);
            best_.ways.push_back({door.map, *map});
        }
        ways_ = best_.ways;
        std::vector<std::string> fields = field_names(doors_);
        std::erase(fields, map_field);
        // The surer ones come first, and win a tie.
        try_positions(fields);
        try_point_names(fields);
        try_shared_keys(fields);
        has_own_place_ = !best_.to.empty();
        if (!has_own_place_) try_conventions();
    }

    [[nodiscard]] const LinkRule& best() const { return best_; }
    /// Whether the objects' own fields say where they land.
    [[nodiscard]] bool has_own_place() const { return has_own_place_; }

private:
    /// `lands` fills in a way, and says whether that leads somewhere. At least half must.
    void consider(const std::string& to, const std::string& how,
                  const std::function<bool(const SurveyObject&, Way&)>& lands) {
        std::vector<Way> ways = ways_;
        std::size_t score = 0;
        for (std::size_t i = 0; i < doors_.size(); ++i)
            score += lands(*doors_[i].object, ways[i]) ? 1 : 0;
        if (score <= best_score_ || score * 2 < doors_.size()) return;
        best_score_ = score;
        best_ = {"", to, how, std::move(ways)};
    }

    [[nodiscard]] std::string place(const std::string& within_map) const {
        return quote(fmt::format("{{{}}}:{}", map_field_, within_map));
    }

    [[nodiscard]] std::string pick_there(const std::string& keys) const {
        return fmt::format(R"({{"level": {}, {}}})", quote("{" + map_field_ + "}"), keys);
    }

    void try_positions(const std::vector<std::string>& fields) {
        for (const std::string& x : fields) {
            if (has_word(x, {"offset", "dir*", "fac*", "scale", "size"})) continue;
            for (const std::string& y : fields) {
                if (!are_axes(x, y)) continue;
                consider(place(fmt::format("{{{}}},{{{}}}", x, y)),
                         fmt::format("{} and {} are a position there", quote(x), quote(y)),
                         [&](const SurveyObject& door, Way& way) {
                             const auto across = coordinate_in(door, x);
                             const auto down = coordinate_in(door, y);
                             if (across && down) way.position = Point{*across, *down};
                             return way.position.has_value();
                         });
            }
            consider(place("{" + x + "}"), quote(x) + " is a position there",
                     [&](const SurveyObject& door, Way& way) {
                         const auto parts = split(value_of(door.fields, x), ",");
                         const auto across = parse_integer(parts.front());
                         const auto down = parse_integer(parts.back());
                         if (parts.size() == 2 && across && down)
                             way.position = Point{static_cast<int>(*across), static_cast<int>(*down)};
                         return way.position.has_value();
                     });
        }
    }

    void try_point_names(const std::vector<std::string>& fields) {
        for (const std::string& field : fields) {
            consider(place("{" + field + "}"), quote(field) + " names an object there",
                     [&](const SurveyObject& door, Way& way) {
                         if (atlas_.point_named(way.to, value_of(door.fields, field)) == nullptr)
                             return false;
                         way.point = value_of(door.fields, field);
                         return true;
                     });
        }
    }

    /// Whether just one object of `map` passes `test`.
    template <class Test>
    [[nodiscard]] bool has_one(std::size_t map, const Test& test) const {
        const std::vector<SurveyObject>& objects = atlas_.maps()[map].objects;
        return std::count_if(objects.begin(), objects.end(), test) == 1;
    }

    /// A door may name its twin by that one's id, or by the value of one of its fields.
    void try_shared_keys(const std::vector<std::string>& fields) {
        std::vector<Found> there;
        std::set<std::size_t> seen;
        for (const Way& way : ways_)
            if (seen.insert(way.to).second)
                for (const SurveyObject& object : atlas_.maps()[way.to].objects)
                    there.push_back({way.to, &object});
        for (const std::string& field : fields) {
            const bool points_away = means_destination(field) || means_arrival(field) || means_passage(field);
            if (!points_away && !has_word(field, {"id", "tag", "pair"})) continue;
            const std::string filled = quote("{" + field + "}");
            std::vector<std::string> keys = field_names(there);
            // `to_door` means the twin's `door`, though in a pair of doors it may equal the twin's `to_door`
            // too.
            std::stable_partition(keys.begin(), keys.end(),
                                  [](const std::string& key) { return !means_destination(key); });
            for (const std::string& key : keys) {
                consider(pick_there(fmt::format(R"("fields": {{{}: {}}})", quote(key), filled)),
                         fmt::format("{} is the {} of an object there", quote(field), quote(key)),
                         [&](const SurveyObject& door, const Way& way) {
                             const std::string_view value = value_of(door.fields, field);
                             return !value.empty() && has_one(way.to, [&](const SurveyObject& other) {
                                 return value_of(other.fields, key) == value;
                             });
                         });
            }
            if (!points_away) continue;
            consider(pick_there("\"id\": " + filled), quote(field) + " is the id of an object there",
                     [&](const SurveyObject& door, const Way& way) {
                         const std::string_view value = value_of(door.fields, field);
                         return has_one(way.to, [&](const SurveyObject& other) { return other.id == value; });
                     });
        }
    }

    /// Doors that name only a map land by a rule of the game.
    void try_conventions() {
        for (const std::string prefix : {"", "from_", "from-", "from "}) {
            consider(place(prefix + "{level}"),
                     "it lands on the object that is named after the map it comes from",
                     [&](const SurveyObject&, Way& way) {
                         return atlas_.point_named(way.to, prefix + atlas_.maps()[way.from].name) != nullptr;
                     });
        }
        std::set<std::string> arrivals;
        for (const Way& way : ways_)
            for (const SurveyObject& object : atlas_.maps()[way.to].objects)
                if (const std::string& name = point_name(atlas_.maps()[way.to], object); means_arrival(name))
                    arrivals.insert(name);
        for (const std::string& name : arrivals) {
            consider(place(name), "it is taken to land on that map's " + quote(name),
                     [&](const SurveyObject&, Way& way) {
                         if (atlas_.point_named(way.to, name) != nullptr) way.point = name;
                         return !way.point.empty();
                     });
        }
        consider(
            pick_there(fmt::format(R"({}, "fields": {{{}: ["{{level}}", "{{level}}.*", "*/{{level}}.*"]}})",
                                   kind_.pick, quote(map_field_))),
            "it is taken to land on the one that leads back", [&](const SurveyObject&, const Way& way) {
                return has_one(way.to, [&](const SurveyObject& other) {
                    return atlas_.map_named(value_of(other.fields, map_field_)) == way.from;
                });
            });
    }

    const Atlas& atlas_;
    const Kind& kind_;
    std::string map_field_;
    std::vector<Found> doors_;
    std::vector<Way> ways_;  ///< Of `doors_`, as far as their maps.
    LinkRule best_;
    std::size_t best_score_ = 0;
    bool has_own_place_ = false;
};

std::string pick_for(const Kind& kind, const std::string& field) {
    if (those_with(kind.members, field).size() == kind.members.size()) return kind.pick;
    return fmt::format(R"({}, "fields": {{{}: "?*"}})", kind.pick, quote(field));
}

std::optional<LinkRule> link_by_name(const Atlas& atlas, const Kind& kind, const std::string& field) {
    const std::vector<Found> having = those_with(kind.members, field);
    std::size_t naming = 0;
    std::size_t numbers = 0;
    bool leaves = false;
    for (const Found& found : having) {
        const std::string_view value = value_of(found.object->fields, field);
        const auto map = atlas.map_named(value);
        naming += map ? 1 : 0;
        numbers += parse_number(value) ? 1 : 0;
        leaves = leaves || (map && *map != found.map);
    }
    // Where maps are numbered, any count or id would seem to name one.
    const bool is_mere_number = numbers == having.size() && !means_destination(field);
    if (!leaves || naming * 2 < having.size() || is_mere_number) return std::nullopt;

    const Landings landings(atlas, kind, field);
    const bool is_called_so = means_passage(kind.label) || means_passage(field) || means_destination(field);
    if (!landings.has_own_place() && !is_called_so) return std::nullopt;
    LinkRule rule = landings.best();
    rule.pick = pick_for(kind, field);
    rule.reason =
        fmt::format("In {} of {} {} objects, {} names a map, {}.", naming, having.size(), quote(kind.label),
                    quote(field), rule.to.empty() ? "but nothing says where in it" : "and " + rule.reason);
    return rule;
}

std::optional<LinkRule> link_by_reference(const Atlas& atlas, const Kind& kind, const std::string& field) {
    LinkRule rule{pick_for(kind, field), fmt::format(R"({{"id": {}}})", quote("{" + field + "}")), ""};
    bool is_passage = true;
    bool leaves = false;
    for (const Found& door : kind.members) {
        for (const SurveyField& each : door.object->fields) {
            const auto target =
                each.is_reference && each.name == field ? atlas.with_id(door.map, each.value) : std::nullopt;
            if (!target) continue;
            // A button refers to its door, and a door to its key, but neither is a way.
            const std::string& type = target->object->type;
            is_passage = is_passage && (type == door.object->type || means_passage(type) ||
                                        means_arrival(type) || means_destination(field));
            leaves = leaves || target->map != door.map;
            rule.ways.push_back({door.map, target->map});
        }
    }
    const bool is_called_so = means_passage(kind.label) || means_passage(field) || has_word(field, {"dest*"});
    const bool is_control =
        has_word(kind.label + " " + field, {"button", "switch", "lever", "key", "lock*", "trigger"});
    if (rule.ways.empty() || !is_passage || is_control || !(is_called_so || leaves)) return std::nullopt;
    // Tiled's ids start anew in each map.
    if (atlas.maps()[rule.ways.front().from].kind == MapKind::tiled)
        rule.to.insert(1, R"("level": "{level}", )");
    rule.reason = fmt::format("In {} {} objects, {} refers to another object.", rule.ways.size(),
                              quote(kind.label), quote(field));
    return rule;
}

}  // namespace

std::optional<LinkRule> link_by_fields(const Atlas& atlas, const Kind& kind) {
    std::optional<LinkRule> best;
    const auto worth = [](const LinkRule& rule) { return std::pair(!rule.to.empty(), rule.ways.size()); };
    for (const std::string& field : field_names(kind.members)) {
        std::optional<LinkRule> rule = link_by_reference(atlas, kind, field);
        if (!rule) rule = link_by_name(atlas, kind, field);
        if (rule && (!best || worth(*rule) > worth(*best))) best = std::move(rule);
    }
    return best;
}

}  // namespace walkbake::starter
