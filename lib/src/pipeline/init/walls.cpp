// The terrain rules for what blocks.
#include "vocabulary.hpp"
#include "wall_candidates.hpp"

#include <walkbake/import/pick.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace walkbake::init {
namespace {

/// Whether most of its maps have something surer.
bool is_outdone(const WallCandidate& candidate, const WallCandidates& all) {
    if (candidate.evidence == Evidence::props) return true;
    if (!candidate.names.empty()) return false;
    const bool is_object_layer = candidate.objects > 0 && !candidate.rule.layer.empty();
    std::set<std::size_t> covered;
    for (const auto& [key, other] : all) {
        if (!other.names.empty()) continue;
        // A game that gives nearly all its wall objects a type goes by that, and not by their layers.
        if (is_object_layer && other.rule.layer.empty() && other.objects > 10 * candidate.objects)
            return true;
        if (other.evidence > candidate.evidence && !other.rule.shuts_sides)
            covered.insert(other.maps.begin(), other.maps.end());
    }
    const auto count = std::count_if(candidate.maps.begin(), candidate.maps.end(),
                                     [&](std::size_t map) { return covered.contains(map); });
    return 2 * static_cast<std::size_t>(count) > candidate.maps.size();
}

/// How much of each of its tiles blocks, and a sentence that says why.
std::pair<TileCover, const char*> propose_cover(const WallCandidate& candidate, bool is_unseen,
                                                bool is_marked) {
    if (std::all_of(candidate.tiles.begin(), candidate.tiles.end(), std::mem_fn(&TileUse::has_shapes)))
        return {TileCover::shapes, " Its tiles have collision shapes, so those block."};
    if (is_marked)
        return {TileCover::full, " Its tiles are markers and not art, so each blocks its whole square."};
    // A game that reads a tile's property blocks the tile, whatever is drawn on it.
    const auto has_art = [](const TileUse& tile) { return tile.look.has_value(); };
    const bool is_art = !candidate.rule.layer.empty() && !candidate.is_int_grid &&
                        std::any_of(candidate.tiles.begin(), candidate.tiles.end(), has_art);
    const auto is_flat = [](const TileUse& tile) { return tile.look && tile.look->colours == 1; };
    if (is_unseen ? std::all_of(candidate.tiles.begin(), candidate.tiles.end(), is_flat) : is_art)
        return {TileCover::alpha, " The painted pixels of its tiles block."};
    return {TileCover::full, ""};
}

/// Where only some of a layer's tiles block, a rule for those of each tileset.
std::vector<TerrainProposal> rules_for_some(const TerrainProposal& whole, std::span<const TileUse> blocking) {
    std::map<std::string, std::set<std::string>> ids;
    for (const TileUse& tile : blocking)
        ids[tile.tileset].insert(tile.tile);
    std::vector<TerrainProposal> rules;
    for (const auto& [tileset, list] : ids) {
        TerrainProposal& rule = rules.emplace_back(whole);
        if (!tileset.empty()) rule.match += R"(, "tileset": )" + quote(tileset);
        rule.match +=
            R"(, "tile": )" + (list.size() == 1 ? *list.begin() : fmt::format("[{}]", fmt::join(list, ", ")));
        rule.reason += " Its other tiles look like open ground, or like strays, and do not block.";
        rule.layer.clear();
    }
    return rules;
}

std::vector<TerrainProposal> rules_for(const WallCandidate& candidate, std::optional<TileCover> given) {
    TerrainProposal rule = candidate.rule;
    rule.reason += fmt::format(" is in {}.", counted(candidate.maps.size(), "map"));
    // A few objects that slipped off the grid do not make a game walk by the pixel.
    rule.is_on_grid = candidate.off_grid * 10 <= candidate.objects;
    rule.is_of_lines = candidate.objects > 0 && candidate.polylines == candidate.objects;
    if (rule.is_of_lines) rule.reason += " Its objects are lines, which under tile movement are fences.";
    if (candidate.evidence == Evidence::props) rule.effect += R"(, "box": [0, 0.5, 1, 0.5])";
    if (rule.is_scenery || candidate.evidence < Evidence::wall)
        rule.guess = "that " + quote(rule.layer) + " blocks is a guess; remove this rule if it does not";
    const std::vector<TileUse>& tiles = candidate.tiles;
    if (tiles.empty()) {
        if (candidate.objects == 0) rule.cover = given.value_or(TileCover::alpha);
        return {rule};
    }

    const bool is_unseen = candidate.is_faded_somewhere || means_blocking(rule.layer);
    const bool is_marked = !candidate.is_int_grid && are_markers(tiles, is_unseen);
    const auto [cover, why] = propose_cover(candidate, is_unseen, is_marked);
    rule.cover = given.value_or(cover);
    if (!given) rule.reason += why;
    const auto is_filled = [](const TileUse& tile) { return tile.look && tile.look->painted == 1; };
    if (rule.cover == TileCover::shapes ||
        (rule.cover == TileCover::alpha && !std::all_of(tiles.begin(), tiles.end(), is_filled)))
        rule.is_on_grid = false;

    if (rule.layer.empty() || rule.cover == TileCover::shapes) return {rule};
    const std::vector<TileUse> blocking = blocking_among(tiles, is_marked);
    return blocking.size() == tiles.size() ? std::vector{rule} : rules_for_some(rule, blocking);
}

TerrainProposal rule_where(const std::string& condition, TileCover cover) {
    const Pick::Test test = read_condition(condition, {"--where"}).tests.front();
    const std::string key = test.label();
    const std::string json = fmt::format("{}: {}", quote(key), quote(test.any_of.front().text()));
    return {.match = key == "type" || key == "name" ? json : R"("fields": {)" + json + "}",
            .reason = "The command line chose " + quote(condition) + ".",
            .cover = cover,
            .is_on_grid = cover == TileCover::full};
}

/// Walls that can be broken or pushed would seal off what lies behind them.
void add_yielding_walls(std::span<const MapSurvey> maps, GamePlan& plan) {
    std::vector<Pick> walls;
    for (const TerrainProposal& rule : plan.terrain)
        walls.push_back(read_pick(Json::parse({"", "{" + rule.match + "}"})));
    std::set<std::string> matches;
    for (const MapSurvey& map : maps) {
        for (const MapObject& object : map.objects) {
            const Traits& own = object.traits;
            const auto takes_it = [&](const Pick& pick) { return !matches_of(pick, object).empty(); };
            if (!means_yielding(own.type + " " + own.name) ||
                std::none_of(walls.begin(), walls.end(), takes_it))
                continue;
            matches.insert(means_yielding(own.type) ? R"("type": )" + quote(own.type)
                                                    : R"("name": )" + quote(pattern_for_numbered(own.name)));
        }
    }
    for (const std::string& match : matches)
        plan.terrain.push_back({.match = match,
                                .reason = "These walls sound as if they give way.",
                                .effect = R"("is": "ignored")",
                                .guess = "that the player gets through these walls is a guess; make them "
                                         "gates if he needs something first"});
}

}  // namespace

void propose_walls(std::span<const MapSurvey> maps, const EditorChoice& given, GamePlan& plan) {
    for (const std::string& condition : given.where)
        plan.terrain.push_back(rule_where(condition, given.tiles.value_or(TileCover::full)));
    if (!given.where.empty() && given.layers.empty()) return;

    const WallCandidates candidates = gather_walls(maps, given.layers);
    for (const auto& [key, candidate] : candidates) {
        const bool is_taken = !is_outdone(candidate, candidates);
        const bool is_worth_naming = candidate.evidence >= Evidence::wall ||
                                     candidate.evidence == Evidence::props ||
                                     (candidate.is_int_grid && !candidate.tiles.empty());
        if (!is_taken && !is_worth_naming) continue;
        for (const TerrainProposal& rule : rules_for(candidate, given.tiles))
            (is_taken ? plan.terrain : plan.passed_over).push_back(rule);
    }
    if (!plan.terrain.empty()) add_yielding_walls(maps, plan);
}

}  // namespace walkbake::init
