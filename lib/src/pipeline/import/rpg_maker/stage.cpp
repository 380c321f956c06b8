#include "stage.hpp"

#include <utility>

namespace walkbake::rpg_maker {

Stage::Stage(GameMap own, const Database& database, const TerrainRules* rules)
    : map(std::move(own)), database_(database),
      ruled_(map, database, rules), tileset_ids_{map.tileset}, tilesets_{{database, map.tileset}},
      ground_(map.area()) {
    for (std::size_t cell = 0; cell < ground_.size(); ++cell)
        ground_[cell].passage = tilesets_.front().passage_at(map, cell);
    for (int y = 0; y < map.tiling.cells.h && !database.open_regions.empty(); ++y) {
        for (int x = 0; x < map.tiling.cells.w; ++x) {
            Passage& passage = ground_[map.index_of({x, y})].passage;
            passage |= opened_by_plugin({x, y}, passage);
        }
    }
    for (const Event& event : map.events) {
        const std::vector<bool> none(event.pages.size());
        events.push_back({.pages = none, .has_run = none});
        put(events.size() - 1, event.cell);
        if (std::any_of(event.pages.begin(), event.pages.end(), std::mem_fn(&Page::is_autorun)))
            autoruns.push_back(events.size() - 1);
    }
}

std::span<const std::size_t> Stage::events_at(Cell cell) const {
    if (!map.tiling.contains(cell) || !ground_at(cell).has_event) return {};
    return events_by_cell_.at(map.index_of(cell));
}

bool Stage::is_open(Vehicle vehicle, Cell from, Sides one) const {
    const Cell to = map.tiling.beyond(from, one);
    if (!map.tiling.contains(to)) return false;
    if (vehicle == Vehicle::airship) return true;
    if (vehicle != Vehicle::none) return (ground_at(to).passage & open_to(vehicle)) != 0;
    return (ruled_.terrain_at(map.index_of(from), ground_at(from).passage & side::all).leave & one) != 0 &&
           can_land(to, side::opposite(one));
}

bool Stage::can_land(Cell cell, Sides by) const {
    return (ruled_.terrain_at(map.index_of(cell), ground_at(cell).passage & side::all).enter & by) != 0;
}

bool Stage::may(std::size_t event, const std::function<bool(const Page&)>& holds) const {
    const std::vector<Page>& pages = map.events[event].pages;
    for (std::size_t page = 0; page < pages.size(); ++page)
        if (events[event].pages[page] && holds(pages[page])) return true;
    return false;
}

bool Stage::always(std::size_t event, const std::function<bool(const Page&)>& holds) const {
    return !events[event].may_be_gone &&
           !may(event, [&](const Page& page) { return page.roams || !holds(page); });
}

bool Stage::always_fires(Cell cell) const {
    const std::span<const std::size_t> here = events_at(cell);
    return std::any_of(here.begin(), here.end(), [this](std::size_t event) {
        return always(event, [](const Page& page) {
            return page.blocks || (page.start == Page::Start::step && !page.script.empty());
        });
    });
}

std::optional<Cell> Stage::across_counter(Cell from, Sides one) const {
    const Cell counter = map.tiling.beyond(from, one);
    if (!map.tiling.contains(counter) || (ground_at(counter).passage & is_counter) == 0) return std::nullopt;
    for (const std::size_t event : events_at(counter))
        if (always(event,
                   [](const Page& page) { return page.start == Page::Start::face && page.has_commands; }))
            return std::nullopt;
    const Cell far = map.tiling.beyond(counter, one);
    return map.tiling.contains(far) ? std::optional(far) : std::nullopt;
}

/// The tiles of events lie on top, the first event's highest.
Passage Stage::passage_with_events(Cell cell, const TileFlags& flags) const {
    const Passage of_map = flags.passage_at(map, map.index_of(cell));
    Passage passage = of_map & is_counter;
    const auto passage_of = [&](const Page& page) {
        return page.tile == 0 ? std::nullopt : flags.passage_of(page.tile);
    };
    for (const std::size_t event : events_at(cell)) {
        for (std::size_t page = 0; page < events[event].pages.size(); ++page)
            if (events[event].pages[page]) passage |= passage_of(map.events[event].pages[page]).value_or(0);
        if (always(event, [&](const Page& page) { return passage_of(page).has_value(); })) return passage;
    }
    return passage | of_map;
}

/// An open region is entered from every cell beside it that can be stood on.
Sides Stage::opened_by_plugin(Cell cell, Passage passage) const {
    const std::vector<int>& open = database_.open_regions;
    const auto is_open_region = [&](Cell each) {
        return map.tiling.contains(each) &&
               std::count(open.begin(), open.end(), map.region_at(map.index_of(each))) > 0;
    };
    if (is_open_region(cell)) return side::all;
    Sides sides = 0;
    for (const Sides one : side::each)
        if ((passage & side::all) != 0 && is_open_region(map.tiling.beyond(cell, one))) sides |= one;
    return sides;
}

Stage::Ground Stage::work_out(Cell cell) const {
    Ground ground{.has_event = ground_at(cell).has_event};
    for (const TileFlags& flags : tilesets_)
        ground.passage |= passage_with_events(cell, flags);
    if (!database_.open_regions.empty()) ground.passage |= opened_by_plugin(cell, ground.passage);
    for (const std::size_t event : events_at(cell))
        ground.is_occupied =
            ground.is_occupied || always(event, [](const Page& page) { return page.blocks; });
    if (is_all_open_) ground = {static_cast<Passage>(ground.passage | side::all), false, ground.has_event};
    return ground;
}

Stage::Ground Stage::ground_if(Cell cell, std::size_t event, std::optional<std::size_t> page) {
    Presence supposed = events[event];
    if (page) supposed.pages[*page] = true;
    if (!page) supposed.may_be_gone = true;
    std::swap(events[event], supposed);
    const Ground ground = work_out(cell);
    events[event] = std::move(supposed);
    return ground;
}

void Stage::update(Cell cell) {
    ground_[map.index_of(cell)] = work_out(cell);
    changed.push_back(cell);
}

void Stage::update_all() {
    for (int y = 0; y < map.tiling.cells.h; ++y)
        for (int x = 0; x < map.tiling.cells.w; ++x)
            update({x, y});
}

void Stage::follow(Facts& facts) {
    if (std::exchange(age_followed_, facts.age()) == facts.age()) return;
    for (std::size_t event = 0; event < events.size(); ++event) {
        Presence& presence = events[event];
        bool has_grown = false;
        const auto is_new = [&](std::optional<std::size_t> page) {
            const bool is_possible = map.events[event].if_active(page, facts, {}).has_value();
            has_grown = has_grown || is_possible;
            return is_possible;
        };
        for (std::size_t page = 0; page < presence.pages.size(); ++page) {
            presence.pages[page] = presence.pages[page] || is_new(page);
            presence.roams = presence.roams || (presence.pages[page] && map.events[event].pages[page].roams);
        }
        presence.may_be_gone = presence.may_be_gone || is_new(std::nullopt);
        for (const Cell cell : has_grown ? presence.cells : std::span<const Cell>())
            update(cell);
    }
}

void Stage::add_tileset(int id) {
    if (std::find(tileset_ids_.begin(), tileset_ids_.end(), id) != tileset_ids_.end()) return;
    tileset_ids_.push_back(id);
    tilesets_.emplace_back(database_, id);
    if (!tilesets_.back().is_missing()) update_all();
}

void Stage::let_go(std::size_t event, bool roams) {
    Presence& presence = events[event];
    presence.roams = presence.roams || roams;
    if (std::exchange(presence.may_be_gone, true)) return;
    for (const Cell cell : presence.cells)
        update(cell);
}

void Stage::put(std::size_t event, Cell cell) {
    std::vector<Cell>& cells = events[event].cells;
    if (!map.tiling.contains(cell) || std::find(cells.begin(), cells.end(), cell) != cells.end()) return;
    cells.push_back(cell);
    std::vector<std::size_t>& here = events_by_cell_[map.index_of(cell)];
    here.insert(std::lower_bound(here.begin(), here.end(), event), event);
    ground_[map.index_of(cell)].has_event = true;
    if (age_followed_) update(cell);
}

void Stage::put(Vehicle vehicle, Cell cell) {
    if (!map.tiling.contains(cell) || has(vehicle, cell)) return;
    vehicles_.emplace_back(vehicle, cell);
    changed.push_back(cell);
}

bool Stage::has(Vehicle vehicle, Cell cell) const {
    return std::find(vehicles_.begin(), vehicles_.end(), std::pair(vehicle, cell)) != vehicles_.end();
}

void Stage::open_all() {
    if (!std::exchange(is_all_open_, true)) update_all();
}

}  // namespace walkbake::rpg_maker
