#include "inventory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake {
namespace {

/// Whether the level file has a use for `object`, so that it is no wall that was missed.
bool is_picked(const Picks& picks, const MapObject& object) {
    const auto takes = [&](const Pick& pick) { return !matches_of_object(pick, object).empty(); };
    return picks.takes_as_gate(object) ||
           std::any_of(picks.points.begin(), picks.points.end(),
                       [&](const PointPick& point) { return takes(point.objects); }) ||
           std::any_of(picks.links.begin(), picks.links.end(),
                       [&](const LinkEntry& link) { return link.objects && takes(*link.objects); });
}

/// What `rule` may have meant, among what takes no unpacking: the layers, the objects and the tiles that are
/// defined. A game's maps share their tilesets, so a sample of them shows those.
std::string hint_from_outline(const PaintedMap& painted, const TerrainRule& rule) {
    std::vector<Piece> layers;
    std::vector<Piece> defined;
    std::vector<const Piece*> pieces;
    for (const EditorLayer& layer : painted.map.layers) {
        layers.push_back({{}, layer.info});
        if (painted.scope.is_sample && defined.empty() && layer.defined &&
            may_match_in(rule.match, layer.info))
            defined = layer.defined();
        for (const EditorObject& object : layer.objects)
            pieces.push_back(&object);
    }
    for (const std::vector<Piece>* list : {&layers, &defined})
        for (const Piece& piece : *list)
            pieces.push_back(&piece);
    return hint_for(rule.match, pieces);
}

}  // namespace

Inventory::Inventory(const PaintedMap& painted) {
    for (const EditorLayer& layer : painted.map.layers) {
        pieces.push_back({{}, layer.info});
        pieces.insert(pieces.end(), layer.objects.begin(), layer.objects.end());
        for (const EditorObject& object : layer.objects)
            has_nameless_shape = has_nameless_shape ||
                                 (object.traits.name.empty() && object.figure.kind != Figure::Kind::point &&
                                  !is_picked(painted.picks, object));
        if (layer.defined) {
            for (Piece& piece : layer.defined())
                pieces.push_back(std::move(piece));
        }
        try {
            for_each_distinct_tile(painted.map, layer, painted.sheets, [&](const Piece& tile) {
                pieces.push_back(tile);
                has_tiles = true;
            });
        } catch (const Error&) {
            // A layer that no rule concerns may be damaged without harm.
        }
    }
    pieces.insert(pieces.end(), painted.loose.begin(), painted.loose.end());
    for (const Piece& piece : pieces)
        all.push_back(&piece);
}

bool Inventory::any_passes(const Pick::Test& test) const {
    return std::any_of(pieces.begin(), pieces.end(),
                       [&](const Piece& piece) { return passes(test, piece, true); });
}

std::vector<std::string> Inventory::property_names() const {
    std::set<std::string> names;
    for (const Piece& piece : pieces) {
        for (const Traits* owner : {&piece.traits, piece.tileset_traits.get(), &piece.layer->traits}) {
            if (!owner) continue;
            for (const Property& property : owner->properties)
                names.insert(property.name);
        }
    }
    std::vector<std::string> list(names.begin(), names.end());
    list.insert(list.end(), {"name", "type", "class"});
    return list;
}

void count_rules(const PaintedMap& painted, const Scene& scene) {
    const PickScope& scope = painted.scope;
    for (const TerrainRule* rule : painted.rulebook.matched())
        scope.tally.hit(MatchTally::key_of(rule->match.place));
    const auto miss = [&](const TerrainRule& rule, const std::string& map, const auto& hint) {
        scope.tally.miss(MatchTally::key_of(rule.match.place), map, [&] {
            const std::string where = scope.is_alone ? scene.file : "any map";
            return Miss{
                Miss::Weight::warning,
                {rule.match.place, fmt::format("{} matches nothing in {}", rule.label, where), hint()}};
        });
    };
    const std::vector<const TerrainRule*>& required = painted.rulebook.written().required;
    std::optional<Inventory> inventory;
    std::size_t hints = 0;
    for (const TerrainRule* rule : required) {
        if (painted.rulebook.has_matched(*rule)) continue;
        if (++hints > most_hints) break;
        miss(*rule, scene.name, [&] {
            // The inventory unpacks every layer, which is too dear for each of many maps.
            if (!scope.is_alone) return hint_from_outline(painted, *rule);
            if (!inventory) inventory.emplace(painted);
            return hint_for(rule->match, inventory->all);
        });
    }
    // One map enters the others for all. The name sorts last, so that any hint comes first.
    if (hints <= most_hints || !scope.tally.is_first_with(MatchTally::key_of(required.front()->match.place)))
        return;
    for (const TerrainRule* rule : required)
        miss(*rule, "~", [&] { return hint_for(rule->match, {}); });
}

}  // namespace walkbake
