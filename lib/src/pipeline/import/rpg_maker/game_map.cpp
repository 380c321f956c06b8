#include "../json_values.hpp"
#include "../terrain/cell_plan.hpp"
#include "commands.hpp"
#include "project.hpp"

#include <fmt/format.h>

namespace walkbake::rpg_maker {
namespace {

/// The editor allows 20. Which page is active takes time in their square.
constexpr std::size_t most_pages = 100;

std::vector<Condition> read_conditions(const Json& written, int map, int event) {
    std::vector<Condition> conditions;
    const auto add = [&](const char* is_used, Fact::Kind kind, const char* id) {
        if (is_true(written, is_used)) conditions.push_back({{kind, integer_of(written, id, 0)}});
    };
    add("switch1Valid", Fact::Kind::game_switch, "switch1Id");
    add("switch2Valid", Fact::Kind::game_switch, "switch2Id");
    add("itemValid", Fact::Kind::item, "itemId");
    add("actorValid", Fact::Kind::actor, "actorId");
    if (is_true(written, "variableValid"))
        conditions.push_back({{Fact::Kind::variable, integer_of(written, "variableId", 0)},
                              {integer_of(written, "variableValue", 0), unbounded}});
    if (is_true(written, "selfSwitchValid"))
        conditions.push_back({{Fact::Kind::self_switch, text_of(written, "selfSwitchCh")[0], map, event}});
    return conditions;
}

Page::Start start_of(int trigger, bool is_level_with_player) {
    if (trigger >= 3) return trigger == 3 ? Page::Start::autorun : Page::Start::parallel;
    if (is_level_with_player) return Page::Start::face;
    return trigger == 0 ? Page::Start::press : Page::Start::step;
}

Page read_page(const Json& written, int map, int event) {
    Page page;
    if (const auto conditions = written.find("conditions"))
        page.conditions = read_conditions(*conditions, map, event);
    const int priority = integer_of(written, "priorityType", 0);
    const bool is_through = is_true(written, "through");
    page.start = start_of(integer_of(written, "trigger", 0), priority == 1);
    page.blocks = priority == 1 && !is_through;
    if (const auto image = written.find("image"); image && priority == 0 && !is_through)
        page.tile = std::max(0, integer_of(*image, "tileId", 0));

    const Json list = written.at("list");
    page.script = read_script(list);
    page.has_commands = !page.script.empty() || list.items().size() > 1;

    constexpr int custom_route = 3;
    const int moves = integer_of(written, "moveType", 0);
    page.roams = moves != 0 && moves != custom_route;
    if (const auto route = moves == custom_route ? written.find("moveRoute") : std::nullopt) {
        read_route(*route, this_event, page.of_own_route);
        // It has a route only if that moves it or lets the player through.
        page.roams = std::erase_if(page.of_own_route, [](const Command& each) {
                         return std::holds_alternative<command::MoveRoute>(each);
                     }) > 0;
    }
    return page;
}

Event read_event(const Json& written, int map, int id) {
    Event event{id,
                text_of(written, "name"),
                text_of(written, "note"),
                {written.at("x").integer(0, limits::map_side), written.at("y").integer(0, limits::map_side)},
                written.place()};
    const std::vector<Json> pages = items_of(written, "pages");
    if (pages.size() > most_pages)
        written.fail(fmt::format("this event has more than {} pages", most_pages), "split it");
    for (const Json& page : pages)
        event.pages.push_back(read_page(page, map, id));
    return event;
}

std::vector<std::uint16_t> read_layers(const Json& data, Size cells) {
    constexpr std::size_t all_layers = 6;
    const auto area = static_cast<std::size_t>(cells.area());
    const std::vector<std::int64_t> tiles = data.integers(INT32_MIN, INT32_MAX, 0);
    if (tiles.size() < GameMap::tile_layers * area) {
        data.fail(fmt::format("the map's data holds {} tiles, too few for {} layers of {}x{}", tiles.size(),
                              GameMap::tile_layers, cells.w, cells.h),
                  "restore the file, or open it in RPG Maker and save it again");
    }
    std::vector<std::uint16_t> layers(all_layers * area);
    // No tileset has a tile past 8,191, or below 0.
    for (std::size_t i = 0; i < std::min(layers.size(), tiles.size()); ++i)
        layers[i] = static_cast<std::uint16_t>(tiles[i] < 0 || tiles[i] > UINT16_MAX ? UINT16_MAX : tiles[i]);
    return layers;
}

}  // namespace

bool Event::acts_on(Page::Start start) const {
    return std::any_of(pages.begin(), pages.end(),
                       [start](const Page& page) { return page.start == start && !page.script.empty(); });
}

std::optional<Knowledge> Event::if_active(std::optional<std::size_t> page, Facts& facts,
                                          const Knowledge& known) const {
    const std::span<const Condition> own = page ? pages[*page].conditions : std::span<const Condition>();
    for (const Condition& condition : own)
        if (!facts.allows(condition, known.at_once(condition.fact))) return std::nullopt;
    Knowledge active = known;
    for (const Condition& condition : own)
        active.assume(condition);
    // The last page whose conditions hold is the active one, so each later one has one that fails.
    for (const Page& later : std::span(pages).subspan(page ? *page + 1 : 0)) {
        const auto may_fail = [&](const Condition& condition) {
            return facts.allows(condition.negated(), active.at_once(condition.fact));
        };
        const auto fails = std::find_if(later.conditions.begin(), later.conditions.end(), may_fail);
        if (fails == later.conditions.end()) return std::nullopt;
        if (std::none_of(fails + 1, later.conditions.end(), may_fail)) active.assume(fails->negated());
    }
    return active;
}

std::optional<std::size_t> GameMap::find_event(int id) const {
    const auto event =
        std::partition_point(events.begin(), events.end(), [id](const Event& each) { return each.id < id; });
    if (event == events.end() || event->id != id) return std::nullopt;
    return event - events.begin();
}

GameMap read_map(const Json& map, int number, const Database& database) {
    GameMap own;
    own.number = number;
    own.tiling = {
        {map.at("width").integer(1, limits::map_side), map.at("height").integer(1, limits::map_side)},
        {database.tile_size, database.tile_size}};
    require_tile_count(own.tiling.cells, {map.file()});
    const int scroll = integer_of(map, "scrollType", 0);
    own.tiling.wraps_y = scroll == 1 || scroll == 3;
    own.tiling.wraps_x = scroll == 2 || scroll == 3;
    own.data = read_layers(map.at("data"), own.tiling.cells);
    own.tileset = map.at("tilesetId").integer(0, INT32_MAX);
    own.tileset_place = map.at("tilesetId").place();

    int id = 0;  // The engine knows an event by its place in the list.
    for (const Json& event : items_of(map, "events")) {
        if (!event.is(Json::Kind::null)) own.events.push_back(read_event(event, number, id));
        ++id;
    }
    for (const Json& encounter : items_of(map, "encounterList"))
        own.encounters.push_back(integer_of(encounter, "troopId", 0));
    return own;
}

}  // namespace walkbake::rpg_maker
