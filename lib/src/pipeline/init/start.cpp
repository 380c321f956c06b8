#include "game.hpp"
#include "open_ground.hpp"
#include "vocabulary.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake::init {
namespace {

/// What is known of one map as a place to start in.
struct StartingMap {
    const MapObject* hero = nullptr;
    int hero_rank = 0;
    std::optional<Point> landing;  ///< Of the first link into it.
    std::set<std::size_t> neighbours;
};

std::size_t count_reached(std::span<const StartingMap> maps, std::size_t start) {
    std::vector<bool> seen(maps.size());
    std::vector<std::size_t> reached{start};
    seen[start] = true;
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const std::size_t next : maps[reached[i]].neighbours) {
            if (!seen[next]) reached.push_back(next);
            seen[next] = true;
        }
    }
    return reached.size();
}

/// 2 for the player's own object, 1 for a bare `spawn`, and 0 for anything else, a monster's spawn included.
int rank_as_start(const Traits& object) {
    if (means_passage(object.type)) return 0;
    for (const std::string& name : {object.name, object.type}) {
        const auto is_plain = [](const std::string& word) {
            return has_word(word, {"player", "playerstart", "playerspawn", "hero", "start", "starting",
                                   "startpoint", "spawn", "spawnpoint", "point", "position", "pos", "game"});
        };
        const std::vector<std::string> words = words_of(name);
        if (!std::all_of(words.begin(), words.end(), is_plain)) continue;
        if (has_word(name, {"player*", "hero", "start*"})) return 2;
        const bool is_bare = object.properties.empty() && (name == object.name || object.name.empty());
        if (is_bare && has_word(name, {"spawn*"})) return 1;
    }
    return 0;
}

std::vector<StartingMap> starting_maps(const World& world, std::span<const MapSurvey> maps) {
    std::vector<StartingMap> starts(maps.size());
    for (const WorldLink& link : world.links()) {
        if (!link.landing) continue;
        starts[link.map].neighbours.insert(*link.to_map);
        if (!starts[*link.to_map].landing) starts[*link.to_map].landing = link.landing;
    }
    for (std::size_t i = 0; i < maps.size(); ++i) {
        for (const MapObject& object : maps[i].objects) {
            const int rank = rank_as_start(object.traits);
            if (rank <= starts[i].hero_rank || !world.map(i).contains(anchor_of(object.figure))) continue;
            starts[i].hero = &object;
            starts[i].hero_rank = rank;
        }
    }
    return starts;
}

std::string position_text(const WorldMap& map, Point pixel, PointUnits units) {
    const Rect unit = map.rect_at({0, 0, 1, 1}, units);
    return fmt::format("{},{}", (pixel.x - unit.x) / unit.w, (pixel.y - unit.y) / unit.h);
}

/// The name of a point at `pixel`, if no other has that name, or else its position.
std::string place_text(const WorldMap& map, Point pixel, PointUnits units) {
    for (const WorldPoint& point : map.points) {
        const auto is_namesake = [&](const WorldPoint& other) { return other.name == point.name; };
        if (point.at == pixel && std::count_if(map.points.begin(), map.points.end(), is_namesake) == 1)
            return point.name;
    }
    return map.prefix + position_text(map, pixel, units);
}

}  // namespace

void propose_start(Session& session, const World& world, std::span<const MapSurvey> maps, GamePlan& plan) {
    const std::vector<StartingMap> starts = starting_maps(world, maps);
    std::vector<std::tuple<bool, bool, std::size_t, int, bool, std::size_t>> worth;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const StartingMap& map = starts[i];
        worth.emplace_back(!maps[i].empty(), map.hero_rank == 2, count_reached(starts, i), map.hero_rank,
                           map.hero != nullptr || map.landing, map.neighbours.size());
    }
    const auto best = static_cast<std::size_t>(std::max_element(worth.begin(), worth.end()) - worth.begin());

    const WorldMap& map = world.map(best);
    const auto level = world.level(best);
    const OpenGround ground = largest_open_ground(level->grid(level->default_body()));
    const auto text_of_cell = [&](Cell cell) {
        return position_text(map, map.pixel_at({cell.x, cell.y}, PointUnits::cells), plan.units);
    };
    if (!plan.is_world) {
        // Two places that are sure to be joined, so that the first check passes.
        plan.start = text_of_cell(ground.first);
        if (ground.cells > 0) plan.goal = text_of_cell(ground.last);
        plan.start_reason = R"(Move "from" and "to" to where the level starts and ends.)";
    } else if (const MapObject* hero = starts[best].hero) {
        const std::string& label = hero->traits.name.empty() ? hero->traits.type : hero->traits.name;
        plan.start = place_text(map, anchor_of(hero->figure), plan.units);
        plan.start_reason = fmt::format("The game seems to start at {}.", quote(label));
    } else {
        const std::optional<Point> landing = starts[best].landing;
        plan.start =
            landing ? place_text(map, *landing, plan.units) : map.prefix + text_of_cell(ground.first);
        plan.start_reason = "No object says where the game starts, so this is a guess: move it there.";
        session.warn({map.file},
                     "the start " + quote(plan.start) + " is a guess; move it to where the game starts");
    }
}

}  // namespace walkbake::init
