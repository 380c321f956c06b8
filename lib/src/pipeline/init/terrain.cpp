#include "game.hpp"
#include "vocabulary.hpp"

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

/// How sure it is that something blocks. The weaker kinds count only in maps that have nothing surer.
enum class Evidence : std::uint8_t { none, shapes, unseen_markers, wall, blocking };

Evidence evidence_in(std::string_view name) {
    if (means_blocking(name)) return Evidence::blocking;
    return means_wall(name) ? Evidence::wall : Evidence::none;
}

/// For a layer whose own name and fields say nothing.
Evidence evidence_in_tiles(const LayerSurvey& layer) {
    const std::string& name = layer.info->traits.name;
    const auto from_blocking_set = [](const TileUse& tile) { return means_blocking(tile.tileset); };
    if (!layer.tiles.empty() && std::all_of(layer.tiles.begin(), layer.tiles.end(), from_blocking_set))
        return Evidence::blocking;
    if (means_open(name)) return Evidence::none;
    const auto is_called_wall = [](const TileUse& tile) {
        return evidence_in(tile.traits.name) != Evidence::none;
    };
    if (std::any_of(layer.tiles.begin(), layer.tiles.end(), is_called_wall)) return Evidence::wall;
    const auto is_see_through = [](const TileUse& tile) { return tile.look && tile.look->opaque < 0.5; };
    const bool is_overlay = std::all_of(layer.tiles.begin(), layer.tiles.end(), is_see_through) &&
                            !has_word(name, {"shadow", "shade", "light*", "fog", "water", "deco*"});
    const bool is_marked = (layer.is_faded || is_overlay) && are_markers(layer.tiles, layer.is_faded);
    return layer.is_int_grid || is_marked ? Evidence::unseen_markers : Evidence::none;
}

/// Everything in the maps that has one layer, one type or one property.
struct WallCandidate {
    TerrainProposal rule;  ///< Its reason is as yet only the subject of a sentence.
    Evidence evidence = Evidence::none;
    std::set<std::size_t> maps = {};
    std::vector<TileUse> tiles = {};
    std::map<std::pair<std::string, std::string>, std::size_t> tile_numbers = {};  ///< By tileset and id.
    std::size_t objects = 0;
    std::size_t off_grid = 0;
    std::size_t polylines = 0;
    bool is_faded_somewhere = false;
    bool is_int_grid = false;

    void add(const TileUse& tile) {
        const auto [number, is_new] = tile_numbers.try_emplace({tile.tileset, tile.tile}, tiles.size());
        TileUse& all = is_new ? tiles.emplace_back(tile) : tiles[number->second];
        if (!is_new) all.cells += tile.cells;
        if (!all.look) all.look = tile.look;
    }

    void add(const MapObject& object, Size tile) {
        // The reach includes the pixels just past the right and bottom edges.
        const Rect box = reach_of(object.figure);
        const bool is_on_grid = box.x % tile.w == 0 && (box.w - 1) % tile.w == 0 && box.y % tile.h == 0 &&
                                (box.h - 1) % tile.h == 0;
        const bool is_polyline = object.figure.kind == Figure::Kind::polyline;
        ++objects;
        polylines += is_polyline ? 1 : 0;
        off_grid += is_on_grid || is_polyline ? 0 : 1;
    }
};

/// By their picks in lower case.
using WallCandidates = std::map<std::string, WallCandidate>;

/// Adds what one map holds to the candidates of all.
struct WallGatherer {
    WallCandidates& candidates;
    std::span<const std::string> given_layers;  ///< If there are any, nothing else counts.
    std::size_t map = 0;

    WallCandidate& candidate(const TerrainProposal& rule, Evidence evidence) const {
        WallCandidate& found = candidates.try_emplace(lower(rule.match), WallCandidate{rule}).first->second;
        found.evidence = std::max(found.evidence, evidence);
        found.maps.insert(map);
        return found;
    }

    WallCandidate& layer_candidate(const LayerInfo& layer, Evidence evidence) const {
        const std::string& name = layer.traits.name;
        return candidate({R"("layer": )" + quote(name), "The layer " + quote(name), name}, evidence);
    }

    [[nodiscard]] Evidence evidence_for(const LayerInfo& layer) const {
        const auto is_it = [&](const std::string& name) {
            return equal_ignoring_case(name, layer.traits.name);
        };
        if (!given_layers.empty())
            return std::any_of(given_layers.begin(), given_layers.end(), is_it) ? Evidence::blocking
                                                                                : Evidence::none;
        for (const Property& field : layer.traits.properties)
            if (means_blocking(field.name) && truth_of(field.value) == true) return Evidence::blocking;
        return evidence_in(layer.traits.name);
    }

    /// The candidates that a tile or an object belongs to by its own type and fields.
    [[nodiscard]] std::vector<WallCandidate*> by_traits(const Traits& traits) const {
        std::vector<WallCandidate*> found;
        if (!given_layers.empty()) return found;
        if (const Evidence evidence = evidence_in(traits.type); evidence != Evidence::none)
            found.push_back(
                &candidate({R"("type": )" + quote(traits.type), "The type " + quote(traits.type)}, evidence));
        for (const auto& [name, value, kind] : traits.properties) {
            const std::optional<bool> truth = truth_of(value);
            const bool by_name =
                truth == true ? evidence_in(name) != Evidence::none : truth && means_open(name);
            const bool by_tag =
                !truth && has_word(name, {"tag", "type", "kind"}) && evidence_in(value) != Evidence::none;
            if (kind == Property::Kind::alias || (!by_name && !by_tag)) continue;
            const std::string json = value == "true" || value == "false" ? value : quote(value);
            TerrainProposal rule{fmt::format(R"("fields": {{{}: {}}})", quote(name), json),
                                 "The property " + quote(name)};
            // `collide_up`, as grid-engine has it, shuts one side.
            for (const std::string_view side : {"up", "down", "left", "right"}) {
                if (!has_word(name, {side})) continue;
                rule.effect = fmt::format(R"("enter": "-{0}", "leave": "-{0}")", side);
                rule.shuts_sides = true;
            }
            found.push_back(&candidate(rule, Evidence::blocking));
        }
        return found;
    }

    void gather(const LayerSurvey& layer) const {
        Evidence evidence = evidence_for(*layer.info);
        if (evidence == Evidence::none && given_layers.empty()) evidence = evidence_in_tiles(layer);
        const auto whole_layer = [&]() -> WallCandidate& {
            WallCandidate& whole = layer_candidate(*layer.info, std::max(evidence, Evidence::shapes));
            whole.is_faded_somewhere = whole.is_faded_somewhere || layer.is_faded;
            whole.is_int_grid = layer.is_int_grid;
            return whole;
        };
        if (evidence != Evidence::none) whole_layer();
        for (const TileUse& tile : layer.tiles) {
            if (evidence != Evidence::none || (tile.has_shapes && given_layers.empty()))
                whole_layer().add(tile);
            if (evidence == Evidence::blocking) continue;
            for (WallCandidate* each : by_traits(tile.traits))
                each->add(tile);
        }
    }

    void gather(const MapObject& object, Size tile) const {
        // A door that is solid until it is opened, or a wall with a secret, is a gate and no wall.
        const std::string& type = object.traits.type;
        if (means_passage(type) || has_word(type, {"secret", "push*", "break*"})) return;
        std::vector<WallCandidate*> found = by_traits(object.traits);
        const Evidence evidence = evidence_for(*object.layer);
        if (found.empty() && evidence != Evidence::none)
            found.push_back(&layer_candidate(*object.layer, evidence));
        for (WallCandidate* each : found)
            each->add(object, tile);
    }
};

/// Whether most of its maps have something surer.
bool is_outdone(const WallCandidate& candidate, const WallCandidates& all) {
    const bool is_object_layer = candidate.objects > 0 && !candidate.rule.layer.empty();
    std::set<std::size_t> covered;
    for (const auto& [key, other] : all) {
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
    rule.reason +=
        fmt::format(" is in {} map{}.", candidate.maps.size(), candidate.maps.size() == 1 ? "" : "s");
    // A few objects that slipped off the grid do not make a game walk by the pixel.
    rule.is_on_grid = candidate.off_grid * 10 <= candidate.objects;
    rule.is_of_lines = candidate.objects > 0 && candidate.polylines == candidate.objects;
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

}  // namespace

void propose_terrain(std::span<const MapSurvey> maps, const EditorChoice& given, GamePlan& plan) {
    for (const std::string& condition : given.where)
        plan.terrain.push_back(rule_where(condition, given.tiles.value_or(TileCover::full)));
    if (!given.where.empty() && given.layers.empty()) return;

    WallCandidates candidates;
    for (std::size_t map = 0; map < maps.size(); ++map) {
        const WallGatherer gatherer{candidates, given.layers, map};
        for (const LayerSurvey& layer : maps[map].layers)
            if (!layer.holds_objects) gatherer.gather(layer);
        for (const MapObject& object : maps[map].objects)
            gatherer.gather(object, maps[map].tile);
    }
    for (const auto& [key, candidate] : candidates) {
        if (!is_outdone(candidate, candidates)) {
            for (const TerrainProposal& rule : rules_for(candidate, given.tiles))
                plan.terrain.push_back(rule);
        } else if (candidate.evidence >= Evidence::wall) {
            plan.passed_over.push_back(candidate.rule.reason);
        }
    }
}

}  // namespace walkbake::init
