// Seeded RPG Maker games, against a twin that takes single steps as the engine's Game_Player does, in every
// state of the switches that has become possible.
#include "rpg_game.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/check/check.hpp>

#include <array>
#include <set>

namespace walkbake::test::rpg {
namespace {

constexpr int map_count = 5;
constexpr int map_side = 4;

/// A bit for each of the switches 1 to 3, and then one for item 1.
using Flags = unsigned;
constexpr int item_flag = 3;

struct Effect {
    enum class Is { none, set, transfer, jump } is = Is::none;
    int number = 0;  ///< The flag or the map.
    Point at = {};
};

struct TwinPage {
    int trigger = 0;
    int priority = 0;
    bool through = false;
    int tile = 0;
    int needs = -1;  ///< A flag.
    int asks = -1;   ///< A flag that chooses between the effects. Without one, the player does.
    std::array<Effect, 2> effects = {};
};

struct TwinEvent {
    Point at;
    std::vector<TwinPage> pages;
};

struct TwinMap {
    std::vector<std::string> rows = {};
    std::vector<TwinEvent> events = {};
    std::optional<Effect> cutscene = {};  ///< An autorun, which leads to a later map.
};

using Position = std::array<int, 3>;  ///< A map, a column and a row.

class Engine {
public:
    explicit Engine(const std::vector<TwinMap>& maps) : maps_(maps) {
        land(0, {0, 0});
        for (std::size_t before = 0; before != stood.size() + static_cast<std::size_t>(possible_) * 1000;) {
            before = stood.size() + static_cast<std::size_t>(possible_) * 1000;
            for (const auto& [map, x, y] : std::set(stood))
                for (Flags flags = 0; flags <= possible_; ++flags)
                    if ((flags & ~possible_) == 0) act(map, {x, y}, flags);
        }
    }

    std::set<Position> stood;
    std::set<std::string> seen;

private:
    static bool is_valid(Point at) { return Rect{0, 0, map_side, map_side}.contains(at); }

    [[nodiscard]] const TwinPage* page_at(int map, Point at, Flags flags) const {
        for (const TwinEvent& event : maps_[map].events)
            for (auto page = event.pages.rbegin(); event.at == at && page != event.pages.rend(); ++page)
                if (page->needs < 0 || (flags >> page->needs & 1) != 0) return &*page;
        return nullptr;
    }

    [[nodiscard]] int flag_at(int map, Point at) const {
        return tile_flags[tile_letters.find(maps_[map].rows[at.y][at.x])];
    }

    /// Hope lets the switches change between any two looks at the map.
    [[nodiscard]] bool may_be_passable(int map, Point at, int direction) const {
        for (Flags flags = 0; flags <= possible_; ++flags) {
            if ((flags & ~possible_) != 0) continue;
            const TwinPage* page = page_at(map, at, flags);
            const bool is_tile = page != nullptr && page->tile > 0 && page->priority == 0 && !page->through;
            if (((is_tile ? tile_flags[page->tile] : flag_at(map, at)) & 1 << (direction / 2 - 1)) == 0)
                return true;
        }
        return false;
    }

    void land(int map, Point at) {
        seen.insert(fmt::format("Map{:03}", map + 1));
        if (const auto& cutscene = maps_[map].cutscene) return land(cutscene->number, cutscene->at);
        stood.insert({map, at.x, at.y});
    }

    void run(const TwinPage& page, int map, Point at, Flags flags) {
        for (std::size_t i = 0; i < page.effects.size(); ++i) {
            if (page.asks >= 0 && (flags >> page.asks & 1) == i) continue;
            const Effect& effect = page.effects[i];
            if (effect.is == Effect::Is::set) possible_ |= 1U << effect.number;
            if (effect.is == Effect::Is::transfer) {
                land(effect.number, effect.at);
            } else if (const Point end = effect.is == Effect::Is::jump ? at + effect.at : at; is_valid(end)) {
                stood.insert({map, end.x, end.y});
            }
        }
    }

    void act(int map, Point at, Flags flags) {
        if (const TwinPage* here = page_at(map, at, flags);
            here != nullptr && here->priority != 1 && here->trigger == 0)
            run(*here, map, at, flags);
        for (const auto& [direction, step] :
             {std::pair(2, Point{0, 1}), {4, {-1, 0}}, {6, {1, 0}}, {8, {0, -1}}}) {
            const Point ahead = at + step;
            if (!is_valid(ahead)) continue;
            const TwinPage* there = page_at(map, ahead, flags);
            const bool is_faced = there != nullptr && there->priority == 1;
            if (is_faced) run(*there, map, at, flags);
            if ((!is_faced || there->tile > 0) && (flag_at(map, ahead) & 0x80) != 0)
                if (const TwinPage* far = page_at(map, ahead + step, flags);
                    far != nullptr && far->priority == 1)
                    run(*far, map, at, flags);

            if (!may_be_passable(map, at, direction) || !may_be_passable(map, ahead, 10 - direction) ||
                (is_faced && !there->through))
                continue;
            if (there != nullptr && !is_faced && there->trigger != 0) {
                run(*there, map, ahead, flags);
            } else {
                stood.insert({map, ahead.x, ahead.y});
            }
        }
    }

    const std::vector<TwinMap>& maps_;
    Flags possible_ = 0;
};

Point any_cell(Random& random) {
    return random.point_in({0, 0, map_side, map_side});
}

/// A jump from the event's own cell stays in the map, since `check` walks over a link that leads nowhere.
Effect random_effect(Random& random, Point at) {
    const int roll = random.between(0, 9);
    if (roll < 5) return {Effect::Is::transfer, random.between(0, map_count - 1), any_cell(random)};
    if (roll < 8) return {Effect::Is::set, random.between(0, item_flag)};
    return roll == 8 ? Effect{Effect::Is::jump, 0, any_cell(random) - at} : Effect{};
}

TwinEvent random_event(Random& random, Point at) {
    TwinEvent event{at, {}};
    const bool is_scenery = random.percent(20);
    for (int pages = random.between(1, 3); pages > 0; --pages) {
        TwinPage& page = event.pages.emplace_back();
        page = {random.between(0, 2), random.between(0, 2), random.percent(15)};
        if (random.percent(event.pages.size() == 1 ? 30 : 90)) page.needs = random.between(0, item_flag);
        if (is_scenery) {
            page.tile = random.between(1, 2);
            continue;
        }
        if (random.percent(50)) page.asks = random.between(0, item_flag);
        page.effects = {random_effect(random, at), random_effect(random, at)};
    }
    return event;
}

std::vector<TwinMap> random_game(Random& random) {
    std::vector<TwinMap> maps(map_count);
    for (int number = 0; number < map_count; ++number) {
        TwinMap& map = maps[number];
        for (int y = 0; y < map_side; ++y) {
            std::string& row = map.rows.emplace_back();
            for (int x = 0; x < map_side; ++x) {
                row += random.percent(70) || (number == 0 && x + y == 0) ? '.' : "##=>"[random.between(0, 3)];
                if (random.percent(25)) map.events.push_back(random_event(random, {x, y}));
            }
        }
        if (number + 1 < map_count && random.percent(15))
            map.cutscene =
                Effect{Effect::Is::transfer, random.between(number + 1, map_count - 1), any_cell(random)};
    }
    return maps;
}

Lines lines_of(const Effect& effect) {
    switch (effect.is) {
    case Effect::Is::set:
        return effect.number == item_flag ? Lines{{126, "1,0,0,1"}} : turn_on(effect.number + 1);
    case Effect::Is::transfer: return transfer(effect.number + 1, effect.at.x, effect.at.y);
    case Effect::Is::jump: return route(-1, {jump(effect.at.x, effect.at.y)});
    default: return {{101}};
    }
}

Page written(const TwinPage& page) {
    const Lines first = lines_of(page.effects[0]);
    const Lines second = lines_of(page.effects[1]);
    const std::string test = page.asks == item_flag ? "8,1" : fmt::format("0,{},0", page.asks + 1);
    return {page.trigger,
            page.priority,
            page.tile > 0   ? Lines()
            : page.asks < 0 ? choose(first, second)
                            : branch(test, first, second),
            page.needs < 0            ? ""
            : page.needs == item_flag ? if_item(1)
                                      : if_switch(page.needs + 1),
            page.tile,
            page.through};
}

Game written(const std::vector<TwinMap>& maps) {
    Game game;
    for (const TwinMap& map : maps) {
        Map& own = game.maps.emplace_back(Map{map.rows});
        for (const TwinEvent& event : map.events) {
            own.events.push_back({"", event.at.x, {}, event.at.y});
            for (const TwinPage& page : event.pages)
                own.events.back().pages.push_back(written(page));
        }
        if (map.cutscene) own.events.push_back({"", 0, {autorun(lines_of(*map.cutscene))}});
    }
    return game;
}

}  // namespace

TEST_CASE("an RPG Maker game's maps and cells are reached just where a plain engine reaches them") {
    std::array<int, 2> goals_by_verdict{};
    for (int seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const std::vector<TwinMap> maps = random_game(random);
        const Engine engine(maps);
        std::map<std::string, bool> goals;
        for (int i = 0; i < 12; ++i) {
            const int map = random.between(0, map_count - 1);
            const Point at = any_cell(random);
            const auto is_there = [at](const TwinEvent& event) { return event.at == at; };
            if (maps[map].rows[at.y][at.x] == '.' &&
                std::none_of(maps[map].events.begin(), maps[map].events.end(), is_there))
                goals[fmt::format("Map{:03}:{},{}", map + 1, at.x, at.y)] =
                    engine.stood.contains({map, at.x, at.y});
        }
        const Folder folder;
        written(maps).save(folder);
        Session session;
        const World world = load_world(session, std::vector{folder.path()}, {});
        CheckOptions options;
        options.itemise = true;
        for (const auto& [goal, is_reached] : goals)
            options.rules.push_back({.name = {"reachable"}, .to = {{goal, {}, PointUnits::cells}}});
        const WorldCheck check = check_world(world, options);

        CHECK(check.summary.value().visited == std::vector(engine.seen.begin(), engine.seen.end()));
        std::set<std::string> missed;
        for (const CheckResult& map : check.maps) {
            CHECK(map.errors.empty());
            for (const Finding& finding : map.findings)
                if (finding.rule == "reachable") missed.insert(finding.detail<std::string>("to").value());
        }
        for (const auto& [goal, is_reached] : goals) {
            CAPTURE(goal);
            CHECK(missed.contains(goal) != is_reached);
            ++goals_by_verdict[is_reached ? 1 : 0];
        }
    }
    CHECK(goals_by_verdict[0] > 200);
    CHECK(goals_by_verdict[1] > 200);
}

}  // namespace walkbake::test::rpg
