// For each kind of object, the reading under which the most doors lead to a place.
#include "../vocabulary.hpp"
#include "doors.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

namespace walkbake::init {
namespace {

/// Each costs a play of the whole game.
constexpr std::size_t most_rivals = 3;

/// By a field that refers to another object.
std::optional<LinkProposal> by_reference(const LinkTrial& trial, const DoorKind& kind, const Slot& field) {
    std::optional<Property::Kind> reference;
    for (const Door& door : kind.doors)
        for (const Property& each : door.object->traits.properties)
            if (each.name == field.key &&
                (each.kind == Property::Kind::reference || each.kind == Property::Kind::global_reference))
                reference = each.kind;
    // A button refers to its door, and a door to its key, but neither is a way.
    if (!reference ||
        has_word(kind.label + " " + field.key, {"button", "switch", "lever", "key", "lock*", "trigger"}))
        return std::nullopt;

    // Tiled's ids start anew in each map.
    const std::string keys =
        (reference == Property::Kind::reference ? R"("level": "{level}", "id": )" : R"("id": )") +
        quote(field.placeholder());
    LinkProposal link{"{" + keys + "}", ""};
    link.objects = pick_keys_of(kind.tests_with(field));
    bool is_way = means_passage(kind.label) || means_passage(field.key) || has_word(field.key, {"dest*"});
    const std::string& own_type = kind.doors.front().object->traits.type;
    for (const WorldLink& way : trial.resolve(link, kind.doors)) {
        const std::vector<MapObject>& there = trial.maps[*way.to_map].objects;
        const auto other_end = std::find_if(there.begin(), there.end(), [&](const MapObject& object) {
            const std::string& type = object.traits.type;
            return anchor_of(object.figure) == way.landing &&
                   (type == own_type || means_passage(type) || means_arrival(type));
        });
        if (!means_destination(field.key) && other_end == there.end()) return std::nullopt;
        if (other_end != there.end() && other_end->traits.type == own_type)
            link.to = "{" + keys + R"(, "beside": true})";
        is_way = is_way || way.to_map != way.map;
        ++link.resolved;
    }
    link.reason = fmt::format("{} objects, {} refers to another object.", quote(kind.label), field.text());
    return is_way && link.resolved > 0 ? std::optional(link) : std::nullopt;
}

/// Those of `readings` under which at least half of the doors lead to a place, the best first.
std::vector<LinkProposal> rank_readings(const LinkTrial& trial, const MapNaming& naming,
                                        std::vector<LinkProposal> readings) {
    std::vector<LinkProposal> kept;
    std::set<std::vector<std::tuple<std::size_t, int, int>>> outcomes;
    for (LinkProposal& link : readings) {
        link.objects = naming.objects();
        link.aliases = naming.aliases;
        std::vector<std::tuple<std::size_t, int, int>> landings;
        for (const WorldLink& way : trial.resolve(link, naming.doors))
            landings.emplace_back(*way.to_map, way.landing->x, way.landing->y);
        link.resolved = landings.size();
        if (link.resolved * 2 >= naming.doors.size() && outcomes.insert(std::move(landings)).second)
            kept.push_back(std::move(link));
    }
    std::stable_sort(kept.begin(), kept.end(),
                     [](const auto& a, const auto& b) { return a.resolved > b.resolved; });
    return kept;
}

bool has_round_trip(const MapNaming& naming) {
    std::set<std::pair<std::size_t, std::size_t>> ways;
    for (const Door& door : naming.doors)
        if (door.map != door.to_map) ways.emplace(door.map, door.to_map);
    return std::any_of(ways.begin(), ways.end(), [&](const auto& way) {
        return ways.contains({way.second, way.first});
    });
}

/// A looser reading would resolve more doors, and hide the broken ones, so it counts only where the stricter
/// fail. With `takes_any`, objects that name each other's maps are doors, whatever they are called.
std::optional<LinkProposal> by_naming(const LinkTrial& trial, const DoorKind& kind, const MapNaming& naming,
                                      bool takes_any) {
    std::vector<LinkProposal> readings = rank_readings(trial, naming, landings_by_fields(trial, naming));
    std::string guess;
    if (readings.empty()) {
        if (!naming.sounds_like_way && !(takes_any && has_round_trip(naming))) return std::nullopt;
        if (!naming.sounds_like_way)
            guess = fmt::format("that the {} objects are doors is a guess", quote(kind.label));
        readings = rank_readings(trial, naming, landings_by_origin(trial, naming));
        if (readings.empty() || readings.front().resolved < 2) {
            readings = rank_readings(trial, naming, landings_by_habit(trial, kind, naming));
            guess = fmt::format(R"(where the {} objects land is a guess; compare "to" with the game's code)",
                                quote(kind.label));
        }
    }
    const std::string subject =
        fmt::format("{} objects, {} names a map", quote(kind.label), naming.slot.text());
    for (LinkProposal& link : readings) {
        link.reason = fmt::format("{}, and {}.", subject, link.reason);
        link.guess = guess;
        if (naming.tests.back().second.starts_with('['))
            add_guess(
                link,
                R"(only their values tell these doors from other objects, so add each new one to "objects")");
        if (naming.has_guessed_aliases) add_guess(link, R"(which maps the "aliases" stand for is a guess)");
        if (!naming.missing.empty())
            add_guess(
                link,
                quote(naming.missing.front()) +
                    R"( is no map; if that is no slip, give it an alias or leave its doors out of "objects")");
    }
    if (readings.empty()) {
        LinkProposal link{"", fmt::format("In {} of {} {}.", naming.doors.size(),
                                          naming.doors.size() + naming.missing.size(), subject)};
        link.objects = naming.objects();
        link.guess =
            fmt::format(R"(nothing says where the {} objects land; fill in their "to")", quote(kind.label));
        return link;
    }
    LinkProposal best = readings.front();
    for (std::size_t i = 1; i < readings.size() && best.rivals.size() < most_rivals; ++i)
        if (readings[i].resolved == best.resolved) best.rivals.push_back(readings[i]);
    return best;
}

/// Some doors may say where they land, while the others leave it to the map. Takes the former out of
/// `naming`, if each sort is too common to be a slip.
std::optional<LinkProposal> split_off_exact(const LinkTrial& trial, const DoorKind& kind, MapNaming& naming) {
    for (const Slot& field : fields_of(naming.doors)) {
        const auto has_it = [&](const Door& door) { return !field.value_in(*door.object).empty(); };
        MapNaming exact = naming;
        std::erase_if(exact.doors, std::not_fn(has_it));
        const std::size_t count = exact.doors.size();
        if (std::min(count, naming.doors.size() - count) < habit_among(naming.doors.size())) continue;
        exact.tests.emplace_back(field, R"("?*")");
        std::optional<LinkProposal> link = by_naming(trial, kind, exact, false);
        if (!link || link->to.find(field.placeholder()) == std::string::npos) continue;
        std::erase_if(naming.doors, has_it);
        return link;
    }
    return std::nullopt;
}

/// Positions in pixels would mostly lie outside their maps, if they were taken for cells.
void choose_units(const LinkTrial& trial, const DoorKind& kind, LinkProposal& link) {
    if (!link.units) return;
    link.units = PointUnits::cells;
    if (trial.resolve(link, kind.doors).size() * 2 < link.resolved) link.units = PointUnits::pixels;
}

/// The entries for one kind, which are one but for `split_off_exact`.
std::vector<LinkProposal> links_for(const LinkTrial& trial, const DoorKind& kind, bool takes_any,
                                    LinkSurvey& survey) {
    std::vector<LinkProposal> best;
    std::size_t most = 0;
    const auto consider = [&](std::initializer_list<std::optional<LinkProposal>> entries) {
        std::vector<LinkProposal> links;
        std::size_t resolved = 0;
        for (const std::optional<LinkProposal>& link : entries)
            if (link) resolved += links.emplace_back(*link).resolved;
        if (links.empty() || (!best.empty() && resolved <= most)) return false;
        best = std::move(links);
        most = resolved;
        return true;
    };
    for (const Slot& field : fields_of(kind.doors))
        consider({by_reference(trial, kind, field)});
    for (MapNaming& naming : namings_of(trial, kind)) {
        // A door's name may tell people where it leads, while its fields tell the game.
        if (!naming.slot.is_field && most > 0) continue;
        const std::optional<LinkProposal> exact = split_off_exact(trial, kind, naming);
        if (!consider({exact, by_naming(trial, kind, naming, takes_any)})) continue;
        for (const std::string& name : naming.missing)
            survey.missing_maps.push_back(stem_of(name));
    }
    if (!best.empty() && best.front().guess.empty()) return best;
    const std::optional<LinkProposal> link = link_by_text(trial, kind);
    return link && link->resolved * 2 >= most ? std::vector{*link} : best;
}

/// Fills in what follows from the doors of an entry. Returns how many they are.
std::size_t complete_entry(const LinkTrial& trial, const DoorKind& kind, LinkProposal& link,
                           LinkSurvey& survey) {
    choose_units(trial, kind, link);
    const Pick objects = read_pick(Json::parse({"", "{" + link.objects + "}"}));
    std::size_t doors = 0;
    std::size_t off_grid = 0;
    for (const Door& door : kind.doors) {
        if (matches_of(objects, *door.object).empty()) continue;
        ++doors;
        survey.is_joined[door.map] = true;
        off_grid += lies_on_grid(*door.object, trial.maps[door.map].tile) ? 0 : 1;
    }
    link.is_on_grid = off_grid * 4 <= doors;
    for (LinkProposal& rival : link.rivals)
        choose_units(trial, kind, rival);
    for (const WorldLink& way : trial.resolve(link, kind.doors))
        survey.is_joined[*way.to_map] = true;
    return doors;
}

void add_links_of(const LinkTrial& trial, const DoorKind& kind, bool takes_any, LinkSurvey& survey) {
    std::size_t doors = 0;
    for (LinkProposal& link : links_for(trial, kind, takes_any, survey)) {
        if (!link.to.empty()) doors = complete_entry(trial, kind, link, survey);
        survey.links.push_back(std::move(link));
    }
    if (doors == 0 || doors == kind.doors.size() || !means_passage(kind.label) ||
        !survey.links.back().guess.empty())
        return;
    survey.links.back().guess =
        fmt::format("no map is named by {} of the {} objects; add an entry if those are doors too",
                    kind.doors.size() - doors, quote(kind.label));
}

/// What the user might start from, where no reading works.
std::optional<LinkProposal> link_to_fill_in(const DoorKind& kind) {
    for (const Slot& field : fields_of(kind.doors)) {
        const auto has_name = [&](const Door& door) {
            return !words_of(field.value_in(*door.object)).empty();
        };
        const auto door = std::find_if(kind.doors.begin(), kind.doors.end(), has_name);
        if (!means_destination(field.key) || door == kind.doors.end()) continue;
        LinkProposal link{
            "",
            fmt::format(R"(In {} objects, {} is such as {}. If that means a map, say which in "aliases".)",
                        quote(kind.label), field.text(), quote(field.value_in(*door->object)))};
        link.objects = pick_keys_of(kind.tests_with(field));
        return link;
    }
    return std::nullopt;
}

}  // namespace

LinkSurvey propose_links(const World& world, std::span<const MapSurvey> maps) {
    const LinkTrial trial(world, maps);
    LinkSurvey survey{.is_joined = std::vector<bool>(maps.size())};
    for (const bool takes_any : {false, true}) {
        for (const DoorKind& kind : trial.kinds)
            add_links_of(trial, kind, takes_any, survey);
        if (!survey.links.empty()) return survey;
    }
    for (const DoorKind& kind : trial.kinds)
        if (auto link = maps.size() > 1 ? link_to_fill_in(kind) : std::nullopt)
            survey.links.push_back(*std::move(link));
    return survey;
}

}  // namespace walkbake::init
