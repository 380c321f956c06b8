// Where a game starts and ends.
#include "game.hpp"
#include "open_ground.hpp"
#include "vocabulary.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::init {
namespace {

/// What is known of one map as a place to start in.
struct StartingMap {
    std::vector<const MapObject*> heroes;  ///< Those of the highest rank in it.
    int hero_rank = 0;
    std::size_t reached = 0;      ///< The maps that links lead to from it, itself included.
    std::size_t round_trips = 0;  ///< Those of them that lead back.
};

/// By map: whether links lead there from `start`, or if not `forwards`, from there to `start`.
std::vector<bool> maps_joined_to(const World& world, std::size_t start, bool forwards) {
    std::vector<bool> seen(world.maps().size());
    std::vector<std::size_t> waiting{start};
    seen[start] = true;
    while (!waiting.empty()) {
        const WorldMap& map = world.map(waiting.back());
        waiting.pop_back();
        for (const std::size_t index : forwards ? map.links_out : map.links_in) {
            const WorldLink& link = world.links()[index];
            if (!link.landing) continue;
            const std::size_t next = forwards ? *link.to_map : link.map;
            if (!seen[next]) waiting.push_back(next);
            seen[next] = true;
        }
    }
    return seen;
}

StartingMap starting_map(const World& world, const MapSurvey& survey, std::size_t index) {
    StartingMap map;
    const std::vector<bool> after = maps_joined_to(world, index, true);
    const std::vector<bool> before = maps_joined_to(world, index, false);
    for (std::size_t other = 0; other < after.size(); ++other) {
        map.reached += after[other] ? 1 : 0;
        map.round_trips += after[other] && before[other] ? 1 : 0;
    }
    for (const MapObject& object : survey.objects) {
        const auto label = arrival_label_of(object);
        if (!label || label->rank < std::max(1, map.hero_rank) ||
            !world.map(index).contains(anchor_of(object.figure)))
            continue;
        if (label->rank > map.hero_rank) map.heroes.clear();
        map.heroes.push_back(&object);
        map.hero_rank = label->rank;
    }
    return map;
}

/// The one map with a player in it, or else the middle of the largest part in which one can go to and fro. A
/// start in a map that no door leads to would hide that it is lost.
std::size_t likeliest_start(const World& world, std::span<const MapSurvey> maps,
                            std::span<const StartingMap> starts) {
    std::size_t most_reached = 0;
    for (const StartingMap& map : starts)
        most_reached = std::max(most_reached, map.reached);
    std::vector<std::tuple<bool, bool, bool, bool, std::size_t, std::size_t, int, std::size_t>> worth;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const StartingMap& map = starts[i];
        worth.emplace_back(!maps[i].empty(), map.reached * 2 >= most_reached, map.hero_rank == 2,
                           has_word(world.map(i).name, {"start*", "intro*", "begin*", "first"}),
                           map.round_trips, map.reached, map.hero_rank, world.map(i).links_in.size());
    }
    return static_cast<std::size_t>(std::max_element(worth.begin(), worth.end()) - worth.begin());
}

std::string position_text(const WorldMap& map, Point pixel, PointUnits units) {
    const Rect unit = map.rect_at({0, 0, 1, 1}, units);
    return fmt::format("{},{}", (pixel.x - unit.x) / unit.w, (pixel.y - unit.y) / unit.h);
}

/// The name of a point at `pixel`, if no other has that name, or else its position.
std::string place_text(const WorldMap& map, Point pixel, PointUnits units) {
    for (const WorldPoint& point : map.points) {
        const auto is_namesake = [&](const WorldPoint& other) { return other.name == point.name; };
        if (point.at == pixel && point.name.find_first_of("*?") == std::string::npos &&
            std::count_if(map.points.begin(), map.points.end(), is_namesake) == 1)
            return point.name;
    }
    return map.prefix + position_text(map, pixel, units);
}

/// The first of `places` at which the body can stand, once it is written down.
std::optional<std::string> first_free_place(const World& world, std::size_t map,
                                            std::span<const Point> places, PointUnits units) {
    const auto level = world.level(map);
    for (const Point pixel : places) {
        std::string text = place_text(world.map(map), pixel, units);
        const Point meant = world.find_point({text, {}, units}).at;
        if (level->free_space(level->default_body()).holds(level->lattice().bit_at(meant))) return text;
    }
    return std::nullopt;
}

bool sounds_like_end(std::string_view name, bool is_in_last_map) {
    return has_only_words(name, {"goal", "finish", "end", "ending", "victory", "win", "credits", "exit",
                                 "game", "level", "the", "point", "zone", "flag", "line", "trigger", "final",
                                 "of", "complete"}) &&
           (has_word(name, {"goal", "finish", "end", "ending", "victory", "win", "credits", "complete"}) ||
            (is_in_last_map && has_word(name, {"exit"})));
}

/// The objects of a map that sound like the end, and are no doors.
std::vector<Point> ends_in(const World& world, const MapSurvey& survey, const WorldMap& map) {
    std::vector<Point> ends;
    for (const MapObject& object : survey.objects) {
        const Point at = anchor_of(object.figure);
        const auto is_it = [&](std::size_t link) { return world.links()[link].at == at; };
        const bool is_last = map.links_out.empty() && (!map.links_in.empty() || world.maps().size() == 1);
        if ((sounds_like_end(object.traits.name, is_last) || sounds_like_end(object.traits.type, is_last)) &&
            map.contains(at) && std::none_of(map.links_out.begin(), map.links_out.end(), is_it))
            ends.push_back(at);
    }
    return ends;
}

}  // namespace

std::optional<ArrivalLabel> arrival_label_of(const MapObject& object) {
    const Traits& own = object.traits;
    if (means_passage(own.type) && !means_arrival(own.type)) return std::nullopt;
    const bool is_unnamed = own.name.empty() && own.type.empty();
    std::optional<ArrivalLabel> best;
    for (ArrivalLabel label : {ArrivalLabel{"name", own.name},
                               {"type", own.type},
                               {"layer", is_unnamed ? object.layer->traits.name : ""}}) {
        if (!has_only_words(label.text,
                            {"player*", "hero",       "start", "starting", "startpoint", "startpos*",
                             "spawn",   "spawnpoint", "entry", "entrance", "arrival",    "landing",
                             "point",   "position",   "pos",   "location", "marker",     "default",
                             "game",    "map",        "layer"}))
            continue;
        if (!means_arrival(label.text) && !has_word(label.text, {"player*", "hero", "start*"})) continue;
        const bool is_bare = own.properties.empty() && (label.key == "name" || own.name.empty());
        label.rank = is_bare && has_word(label.text, {"spawn*"}) ? 1 : 0;
        if (has_word(label.text, {"player*", "hero", "start*"})) label.rank = 2;
        if (!best || label.rank > best->rank) best = label;
    }
    return best;
}

void propose_start(const World& world, std::span<const MapSurvey> maps, GamePlan& plan) {
    std::vector<StartingMap> starts;
    for (std::size_t i = 0; i < maps.size(); ++i)
        starts.push_back(starting_map(world, maps[i], i));
    const std::size_t best = likeliest_start(world, maps, starts);
    const WorldMap& map = world.map(best);
    const auto open_ground = [&] {
        const auto level = world.level(best);
        return largest_open_ground(level->grid(level->default_body()));
    };
    const auto text_of_cell = [&](Cell cell) {
        return position_text(map, map.pixel_at({cell.x, cell.y}, PointUnits::cells), plan.units);
    };
    if (!plan.is_world) {
        // Two places that are sure to be joined, so that the first check passes.
        const OpenGround ground = open_ground();
        if (ground.cells == 0)
            throw Error({map.file}, "the body fits in no cell of this map",
                        "give a smaller --body, or choose what blocks with --layer");
        plan.start = text_of_cell(ground.first);
        plan.goal = text_of_cell(ground.last);
        plan.start_reason = R"(Move "from" and "to" to where the level starts and ends.)";
        return;
    }

    std::size_t rivals = 0;
    for (const StartingMap& other : starts)
        rivals += other.hero_rank >= starts[best].hero_rank ? other.heroes.size() : 0;
    std::vector<Point> places;
    for (const MapObject* hero : starts[best].heroes)
        places.push_back(anchor_of(hero->figure));
    plan.start_guess.clear();
    if (places.size() == 1 && rivals == 1) {
        plan.start = place_text(map, places.front(), plan.units);
        plan.start_reason = fmt::format("The game seems to start at {}.",
                                        quote(arrival_label_of(*starts[best].heroes.front())->text));
        return;
    }
    plan.start_reason = places.empty() ? "No object says where the game starts."
                                       : fmt::format("{} objects could be where the game starts.", rivals);
    for (const std::size_t link : map.links_in)
        places.push_back(*world.links()[link].landing);
    const std::optional<std::string> free = first_free_place(world, best, places, plan.units);
    plan.start = free ? *free : map.prefix + text_of_cell(open_ground().first);
    plan.start_guess = "the start " + quote(plan.start) + " is a guess; move it to where the game starts";
}

void propose_end(const Rehearsal& played, std::span<const MapSurvey> maps, GamePlan& plan) {
    const World& world = *played.world;
    std::vector<std::string> objects;
    std::vector<std::string> last_objects;
    std::vector<std::string> endings;
    std::vector<std::string> last_maps;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const WorldMap& map = world.map(i);
        if (!played.check.maps[i].is_reached) continue;
        for (const Point at : ends_in(world, maps[i], map)) {
            objects.push_back(place_text(map, at, plan.units));
            if (map.links_out.empty()) last_objects.push_back(objects.back());
        }
        if (!map.links_out.empty() || map.links_in.empty()) continue;
        last_maps.push_back(place_text(map, *world.links()[map.links_in.front()].landing, plan.units));
        if (sounds_like_end(map.name, false)) endings.push_back(last_maps.back());
    }
    for (const std::vector<std::string>* places : {&last_objects, &endings, &objects}) {
        if (places->size() != 1) continue;
        plan.end = places->front();
        plan.end_guess = "the end " + quote(plan.end) + " is a guess; move it to where play may stop";
        plan.states_end = true;
        return;
    }
    // It may as well be a room whose door was forgotten, which `check` must still tell.
    if (last_maps.empty()) return;
    plan.end = last_maps.front();
    plan.end_guess =
        "no door leads on from " + quote(plan.end) + R"(; if play may stop there, write it as the "end")";
}

}  // namespace walkbake::init
