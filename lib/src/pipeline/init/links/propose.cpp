// For each kind of object, the reading under which the most doors lead to a place.
#include "../vocabulary.hpp"
#include "doors.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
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
    link.objects = kind.pick_with(field);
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
        link.objects = naming.objects;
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
    if (guess.empty() && !naming.missing.empty())
        guess = fmt::format(R"({} is no map; if the game has such a scene, leave its doors out of "objects")",
                            quote(naming.missing.front()));
    const std::string subject =
        fmt::format("{} objects, {} names a map", quote(kind.label), naming.slot.text());
    for (LinkProposal& link : readings) {
        link.reason = fmt::format("{}, and {}.", subject, link.reason);
        link.guess = guess;
    }
    if (readings.empty()) {
        LinkProposal link{"", fmt::format("In {} of {} {}.", naming.doors.size(),
                                          naming.doors.size() + naming.missing.size(), subject)};
        link.objects = naming.objects;
        link.guess =
            fmt::format(R"(nothing says where the {} objects land; fill in their "to")", quote(kind.label));
        return link;
    }
    LinkProposal best = readings.front();
    for (std::size_t i = 1; i < readings.size() && best.rivals.size() < most_rivals; ++i)
        if (readings[i].resolved == best.resolved) best.rivals.push_back(readings[i]);
    return best;
}

/// Positions in pixels would mostly lie outside their maps, if they were taken for cells.
void choose_units(const LinkTrial& trial, const DoorKind& kind, LinkProposal& link) {
    if (!link.units) return;
    link.units = PointUnits::cells;
    if (trial.resolve(link, kind.doors).size() * 3 < link.resolved * 2) link.units = PointUnits::pixels;
}

std::optional<LinkProposal> link_for(const LinkTrial& trial, const DoorKind& kind, bool takes_any,
                                     LinkSurvey& survey) {
    std::optional<LinkProposal> best;
    const auto consider = [&](std::optional<LinkProposal> link) {
        const bool is_better = link && (!best || link->resolved > best->resolved);
        if (is_better) best = std::move(link);
        return is_better;
    };
    for (const Slot& field : fields_of(kind.doors))
        consider(by_reference(trial, kind, field));
    for (const MapNaming& naming : namings_of(trial, kind)) {
        // A door's name may tell people where it leads, while its fields tell the game.
        if (!naming.slot.is_field && best && best->resolved > 0) continue;
        if (!consider(by_naming(trial, kind, naming, takes_any))) continue;
        for (const std::string& name : naming.missing)
            survey.missing_maps.push_back(stem_of(name));
    }
    if (!best || !best->guess.empty()) {
        std::optional<LinkProposal> link = link_by_text(trial, kind);
        if (link && (!best || link->resolved * 2 >= best->resolved)) best = std::move(link);
    }
    if (!best || best->to.empty()) return best;

    choose_units(trial, kind, *best);
    for (LinkProposal& rival : best->rivals)
        choose_units(trial, kind, rival);
    const Pick objects = read_pick(Json::parse({"", "{" + best->objects + "}"}));
    std::size_t doors = 0;
    std::size_t off_grid = 0;
    for (const Door& door : kind.doors) {
        if (matches_of(objects, *door.object).empty()) continue;
        ++doors;
        off_grid += lies_on_grid(*door.object, trial.maps[door.map].tile) ? 0 : 1;
    }
    if (best->guess.empty() && doors < kind.doors.size() && means_passage(kind.label))
        best->guess = fmt::format("{} of the {} objects say nothing of a map, and are no links; add an entry "
                                  "if they lead somewhere",
                                  kind.doors.size() - doors, quote(kind.label));
    best->is_on_grid = off_grid * 4 <= doors;
    for (const WorldLink& way : trial.resolve(*best, kind.doors))
        survey.is_led_to[*way.to_map] = true;
    return best;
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
        link.objects = kind.pick_with(field);
        return link;
    }
    return std::nullopt;
}

}  // namespace

LinkSurvey propose_links(const World& world, std::span<const MapSurvey> maps) {
    const LinkTrial trial(world, maps);
    LinkSurvey survey{.is_led_to = std::vector<bool>(maps.size())};
    for (const bool takes_any : {false, true}) {
        for (const DoorKind& kind : trial.kinds)
            if (auto link = link_for(trial, kind, takes_any, survey))
                survey.links.push_back(*std::move(link));
        if (!survey.links.empty()) return survey;
    }
    for (const DoorKind& kind : trial.kinds)
        if (auto link = maps.size() > 1 ? link_to_fill_in(kind) : std::nullopt)
            survey.links.push_back(*std::move(link));
    return survey;
}

}  // namespace walkbake::init
