// Whether a game's walkers step from tile to tile or move by the pixel, and what its places count in.
#include "game.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace walkbake::init {
namespace {

bool has_links_in(const GamePlan& plan, PointUnits units) {
    return std::any_of(plan.links.begin(), plan.links.end(),
                       [&](const LinkProposal& link) { return link.units == units; });
}

bool has_player_off_grid(const MapSurvey& map) {
    return std::any_of(map.objects.begin(), map.objects.end(), [&](const MapObject& object) {
        const auto label = arrival_label_of(object);
        return label && label->rank > 0 && !lies_on_grid(object, map.tile);
    });
}

/// Why the game has tile movement for sure, if it has.
std::optional<std::string> proof_of_tiles(const GamePlan& plan, std::span<const MapSurvey> maps) {
    if (std::any_of(maps.begin(), maps.end(), std::mem_fn(&MapSurvey::is_isometric)))
        return "Isometric maps are walked from tile to tile.";
    if (std::any_of(plan.terrain.begin(), plan.terrain.end(), std::mem_fn(&TerrainProposal::shuts_sides)))
        return "Some tiles shut single sides, so walkers step from tile to tile.";
    if (std::any_of(maps.begin(), maps.end(), is_for_grid_engine))
        return "The maps are made for grid-engine, whose walkers step from tile to tile.";
    return std::nullopt;
}

/// Why it seems to have pixel movement, if it does.
std::optional<std::string> sign_of_pixels(const GamePlan& plan, std::span<const MapSurvey> maps) {
    if (!plan.is_world) return "A body moves by the pixel.";
    if (!std::all_of(plan.terrain.begin(), plan.terrain.end(), std::mem_fn(&TerrainProposal::is_on_grid)))
        return "Walls cover parts of tiles, so a body moves by the pixel.";
    if (!std::all_of(plan.links.begin(), plan.links.end(), std::mem_fn(&LinkProposal::is_on_grid)))
        return "Doors lie off the grid, so a body moves by the pixel.";
    if (has_links_in(plan, PointUnits::cells)) return std::nullopt;
    if (has_links_in(plan, PointUnits::pixels)) return "Links lead to pixels, so a body moves by the pixel.";
    if (std::any_of(maps.begin(), maps.end(), has_player_off_grid))
        return "The player does not fit the grid, so a body moves by the pixel.";
    return std::nullopt;
}

}  // namespace

bool lies_on_grid(const MapObject& object, Size tile) {
    // The reach includes the pixels just past the right and bottom edges.
    const Rect box = reach_of(object.figure);
    if (box.size() == Size{1, 1}) return 2 * box.x % tile.w == 0 && 2 * box.y % tile.h == 0;
    return box.x % tile.w == 0 && (box.w - 1) % tile.w == 0 && box.y % tile.h == 0 &&
           (box.h - 1) % tile.h == 0;
}

bool is_for_grid_engine(const MapSurvey& map) {
    const auto has_mark = [](const Traits& traits) {
        return std::any_of(traits.properties.begin(), traits.properties.end(),
                           [](const Property& field) { return field.name.starts_with("ge_"); });
    };
    return std::any_of(map.layers.begin(), map.layers.end(), [&](const LayerSurvey& layer) {
        return has_mark(layer.info->traits) ||
               std::any_of(layer.tiles.begin(), layer.tiles.end(),
                           [&](const TileUse& tile) { return has_mark(tile.traits); });
    });
}

void set_movement(GamePlan& plan, Movement movement, const std::string& reason, bool is_guess) {
    const bool has_tiles = movement == Movement::tiles;
    plan.movement = movement;
    plan.movement_reason = reason;
    plan.movement_guess =
        has_tiles
            ? R"(tile movement is a guess; for a body that moves freely, write "pixels" and add "bodies": {"hero": "12x14"})"
            : R"(pixel movement is a guess; if walkers step from tile to tile, write "tiles" and leave out "bodies")";
    if (!is_guess) plan.movement_guess.clear();
    for (TerrainProposal& rule : plan.terrain)
        if (rule.is_of_lines) rule.effect = has_tiles ? R"("is": "fence")" : R"("is": "solid")";
}

void propose_movement(std::span<const MapSurvey> maps, const Choices& choices, GamePlan& plan) {
    if (choices.movement) {
        set_movement(plan, *choices.movement, "Walkers move as the command line said.", false);
    } else if (const auto proof = proof_of_tiles(plan, maps); proof && !choices.body) {
        set_movement(plan, Movement::tiles, *proof, false);
    } else if (choices.body) {
        set_movement(plan, Movement::pixels, "The body of the command line moves by the pixel.", false);
    } else if (const auto sign = sign_of_pixels(plan, maps)) {
        set_movement(plan, Movement::pixels, *sign, true);
    } else {
        set_movement(plan, Movement::tiles,
                     "Walls and doors are whole tiles, so walkers are taken to step from tile to tile.",
                     true);
    }
    const bool in_cells = has_links_in(plan, PointUnits::cells) ||
                          (plan.movement == Movement::tiles && !has_links_in(plan, PointUnits::pixels));
    plan.units = in_cells ? PointUnits::cells : PointUnits::pixels;
    plan.cell_size = choices.cell_size;
    const Size tile = std::find_if_not(maps.begin(), maps.end(), std::mem_fn(&MapSurvey::empty))->tile;
    plan.body = choices.body.value_or(fmt::format("{0}x{0}", std::max(1, std::min(tile.w, tile.h) / 2)));
    if (!choices.body)
        plan.body_guess =
            "the body " + quote(plan.body) + " is a guess; give it the size of your hero's feet";
}

}  // namespace walkbake::init
