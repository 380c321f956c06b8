#include "game.hpp"
#include "map_search.hpp"
#include "output_file.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

namespace walkbake::init {
namespace {

std::string default_file(const std::string& first, bool is_world) {
    if (!platform::is_folder(first))
        return path_beside(first, stem_of(first) + (is_world ? ".world.json" : ".level.json"));
    const std::string name = file_name(canonical_path(first + "/."));
    return path_beside(first + "/", (name.empty() ? "game" : name) + ".world.json");
}

[[noreturn]] void throw_no_walls(std::span<const MapSurvey> maps, const std::string& where) {
    std::set<std::string> layers;
    for (const MapSurvey& map : maps)
        for (const LayerSurvey& layer : map.layers)
            layers.insert(layer.info->traits.name);
    throw Error({where}, "no layer, tile or object looks as if it blocks",
                "choose with --layer NAME or --where PROPERTY=VALUE; the layers are " +
                    quote_all(std::vector(layers.begin(), layers.end())));
}

/// LDtk's levels are walked between where they share an edge.
bool have_shared_edge(const World& world, std::span<const MapSurvey> maps) {
    for (std::size_t i = 0; i < maps.size(); ++i) {
        for (std::size_t j = 0; j < maps.size(); ++j) {
            const std::optional<Rect>& a = maps[i].world_area;
            const std::optional<Rect>& b = maps[j].world_area;
            if (!a || !b || world.map(i).file != world.map(j).file) continue;
            const bool share_rows = a->y < b->bottom() && b->y < a->bottom();
            const bool share_columns = a->x < b->right() && b->x < a->right();
            if ((a->right() == b->x && share_rows) || (a->bottom() == b->y && share_columns)) return true;
        }
    }
    return false;
}

std::string find_objects_file(const World& world) {
    for (const std::string extension : {".yaml", ".yml"}) {
        for (const auto& map : world.maps())
            if (platform::path_exists(path_beside(map.file, map.name + extension)))
                return "{name}" + extension;
    }
    return "";
}

bool has_links_in(const GamePlan& plan, PointUnits units) {
    return std::any_of(plan.links.begin(), plan.links.end(),
                       [&](const LinkProposal& link) { return link.units == units; });
}

/// With its reason.
std::pair<Movement, std::string> propose_movement(const GamePlan& plan, std::span<const MapSurvey> maps,
                                                  const Choices& choices) {
    const std::string otherwise =
        R"( If walkers step from tile to tile, write "tiles" and leave out "bodies".)";
    if (choices.movement) return {*choices.movement, "Walkers move as the command line said."};
    if (std::any_of(maps.begin(), maps.end(), std::mem_fn(&MapSurvey::is_isometric)))
        return {Movement::tiles, "Isometric maps are walked from tile to tile."};
    if (std::any_of(plan.terrain.begin(), plan.terrain.end(), std::mem_fn(&TerrainProposal::shuts_sides)))
        return {Movement::tiles, "Some tiles shut single sides, so walkers step from tile to tile."};
    if (choices.body || !plan.is_world) return {Movement::pixels, "A body moves by the pixel." + otherwise};
    if (!std::all_of(plan.terrain.begin(), plan.terrain.end(), std::mem_fn(&TerrainProposal::is_on_grid)))
        return {Movement::pixels, "Walls cover parts of tiles, so a body moves by the pixel." + otherwise};
    if (has_links_in(plan, PointUnits::pixels) && !has_links_in(plan, PointUnits::cells))
        return {Movement::pixels, "Links lead to pixels, so a body moves by the pixel." + otherwise};
    return {Movement::tiles,
            R"(Walls are whole tiles, so walkers are taken to step from tile to tile. For a body )"
            R"(that moves freely, write "pixels" and add "bodies": {"hero": "12x14"}.)"};
}

/// Makes fences of lines, and sees whether `layers` can say it all. It cannot in a world, where a map may
/// lack one of them.
void fit_terrain(GamePlan& plan) {
    std::set<TileCover> covers;
    for (TerrainProposal& rule : plan.terrain) {
        if (rule.cover) covers.insert(*rule.cover);
        if (!rule.is_of_lines || plan.movement != Movement::tiles) continue;
        rule.effect = R"("is": "fence")";
        rule.reason += " Its objects are lines, so they shut the sides of cells.";
        rule.layer.clear();
    }
    const auto is_layer = [](const TerrainProposal& rule) { return !rule.layer.empty(); };
    plan.has_plain_walls = !plan.is_world && covers.size() <= 1 &&
                           std::all_of(plan.terrain.begin(), plan.terrain.end(), is_layer);
}

/// Links, movement and units. `bare` has the maps, with neither walls nor links.
void propose_rules(const World& bare, std::span<const MapSurvey> maps, const Choices& choices,
                   GamePlan& plan) {
    plan.links = propose_links(bare, maps);
    const auto names_a_map = [](const LinkProposal& link) { return link.to.starts_with('"'); };
    plan.joins_levels =
        have_shared_edge(bare, maps) && std::none_of(plan.links.begin(), plan.links.end(), names_a_map);
    std::tie(plan.movement, plan.movement_reason) = propose_movement(plan, maps, choices);
    const bool in_cells = has_links_in(plan, PointUnits::cells) ||
                          (plan.movement == Movement::tiles && !has_links_in(plan, PointUnits::pixels));
    plan.units = in_cells ? PointUnits::cells : PointUnits::pixels;
    fit_terrain(plan);
    plan.objects_file = find_objects_file(bare);
    plan.cell_size = choices.cell_size;
    const Size tile = std::find_if_not(maps.begin(), maps.end(), std::mem_fn(&MapSurvey::empty))->tile;
    plan.body = choices.body.value_or(fmt::format("{0}x{0}", std::max(1, std::min(tile.w, tile.h) / 2)));
}

/// Loads `plan` as `check` will, and enters in it what came of its links.
World load_draft(Session& session, GamePlan& plan) {
    GamePlan named = plan;
    for (std::size_t i = 0; i < plan.links.size(); ++i)
        named.links[i].name = fmt::format("proposed link {}", i);
    World draft(session, read_draft(session, named), {});
    draft.require_whole();
    for (std::size_t i = 0; i < plan.links.size(); ++i) {
        LinkProposal& entry = plan.links[i];
        if (entry.to.empty()) continue;
        entry.resolved = 0;
        for (const WorldLink& link : draft.links()) {
            if (link.name != named.links[i].name) continue;
            ++entry.count;
            entry.resolved += link.landing ? 1 : 0;
        }
        entry.reason = fmt::format("In {} of {} {}", entry.resolved, entry.count, entry.reason);
    }
    return draft;
}

/// `check` refuses a map without walls that lacks what the rules name, unless they are optional.
void excuse_maps_without_walls(Session& session, const World& draft, GamePlan& plan) {
    std::vector<std::string> names;
    for (const auto& map : draft.maps()) {
        for (const Error& doubt : map.doubts) {
            if (doubt.place().file == file_name(plan.file)) {
                names.push_back(map.name);
            } else {
                session.warn(doubt.place(), doubt.problem() + "; " + doubt.remedy());
            }
        }
    }
    if (names.empty()) return;
    const std::string which =
        quote(names.front()) + (names.size() == 1 ? "" : fmt::format(" and {} more", names.size() - 1));
    for (TerrainProposal& rule : plan.terrain) {
        // No map is expected to have an object of some type.
        if (rule.match.starts_with(R"("type")")) continue;
        rule.match += R"(, "optional": true)";
        rule.reason += " It is optional, as nothing blocks in " + which + ".";
    }
    session.warn({plan.file}, "nothing blocks in " + which + R"(, so the rules for walls are "optional")");
}

}  // namespace

GamePlan write_game_file(Session& session, std::span<const std::string> arguments, const Choices& choices) {
    GamePlan plan{choices.file.value_or(default_file(arguments.front(), true)), MapSearch(arguments).paths()};
    auto [source, maps] = survey_game(session, plan);
    for (const MapSurvey& map : maps)
        plan.map_count += map.empty() ? 0 : 1;
    if (plan.map_count == 0)
        throw Error({arguments.front()}, "no Tiled or LDtk map could be read here",
                    "name one to see what is wrong with it");
    plan.is_world = maps.size() > 1 || platform::is_folder(arguments.front());
    plan.file = choices.file.value_or(default_file(arguments.front(), plan.is_world));
    require_room_for(plan.file, choices);

    Session quiet = session.fork(session.threads());  // A check will tell the warnings of a load.
    propose_terrain(maps, choices.editor, plan);
    if (plan.terrain.empty()) throw_no_walls(maps, arguments.front());
    propose_rules(World(quiet, std::move(source), {}), maps, choices, plan);
    if (plan.joins_levels) maps = survey_game(quiet, plan).maps;

    const World draft = load_draft(quiet, plan);
    for (const Error& doubt : maps.size() == 1 ? draft.map(0).doubts : draft.doubts())
        session.warn({plan.file}, doubt.problem() + "; " + doubt.remedy());
    if (maps.size() > 1) excuse_maps_without_walls(session, draft, plan);
    propose_start(choices.start ? quiet : session, draft, maps, plan);
    if (choices.start) {
        plan.start = *choices.start;
        plan.start_reason = "The command line chose the start.";
    }
    static_cast<void>(draft.find_points({plan.start, {"--start"}, plan.units}));  // Throws if it is no place.
    if (plan.map_count > 1 && !plan.joins_levels &&
        std::none_of(plan.links.begin(), plan.links.end(), std::mem_fn(&LinkProposal::count)))
        session.warn({plan.file}, "no object says where it leads, so \"links\" is yet to be filled in");

    for (std::string& path : plan.paths)
        path = reference_from(plan.file, path);
    if (!parse_shape(plan.body, {"--body"})) plan.body = reference_from(plan.file, plan.body);
    session.write(plan.file, [&](Output& out) { out.write(text_of(plan)); });
    return plan;
}

}  // namespace walkbake::init
