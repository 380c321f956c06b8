// What in a game's maps looks as if it blocks.
#include "wall_candidates.hpp"

#include "vocabulary.hpp"

#include <walkbake/import/pattern.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace walkbake::init {
namespace {

Evidence evidence_in(std::string_view name) {
    if (means_blocking(name)) return Evidence::blocking;
    return means_wall(name) ? Evidence::wall : Evidence::none;
}

/// The last noun counts: `Wall_North` and `house_collision` are walls, and a `wall torch` is none.
bool is_named_as_wall(const Traits& object) {
    if (!object.type.empty() && !object.properties.empty()) return false;  // An event, whatever its name.
    const std::string& name = object.name;
    std::vector<std::string> words = words_of(name);
    std::erase_if(words, [](const std::string& word) {
        return word.size() == 1 || has_word(word, {"north", "east", "south", "west", "top", "bottom", "left",
                                                   "right", "invisible", "box", "rect", "area"});
    });
    if (words.empty() || evidence_in(words.back()) == Evidence::none) return false;
    const bool is_of_a_thing = words.size() > 1 && has_word(name, {"hitbox", "block", "blocked"});
    return !is_of_a_thing && !is_for_others(name) && !means_passage(name) && !has_word(name, {"no", "fake"});
}

/// For a layer whose own name and fields say nothing.
Evidence evidence_in_tiles(const LayerSurvey& layer) {
    const std::string& name = layer.info->traits.name;
    const auto from_blocking_set = [](const TileUse& tile) { return means_blocking(tile.tileset); };
    if (is_for_others(name)) return Evidence::none;
    if (!layer.tiles.empty() && std::all_of(layer.tiles.begin(), layer.tiles.end(), from_blocking_set))
        return Evidence::blocking;
    const bool is_floor =
        layer.is_int_grid && std::all_of(layer.tiles.begin(), layer.tiles.end(), is_called_open);
    if (means_open(name) || is_floor) return Evidence::none;
    const auto is_called_wall = [](const TileUse& tile) {
        return evidence_in(tile.traits.name) != Evidence::none || means_scenery(tile.traits.name);
    };
    if (std::any_of(layer.tiles.begin(), layer.tiles.end(), is_called_wall)) return Evidence::wall;
    const auto is_see_through = [](const TileUse& tile) { return tile.look && tile.look->opaque < 0.5; };
    const bool is_overlay = std::all_of(layer.tiles.begin(), layer.tiles.end(), is_see_through) &&
                            !has_word(name, {"shadow", "shade", "light*", "fog", "water", "deco*"});
    const bool is_marked = (layer.is_faded || is_overlay) && are_markers(layer.tiles, layer.is_faded);
    return layer.is_int_grid || is_marked ? Evidence::unseen_markers : Evidence::none;
}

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
        for (const auto& [name, value, kind, line] : traits.properties) {
            const std::optional<bool> truth = truth_of(value);
            const bool by_name =
                truth == true ? evidence_in(name) != Evidence::none : truth && means_open(name);
            const bool by_tag = !truth && has_word(name, {"tag", "type", "kind", "flag"}) &&
                                evidence_in(value) != Evidence::none;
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
            for (WallCandidate* each : by_traits(tile.traits)) {
                each->add(tile);
                each->rule.is_by_tile = true;
            }
        }
    }

    /// For an object that neither its type, its fields nor its layer call a wall.
    [[nodiscard]] WallCandidate* by_name_or_look(const MapObject& object) const {
        const Traits& own = object.traits;
        if (is_named_as_wall(own)) {
            const std::string name = quote(pattern_for_numbered(own.name));
            WallCandidate& named = candidate({R"("name": )" + name, "The name " + name}, Evidence::wall);
            named.names.insert(quote(own.name));
            return &named;
        }
        const std::string& layer = object.layer->traits.name;
        if (means_scenery(layer)) {
            WallCandidate& scenery = layer_candidate(*object.layer, Evidence::wall);
            scenery.rule.is_scenery = true;
            return &scenery;
        }
        const bool is_prop = !object.tile.empty() && own.properties.empty() && own.type.empty() &&
                             has_word(layer, {"object", "prop", "deco*", "scenery"}) &&
                             !arrival_label_of(object);
        return is_prop ? &layer_candidate(*object.layer, Evidence::props) : nullptr;
    }

    void gather(const MapObject& object, Size tile) const {
        // A door that is solid until it is opened, or a wall with a secret, is a gate and no wall.
        const Traits& own = object.traits;
        if (means_passage(own.type) || means_yielding(own.type + " " + own.name)) return;
        std::vector<WallCandidate*> found = by_traits(own);
        const Evidence evidence = evidence_for(*object.layer);
        if (found.empty() && evidence != Evidence::none)
            found.push_back(&layer_candidate(*object.layer, evidence));
        if (found.empty() && given_layers.empty())
            if (WallCandidate* other = by_name_or_look(object)) found.push_back(other);
        for (WallCandidate* each : found)
            each->add(object, tile);
    }
};

/// Lists the names where `wall*` would take a `wall torch` too.
void spare_namesakes(std::span<const MapSurvey> maps, WallCandidates& candidates) {
    std::set<std::string> others;
    for (const MapSurvey& map : maps)
        for (const MapObject& object : map.objects)
            if (!is_named_as_wall(object.traits))
                others.insert(R"("name": )" + lower(quote(object.traits.name)));
    for (auto& [pick, candidate] : candidates) {
        if (candidate.names.empty() || !pick.ends_with("*\"")) continue;
        const std::string start = pick.substr(0, pick.size() - 2);
        if (const auto other = others.lower_bound(start); other != others.end() && other->starts_with(start))
            candidate.rule.match = fmt::format(R"("name": [{}])", fmt::join(candidate.names, ", "));
    }
}

}  // namespace

void WallCandidate::add(const TileUse& tile) {
    const auto [number, is_new] = tile_numbers.try_emplace({tile.tileset, tile.tile}, tiles.size());
    TileUse& all = is_new ? tiles.emplace_back(tile) : tiles[number->second];
    if (!is_new) all.cells += tile.cells;
    if (!all.look) all.look = tile.look;
}

void WallCandidate::add(const MapObject& object, Size tile) {
    const bool is_polyline = object.figure.kind == Figure::Kind::polyline;
    ++objects;
    polylines += is_polyline ? 1 : 0;
    off_grid += lies_on_grid(object, tile) || is_polyline ? 0 : 1;
}

WallCandidates gather_walls(std::span<const MapSurvey> maps, std::span<const std::string> given_layers) {
    WallCandidates candidates;
    for (std::size_t map = 0; map < maps.size(); ++map) {
        const WallGatherer gatherer{candidates, given_layers, map};
        for (const LayerSurvey& layer : maps[map].layers)
            if (!layer.holds_objects) gatherer.gather(layer);
        for (const MapObject& object : maps[map].objects)
            gatherer.gather(object, maps[map].tile);
    }
    spare_namesakes(maps, candidates);
    return candidates;
}

}  // namespace walkbake::init
