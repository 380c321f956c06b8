#include "common.hpp"
#include "game_file.hpp"
#include "game_maps.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/level/level.hpp>
#include <walkbake/platform/paths.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake {
namespace starter {
namespace {

[[noreturn]] void throw_no_walls(const Game& game, const std::string& where) {
    std::set<std::string> layers;
    for (const MapSurvey& map : game.maps)
        for (const SurveyLayer& layer : map.layers)
            layers.insert(layer.name);
    throw Error({where}, "no layer, tile or object looks as if it blocks",
                "choose with --layer NAME or --where PROPERTY=VALUE; the layers are " +
                    quote_all(std::vector(layers.begin(), layers.end())));
}

/// Whether `layers` can say it all. Not in a world, where a map may lack one of them.
bool has_plain_walls(const Plan& plan) {
    std::set<TileCover> covers;
    for (const WallRule& rule : plan.walls.rules) {
        if (!rule.is_exactly_that || rule.layer.empty()) return false;
        if (rule.cover) covers.insert(*rule.cover);
    }
    return covers.size() <= 1 && !plan.is_world;
}

void make_fences(std::vector<WallRule>& rules) {
    for (WallRule& rule : rules) {
        if (!rule.is_of_lines) continue;
        rule.effect = R"("is": "fence")";
        rule.reason += " Its objects are lines, so they shut the sides of cells.";
        rule.is_exactly_that = false;
    }
}

void choose_movement(Plan& plan, const Game& game, const GameStarterOptions& options) {
    const auto& rules = plan.walls.rules;
    const auto has_units = [&](PointUnits units) {
        return std::any_of(plan.links.begin(), plan.links.end(),
                           [&](const LinkRule& link) { return link.units == units; });
    };
    const auto choose = [&](Movement movement, const std::string& reason) {
        plan.movement = movement;
        plan.movement_reason = reason;
    };
    const std::string otherwise =
        R"( If walkers step from tile to tile, write "tiles" and leave out "bodies".)";
    if (options.movement) {
        choose(*options.movement, "Walkers move as the command line said.");
    } else if (std::any_of(game.maps.begin(), game.maps.end(),
                           [](const MapSurvey& map) { return map.is_isometric; })) {
        choose(Movement::tiles, "Isometric maps are walked from tile to tile.");
    } else if (std::any_of(rules.begin(), rules.end(),
                           [](const WallRule& rule) { return rule.needs_tile_movement; })) {
        choose(Movement::tiles, "Some tiles shut single sides, so walkers step from tile to tile.");
    } else if (options.common.body || !plan.is_world) {
        choose(Movement::pixels, "A body moves by the pixel." + otherwise);
    } else if (!std::all_of(rules.begin(), rules.end(),
                            [](const WallRule& rule) { return rule.is_on_grid; })) {
        choose(Movement::pixels, "Walls cover parts of tiles, so a body moves by the pixel." + otherwise);
    } else if (has_units(PointUnits::pixels) && !has_units(PointUnits::cells)) {
        choose(Movement::pixels, "Links lead to pixels, so a body moves by the pixel." + otherwise);
    } else {
        choose(Movement::tiles,
               R"(Walls are whole tiles, so walkers are taken to step from tile to tile. For a body )"
               R"(that moves freely, write "pixels" and add "bodies": {"hero": "12x14"}.)");
    }
    const bool in_cells =
        has_units(PointUnits::cells) || (plan.movement == Movement::tiles && !has_units(PointUnits::pixels));
    plan.units = in_cells ? PointUnits::cells : PointUnits::pixels;
}

/// LDtk's levels are walked between where they share an edge.
bool have_shared_edge(std::span<const MapSurvey> maps) {
    for (const MapSurvey& a : maps) {
        for (const MapSurvey& b : maps) {
            if (!a.world_position || !b.world_position || a.file != b.file) continue;
            const Rect first = Rect::at(*a.world_position, a.size);
            const Rect second = Rect::at(*b.world_position, b.size);
            const bool share_rows = first.y < second.bottom() && second.y < first.bottom();
            const bool share_columns = first.x < second.right() && second.x < first.right();
            if ((first.right() == second.x && share_rows) || (first.bottom() == second.y && share_columns))
                return true;
        }
    }
    return false;
}

std::string find_objects_file(std::span<const MapSurvey> maps) {
    for (const std::string extension : {".yaml", ".yml"}) {
        for (const MapSurvey& map : maps)
            if (platform::path_exists(path_beside(map.file, map.name + extension)))
                return "{name}" + extension;
    }
    return "";
}

/// Two places in the largest open part of a map, with all that might block counted as whole tiles.
std::vector<std::string> open_places(Session& session, const MapSource& source, const MapSurvey& map,
                                     const Plan& plan, const std::string& body) {
    LoadOptions options;
    EditorChoice& editor = options.import.editor;
    editor.tiles = TileCover::full;
    for (const WallRule& rule : plan.walls.rules) {
        const auto is_its = [&](const SurveyLayer& layer) { return lower(layer.name) == lower(rule.layer); };
        if (std::any_of(map.layers.begin(), map.layers.end(), is_its)) editor.layers.push_back(rule.layer);
        if (!rule.where.empty()) editor.where.push_back(rule.where);
    }
    if (!editor.layers.empty()) editor.where.clear();
    options.import.movement = plan.movement;
    if (plan.movement == Movement::pixels) options.bodies = {body};
    try {
        Session quiet = session.fork(session.threads());
        const Level level(quiet, source, options);
        const Grid& grid = level.grid(level.default_body());
        const Extent extent = largest_region(grid);
        if (extent.cells == 0) return {};
        std::vector<std::string> places;
        for (const Cell cell : {extent.first, extent.last}) {
            const Point at = plan.units == PointUnits::cells
                                 ? Point{cell.x, cell.y}
                                 : level.pixel_at({cell.x, cell.y}, PointUnits::cells);
            places.push_back(fmt::format("{},{}", at.x, at.y));
        }
        return places;
    } catch (const Error&) {
        return {};  // The first check of the file will say what is wrong with this map.
    }
}

/// A place in one level, as it is called once the levels are joined.
std::string place_when_joined(const Game& game, const Start& start, PointUnits units) {
    const Atlas atlas(game.maps);
    const MapSurvey& home = game.maps[start.map];
    Point corner = home.world_position.value_or(Point{});
    std::size_t namesakes = 0;
    for (std::size_t map = 0; map < game.maps.size(); ++map) {
        const Point position = game.maps[map].world_position.value_or(corner);
        corner = {std::min(corner.x, position.x), std::min(corner.y, position.y)};
        namesakes += atlas.point_named(map, start.place) != nullptr ? 1 : 0;
    }
    if (namesakes == 1) return start.place;
    const Size unit = units == PointUnits::cells ? home.tile : Size{1, 1};
    Point at = home.world_position.value_or(corner) - corner;
    if (const SurveyObject* object = atlas.point_named(start.map, start.place))
        at = at + object->bounds.corner() + Point{object->bounds.w / 2, object->bounds.h / 2};
    const Point written = parse_point(start.place).value_or(Point{});
    return fmt::format("{},{}", at.x / unit.w + written.x, at.y / unit.h + written.y);
}

void choose_start(Session& session, Plan& plan, const Game& game, const GameStarterOptions& options,
                  const std::string& body) {
    Start start = find_start(Atlas(game.maps), plan.links, plan.units);
    const MapSurvey& map = game.maps[start.map];
    if (!plan.is_world || start.place.empty()) {
        const std::vector<std::string> open = open_places(session, game.sources[start.map], map, plan, body);
        if (!plan.is_world && open.size() == 2) {
            // Two places that are sure to be joined, so that the first check passes.
            start.place = open.front();
            plan.goal = open.back();
            start.reason = "Move \"from\" and \"to\" to where the level starts and ends.";
        }
        if (start.place.empty()) start.place = open.empty() ? "0,0" : open.front();
    }
    if (plan.joins_levels) start.place = place_when_joined(game, start, plan.units);
    const std::string name = plan.joins_levels ? stem_of(map.file) : map.name;
    plan.start = options.start.value_or(plan.is_world ? name + ":" + start.place : start.place);
    plan.start_reason = options.start ? "The command line chose the start." : start.reason;
    if (plan.is_world && start.is_guess && !options.start)
        session.warn({map.file},
                     "the start " + quote(plan.start) + " is a guess; move it to where the game starts");
}

std::string default_file(const std::string& first, bool is_world) {
    if (!platform::is_folder(first))
        return path_beside(first, stem_of(first) + (is_world ? ".world.json" : ".level.json"));
    const std::string name = file_name(canonical_path(first + "/."));
    return path_beside(first + "/", (name.empty() ? "game" : name) + ".world.json");
}

GameStarter summary_of(const Plan& plan, const std::string& file) {
    GameStarter summary{file, plan.is_world, plan.map_count, plan.movement, plan.units, TileCover::full, {},
                        {},   plan.start};
    for (const WallRule& rule : plan.walls.rules) {
        summary.walls.push_back({rule.json(), rule.reason});
        if (rule.cover.value_or(TileCover::full) != TileCover::full) summary.tiles = *rule.cover;
    }
    for (const LinkRule& link : plan.links)
        if (!link.to.empty()) summary.links.push_back({json_of(link, plan.units), link.reason});
    return summary;
}

}  // namespace
}  // namespace starter

bool is_editor_input(Session& session, const std::string& path) {
    if (platform::is_folder(path)) return true;
    if (looks_like_image(session.open(path).head(32))) return false;
    // Tiled's exports are called `.json` too.
    const bool may_be_export = extension_of(path) == ".json" && stem_of(path) + ".json" == file_name(path);
    return starter::is_editor_file(path) || may_be_export || extension_of(path) == ".ldtkl";
}

GameStarter write_game_starter(Session& session, std::span<const std::string> arguments,
                               const GameStarterOptions& options) {
    const std::vector<std::string> paths = starter::map_arguments(arguments);
    const starter::Game game = starter::survey_game(session, paths);
    starter::Plan plan;
    plan.is_world = game.maps.size() > 1 || platform::is_folder(arguments.front());
    const std::string file =
        options.common.file.value_or(starter::default_file(arguments.front(), plan.is_world));
    starter::require_room_for(file, options.common);
    for (const std::string& path : paths)
        plan.maps.push_back(platform::is_folder(path) ? path_from(file, path)
                                                      : starter::reference_from(file, path));
    plan.map_count = game.maps.size();

    plan.walls = starter::find_walls(game.maps, options.editor);
    if (plan.walls.rules.empty()) starter::throw_no_walls(game, arguments.front());
    plan.links = starter::find_links(starter::Atlas(game.maps));
    const auto names_a_map = [](const starter::LinkRule& link) { return link.to.starts_with('"'); };
    plan.joins_levels = starter::have_shared_edge(game.maps) &&
                        std::none_of(plan.links.begin(), plan.links.end(), names_a_map);
    starter::choose_movement(plan, game, options);
    if (plan.movement == Movement::tiles) starter::make_fences(plan.walls.rules);
    plan.has_plain_walls = starter::has_plain_walls(plan);
    plan.objects_file = starter::find_objects_file(game.maps);
    plan.cell_size = options.common.cell_size;

    const Size tile = game.maps.front().tile;
    const std::string body =
        options.common.body.value_or(fmt::format("{0}x{0}", std::max(1, std::min(tile.w, tile.h) / 2)));
    plan.body = parse_shape(body, {"--body"}) ? body : starter::reference_from(file, body);
    starter::choose_start(session, plan, game, options, body);
    const auto is_whole = [](const starter::LinkRule& link) { return !link.to.empty(); };
    if (game.maps.size() > 1 && !plan.joins_levels &&
        std::none_of(plan.links.begin(), plan.links.end(), is_whole))
        session.warn({file}, "no object says where it leads, so \"links\" is yet to be filled in");

    session.write(file, [&](Output& out) { starter::write_game_file(out, plan); });
    return starter::summary_of(plan, file);
}

}  // namespace walkbake
