// One map of a game becomes a scene.
#include "art.hpp"
#include "game.hpp"
#include "rpg_maker.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/stacks.hpp>
#include <walkbake/scene/story.hpp>

#include <fmt/format.h>

namespace walkbake::rpg_maker {
namespace {

Tiles tiles_of(const GameMap& map, const MapPlan& plan, const RuledCells& ruled) {
    std::vector<CellTerrain> cells(map.area());
    for (std::size_t i = 0; i < cells.size(); ++i)
        cells[i] = ruled.terrain_at(i, plan.sides[i]);
    for (const Cell cell : plan.walls)
        cells[map.index_of(cell)].is_solid = true;
    for (const Cell cell : plan.last_steps)
        cells[map.index_of(cell)].leave = 0;
    return tiles_from(map.tiling, cells, ruled.costs());
}

CellStacks stacks_of(const GameMap& map) {
    CellStacks stacks{map.tiling.rect_of({0, 0}), map.tiling.cells, {}};
    std::unordered_map<int, std::uint32_t> numbers;
    stacks.by_cell.resize(map.area(), bare_stack);
    for (int layer = 0; layer < GameMap::tile_layers; ++layer) {
        for (std::size_t cell = 0; cell < map.area(); ++cell) {
            const int id = map.tile_at(layer, cell);
            if (id == 0) continue;
            const auto [tile, is_new] = numbers.try_emplace(id);
            if (is_new)
                tile->second =
                    stacks.table.tile_called(fmt::format("tile {} of tileset {}", id, map.tileset));
            stacks.by_cell[cell] = stacks.table.put(stacks.by_cell[cell], tile->second);
        }
    }
    return stacks;
}

std::string terrain_text(Sides sides) {
    return to_string(Terrain{sides == 0 ? Terrain::Is::solid : Terrain::Is::open, 1, sides, sides});
}

void explain_cell(const Stage& stage, const MapPlan& plan, const TileFlags& flags, const RuledCells& ruled,
                  Explanation& explanation) {
    const GameMap& map = stage.map;
    const Cell cell = map.tiling.cell_at(explanation.at);
    if (!map.tiling.contains(cell)) return;
    const std::size_t index = map.index_of(cell);
    const Place file{map.tileset_place.file};
    const Sides of_tiles = flags.passage_at(map, index) & side::all;
    if (const auto layer = flags.deciding_layer(map, index)) {
        explanation.decisions.push_back(
            {fmt::format("tile {} in layer {}", map.tile_at(*layer, index), *layer + 1),
             file,
             terrain_text(of_tiles),
             {{fmt::format("its passage in tileset {}", map.tileset), map.tileset_place}}});
    } else {
        explanation.decisions.push_back({"no tile", file, "solid", {}});
    }
    const bool is_wall = std::find(plan.walls.begin(), plan.walls.end(), cell) != plan.walls.end();
    if (const Sides sides = is_wall ? 0 : plan.sides[index]; sides != of_tiles) {
        const std::span<const std::size_t> events = stage.events_at(cell);
        const Event* event = events.empty() ? nullptr : &map.events[events.front()];
        explanation.decisions.push_back({event != nullptr
                                             ? fmt::format("event {} {}", event->id, quote(event->name))
                                             : "what events or plugins do to the map",
                                         event != nullptr ? event->place : file,
                                         terrain_text(sides),
                                         {}});
    }
    if (const Terrain* ruling = is_wall ? nullptr : ruled.ruling_at(index)) {
        Decision& decision = explanation.decisions.emplace_back(
            Decision{fmt::format("region {} and terrain tag {}", map.region_at(index),
                                 flags.terrain_tag_at(map, index)),
                     file,
                     to_string(*ruling),
                     {}});
        for (const TerrainRule* rule : ruling->rules)
            decision.rules.push_back({rule->label, rule->match.place});
    }
}

void count_matches(const TerrainRules& rules, const RuledCells& ruled, const PickScope& scope,
                   const Scene& scene) {
    for (const TerrainRule* rule :
         scope.lacks_maps ? std::span<const TerrainRule* const>() : rules.required) {
        const Place& place = rule->match.place;
        if (ruled.has_matched(*rule)) scope.tally.hit(MatchTally::key_of(place));
        // The name sorts last, so that what an editor's map has to say comes first.
        scope.tally.miss(MatchTally::key_of(place), "~", [&] {
            return Miss{scope.weight_of_miss(place, scene.file),
                        {place, rule->label + " matches nothing",
                         R"(a cell of RPG Maker has the fields "region" and "terrain_tag")"}};
        });
    }
}

/// The engine looks a tileset up only when its map is entered.
void require_tileset(Session& session, const Stage& stage, bool is_entered) {
    if (!stage.lacks_tileset()) return;
    const std::string problem = fmt::format("Tilesets.json has no tileset {}", stage.map.tileset);
    if (is_entered) throw Error(stage.map.tileset_place, problem, "choose another in the map's properties");
    session.warn(stage.map.tileset_place,
                 problem + "; no play enters this map, so all of it counts as blocked");
}

/// An event that he faces is reached from the cells that he can do that from.
std::optional<Patch> reach_of_event(const Stage& stage, const Event& event) {
    const auto is_faced = [](const Page& page) { return page.start == Page::Start::face; };
    if (!stage.map.tiling.contains(event.cell) ||
        std::none_of(event.pages.begin(), event.pages.end(), is_faced))
        return std::nullopt;
    std::vector<Cell> cells{event.cell};
    for (const auto& [cell, facing] : approaches_to(stage, event.cell, Page::Start::face))
        cells.push_back(cell);
    return patch_of(cells);
}

std::vector<MapObject> objects_of_events(const Stage& stage, const std::string& level) {
    const auto layer = std::make_shared<const LayerInfo>(LayerInfo{{"events"}, "events", nullptr, level});
    std::vector<MapObject> objects;
    objects.reserve(stage.map.events.size());
    for (const Event& event : stage.map.events) {
        const Rect square = stage.map.tiling.rect_of(event.cell);
        objects.push_back({{{event.name, "event", {{"note", event.note}}}, layer, std::to_string(event.id)},
                           Figure::box(square.size(), Affine::shift(square.x, square.y)),
                           event.place});
        objects.back().reached_from = reach_of_event(stage, event);
    }
    return objects;
}

}  // namespace

std::vector<MapObject> import_map(Session& session, SharedFiles& shared, const InputFile& file,
                                  const MapRequest& request, Scene& scene) {
    const Database& database = database_beside(session, shared, file.path());
    const int written = map_number(file.path()).value_or(0);
    const int number = written > 0 ? written : INT32_MAX;  // No transfer leads there.
    const bool is_played = shared.game && shared.game->folder == path_beside(file.path(), ".") &&
                           (shared.game->stages.contains(number) || shared.game->errors.contains(number));
    if (is_played && shared.game->errors.contains(number)) throw Error(shared.game->errors.at(number));
    const Game alone =
        is_played ? Game() : read_alone(Json::parse(read_text(file)), number, database, request.rules);
    const Stage& stage = (is_played ? *shared.game : alone).stages.at(number);
    const MapPlan& plan = (is_played ? *shared.game : alone).plans.at(number);
    const GameMap& map = stage.map;
    require_tileset(session, stage, !is_played || stage.is_shown);

    const RuledCells ruled(map, database, request.rules);
    if (request.rules != nullptr) count_matches(*request.rules, ruled, request.scope, scene);
    if (request.explanation != nullptr)
        explain_cell(stage, plan, {database, map.tileset}, ruled, *request.explanation);
    scene.movement = Movement::tiles;
    scene.tiles = std::make_shared<const Tiles>(tiles_of(map, plan, ruled));
    scene.size = Size{map.tiling.cells.w * database.tile_size, map.tiling.cells.h * database.tile_size};
    scene.tile_size = database.tile_size;
    scene.unit_cell = map.tiling.rect_of({0, 0});
    scene.gates = plan.gates;
    scene.links = plan.links;
    // A level file may have given the map another name.
    for (LinkSpec& link : scene.links)
        if (const std::string own = map_name(number); link.to.text.starts_with(own + ':'))
            link.to.text.replace(0, own.size(), scene.name);
    scene.story = plan.story;
    if (request.options.with_art && !stage.lacks_tileset())
        scene.art = shared_unless_empty(list_art(session, shared.art, Json::parse(read_text(file)),
                                                 database.tilesets.at(map.tileset), database.tile_size));
    if (request.options.with_stacks) scene.stacks = std::make_shared<const CellStacks>(stacks_of(map));
    if (const auto title = database.map_titles.find(number); title != database.map_titles.end())
        scene.title = title->second;
    return objects_of_events(stage, scene.name);
}

}  // namespace walkbake::rpg_maker
