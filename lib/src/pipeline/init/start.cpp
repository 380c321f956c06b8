#include "start.hpp"

#include "words.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake::starter {
namespace {

using Neighbours = std::vector<std::set<std::size_t>>;

std::size_t count_reached(const Neighbours& neighbours, std::size_t start) {
    std::vector<bool> seen(neighbours.size());
    std::vector<std::size_t> reached{start};
    seen[start] = true;
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const std::size_t next : neighbours[reached[i]]) {
            if (!seen[next]) reached.push_back(next);
            seen[next] = true;
        }
    }
    return reached.size();
}

/// 2 for the player's own object, 1 for a bare `spawn`, and 0 for anything else, a monster's spawn included.
int rank_as_start(const SurveyObject& object) {
    if (means_passage(object.type)) return 0;
    for (const std::string& name : {object.name, object.type}) {
        const std::vector<std::string> words = words_of(name);
        const auto is_plain = [](const std::string& word) {
            return has_word(word, {"player", "playerstart", "playerspawn", "hero", "start", "starting",
                                   "startpoint", "spawn", "spawnpoint", "point", "position", "pos", "game"});
        };
        if (words.empty() || !std::all_of(words.begin(), words.end(), is_plain)) continue;
        if (has_word(name, {"player*", "hero", "start*"})) return 2;
        if (has_word(name, {"spawn*"}) && object.fields.empty() &&
            (name == object.name || object.name.empty()))
            return 1;
    }
    return 0;
}

std::string place_of(const MapSurvey& map, const SurveyObject& object, PointUnits units) {
    const std::string& name = point_name(map, object);
    const auto shares_name = [&](const SurveyObject& other) { return point_name(map, other) == name; };
    if (!name.empty() && std::count_if(map.objects.begin(), map.objects.end(), shares_name) == 1) return name;
    const Point middle{object.bounds.x + object.bounds.w / 2, object.bounds.y + object.bounds.h / 2};
    const Size unit = units == PointUnits::cells ? map.tile : Size{1, 1};
    return fmt::format("{},{}", middle.x / unit.w, middle.y / unit.h);
}

}  // namespace

Start find_start(const Atlas& atlas, std::span<const LinkRule> links, PointUnits units) {
    const std::span<const MapSurvey> maps = atlas.maps();
    Neighbours neighbours(maps.size());
    std::vector<std::string> landings(maps.size());
    for (const LinkRule& rule : links) {
        for (const Way& way : rule.ways) {
            if (!rule.to.empty()) neighbours[way.from].insert(way.to);
            if (!landings[way.to].empty()) continue;
            const bool is_in_units = way.position && rule.units == units;
            landings[way.to] =
                is_in_units ? fmt::format("{},{}", way.position->x, way.position->y) : way.point;
        }
    }

    Start best;
    std::tuple<bool, std::size_t, int, bool, std::size_t> best_worth;
    for (std::size_t map = 0; map < maps.size(); ++map) {
        const std::vector<SurveyObject>& objects = maps[map].objects;
        const auto own = std::max_element(objects.begin(), objects.end(), [](const auto& a, const auto& b) {
            return rank_as_start(a) < rank_as_start(b);
        });
        const int rank = own == objects.end() ? 0 : rank_as_start(*own);
        const bool has_place = rank > 0 || !landings[map].empty();
        const std::tuple worth(rank == 2, count_reached(neighbours, map), rank, has_place,
                               neighbours[map].size());
        if (worth <= best_worth) continue;
        best_worth = worth;
        if (rank > 0) {
            const std::string& label = own->name.empty() ? own->type : own->name;
            best = {map, place_of(maps[map], *own, units),
                    fmt::format("The game seems to start at {}.", quote(label)), false};
        } else {
            best = {map, landings[map],
                    "No object says where the game starts, so this is a guess: move it there."};
        }
    }
    return best;
}

}  // namespace walkbake::starter
