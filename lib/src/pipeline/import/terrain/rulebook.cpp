#include "rulebook.hpp"

namespace walkbake {
namespace {

/// The tiles of the layer `costs` in a `.tmx` that walkbake has exported.
TerrainRule exported_costs_rule(const Place& place) {
    const Pick::Test tileset{Pick::Key::tileset, {}, {Pattern::literal("walkbake")}};
    const Pick::Test cost{Pick::Key::field, Pattern::literal("cost"), {Pattern::wildcards("*", place)}};
    return {.match = {.tests = {tileset, cost}, .place = place},
            .label = "walkbake's own tileset",
            .cost = "{cost}",
            .cover = TileCover::full};
}

}  // namespace

Rulebook::Rulebook(Session& session, const EditorMap& map, const EditorChoice& choice,
                   const TerrainRules* rules)
    : written_(rules), concerned_(map.layers.size()), by_layer_(map.layers.size()),
      if_shown_(map.layers.size()) {
    of_engine_.match.place = map.place;
    const bool has_engine = map.kind == MapKind::godot;
    if (!rules && (!has_engine || !choice.layers.empty() || !choice.where.empty()))
        stand_for_flags(session, map, choice);
    if (has_engine) concerned_.assign(map.layers.size(), true);
    if (!rules) return;
    stated_ = rules->all;
    for (const TerrainRule* rule : rules->with_above)
        find_layers_above(map, *rule);
    for (std::size_t i = 0; i < map.layers.size(); ++i)
        concerned_[i] = has_engine || rules->by_layer.has_rule_for(map.layers[i].info);
}

void Rulebook::find_layers_above(const EditorMap& map, const TerrainRule& rule) {
    std::set<std::string> passed;  // The levels in which that layer has been met.
    for (const EditorLayer& layer : map.layers) {
        layers_above_[&rule].push_back(passed.contains(layer.info->level));
        if (!matches_of(*rule.above, {layer.info->traits, layer.info}).empty())
            passed.insert(layer.info->level);
    }
}

void Rulebook::stand_for_flags(Session& session, const EditorMap& map, const EditorChoice& choice) {
    std::vector<Pick> conditions;
    for (const std::string& condition : choice.where)
        conditions.push_back(read_condition(condition, map.place));
    const std::vector<bool> chosen = choose_layers(session, map, choice, conditions);

    // First a rule for each condition, then each again as it is for IntGrid layers, then one for costs.
    for (const Pick& condition : conditions)
        of_flags_.push_back({condition, "--where " + to_string(condition), Terrain::Is::solid});
    if (conditions.empty()) of_flags_.push_back({{.place = map.place}, "--layer", Terrain::Is::solid});
    const std::size_t count = of_flags_.size();
    Pick::Test values{Pick::Key::tile};
    for (const int value : choice.values)
        values.any_of.push_back(Pattern::literal(std::to_string(value)));
    for (std::size_t i = 0; i < count; ++i) {
        TerrainRule narrowed = of_flags_[i];
        narrowed.match.tests.push_back(values);
        narrowed.label += " and --values";
        of_flags_.push_back(std::move(narrowed));
    }
    of_flags_.push_back(exported_costs_rule(map.place));
    stated_ = std::span(of_flags_).first(conditions.size());

    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        const EditorLayer& layer = map.layers[i];
        const bool is_narrowed = layer.kind == EditorLayer::Kind::int_grid && !choice.values.empty();
        const bool is_offered = layer.parent ? concerns_if_shown(*layer.parent) : false;
        const bool is_searched = choice.layers.empty() && !conditions.empty();
        if (chosen[i] || is_offered || is_searched) {
            for (const TerrainRule& rule : std::span(of_flags_).subspan(is_narrowed ? count : 0, count))
                if_shown_[i].push_back(&rule);
        }
        if (chosen[i]) by_layer_[i] = if_shown_[i];
        if (layer.info->path == "costs" && layer.kind == EditorLayer::Kind::tiles)
            by_layer_[i].push_back(&of_flags_.back());
        concerned_[i] = !by_layer_[i].empty();
    }
    for (const TerrainRule& rule : stated_) {
        if (choice.layers.empty()) loose_.push_back(&rule);
    }
}

Rulebook::RuleList Rulebook::written_for(std::optional<std::size_t> layer, const Piece& piece) const {
    RuleList rules = written_->by_piece.rules_for(piece);
    std::erase_if(rules, [&](const TerrainRule* rule) {
        return rule->above && !(layer && layers_above_.at(rule)[*layer]);
    });
    return rules;
}

std::optional<Terrain> Rulebook::judge_by(const RuleList& rules, const Piece& piece) {
    Terrain terrain;
    for (const TerrainRule* rule : rules) {
        for (const Match& match : matches_of(rule->match, piece))
            rule->apply(match, terrain);
    }
    return terrain.rules.empty() ? std::nullopt : std::optional(std::move(terrain));
}

std::optional<Terrain> Rulebook::under_engine(std::optional<Terrain> terrain, const Piece& piece) const {
    if (!piece.is_wall || (terrain && terrain->states_ways)) return terrain;
    if (!terrain) terrain.emplace();
    terrain->is = Terrain::Is::solid;
    terrain->cover = terrain->cover.value_or(TileCover::shapes);
    terrain->rules.insert(terrain->rules.begin(), &of_engine_);
    return terrain;
}

std::optional<Terrain> Rulebook::remember(std::optional<Terrain> terrain, const Piece& piece) {
    if (terrain) matched_.insert(terrain->rules.begin(), terrain->rules.end());
    if (terrain && terrain->hinders()) hindered_levels_.insert(piece.layer->level);
    return terrain;
}

std::optional<Terrain> Rulebook::judge(std::size_t layer, const Piece& piece) {
    return remember(
        under_engine(judge_by(is_written() ? written_for(layer, piece) : by_layer_[layer], piece), piece),
        piece);
}

std::optional<Terrain> Rulebook::judge_loose(const Piece& piece) {
    return remember(judge_by(is_written() ? written_for(std::nullopt, piece) : loose_, piece), piece);
}

bool Rulebook::hinders_if_shown(std::size_t layer, const Piece& piece) const {
    LayerInfo shown_layer = *piece.layer;
    shown_layer.shown = true;
    Piece shown = piece;
    shown.layer = std::make_shared<const LayerInfo>(std::move(shown_layer));
    shown.visible = true;
    const auto terrain = judge_by(is_written() ? written_for(layer, shown) : if_shown_[layer], shown);
    return terrain && terrain->hinders();
}

}  // namespace walkbake
