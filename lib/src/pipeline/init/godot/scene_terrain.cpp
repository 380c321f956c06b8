// What blocks in a Godot game beyond its physics, and what blocks only for a while.
#include "../vocabulary.hpp"
#include "steps.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <map>
#include <set>

namespace walkbake::init {
namespace {

constexpr std::string_view one_way = "one_way_collision";

/// For each layer of custom data that is a yes or a no, the values that placed tiles have.
using Truths = std::map<std::string, std::set<bool>>;

Truths truths_in(const Game& game) {
    Truths truths;
    for (const MapSurvey& map : game.maps) {
        for (const LayerSurvey& layer : map.layers) {
            for (const TileUse& tile : layer.tiles) {
                Traits all = tile.traits;
                if (tile.tileset_traits) all.inherit(*tile.tileset_traits);
                for (const Property& field : all.properties)
                    if (field.value == "true" || field.value == "false")
                        truths[field.name].insert(field.value == "true");
            }
        }
    }
    return truths;
}

void propose_custom_data(const Truths& truths, GamePlan& plan) {
    for (const auto& [name, values] : truths) {
        const bool opens = means_open(name) && !is_for_others(name);
        if (name == one_way || !values.contains(true) || !(opens || means_blocking(name) || means_wall(name)))
            continue;
        TerrainProposal rule{fmt::format(R"("fields": {{{}: {}}}, "tile": "*")", quote(name), !opens),
                             fmt::format("The custom data {} says which tiles block.", quote(name))};
        // A game with physics keeps such data for its enemies' paths, or for placing things.
        if (!plan.godot->player.body.empty() && plan.godot->has_tile_shapes) continue;
        plan.godot->empty_is_solid = plan.godot->empty_is_solid || opens;
        if (!opens || values.contains(false)) plan.terrain.push_back(std::move(rule));
    }
}

}  // namespace

void propose_scene_terrain(const Game& game, const Choices& choices, GamePlan& plan) {
    std::set<std::string> removers;
    bool has_one_way_walls = false;
    for (const MapSurvey& map : game.maps) {
        for (const LayerSurvey& layer : map.layers)
            for (const TileUse& tile : layer.tiles)
                plan.godot->has_tile_shapes = plan.godot->has_tile_shapes || tile.has_shapes;
        for (const MapObject& node : map.objects) {
            for (const Property& field : node.traits.properties) {
                if (field.name == "removed_by") removers.insert("*/" + file_name(field.value));
                has_one_way_walls = has_one_way_walls || (field.name == one_way && field.value == "true");
            }
        }
    }

    const Truths truths = truths_in(game);
    if (choices.editor.layers.empty() && choices.editor.where.empty()) {
        propose_custom_data(truths, plan);
    } else {
        propose_walls(game.maps, choices.editor, plan);
        for (TerrainProposal& rule : plan.terrain)
            rule.cover = choices.editor.tiles;
    }
    const bool is_grid = plan.godot->player.body.empty() && !choices.body &&
                         (!plan.terrain.empty() || plan.godot->empty_is_solid);
    plan.movement = choices.movement.value_or(is_grid ? Movement::tiles : Movement::pixels);
    if (is_grid && !choices.movement)
        plan.movement_guess = "tile movement is a guess, as the player is no physics body";

    if (has_one_way_walls || truths.contains(std::string(one_way)))
        plan.terrain.push_back(
            {.match = fmt::format(R"("fields": {{"{}": true}})", one_way),
             .reason = "One-way shapes let the player through from one side, so they do not count.",
             .effect = R"("is": "ignored")"});
    if (removers.empty()) return;
    plan.terrain.push_back(
        {.match = fmt::format(R"("fields": {{"removed_by": {}}})",
                              one_or_list({removers.begin(), removers.end()})),
         .reason = "Scripts and animations can take some walls away.",
         .effect = R"("is": "ignored")",
         .guess = "these files can take walls away; strike out any whose walls must count as shut"});
}

}  // namespace walkbake::init
