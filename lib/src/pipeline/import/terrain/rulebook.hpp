#pragma once

#include "../editor/editor_map.hpp"
#include "rule_index.hpp"

#include <set>

namespace walkbake {

/// The terrain rules of one map: those that were written, or else those that `--layer`, `--where` and
/// `--values` stand for. It remembers which have matched.
class Rulebook {
public:
    /// `map` and `rules` must outlive it. Throws if the flags name what `map` lacks.
    Rulebook(Session& session, const EditorMap& map, const EditorChoice& choice, const TerrainRules* rules);
    Rulebook(const Rulebook&) = delete;
    Rulebook& operator=(const Rulebook&) = delete;

    [[nodiscard]] bool is_written() const { return written_ != nullptr; }
    /// Only if `is_written`.
    [[nodiscard]] const TerrainRules& written() const { return *written_; }
    /// Those that were written, or else one for each condition of `--where`, if there is any.
    [[nodiscard]] std::span<const TerrainRule> stated() const { return stated_; }
    [[nodiscard]] bool has_matched(const TerrainRule& rule) const { return matched_.contains(&rule); }
    [[nodiscard]] const std::set<const TerrainRule*>& matched() const { return matched_; }
    /// Whether something in the level called so has been judged to hinder.
    [[nodiscard]] bool hinders_in(const std::string& level) const { return hindered_levels_.contains(level); }

    /// Whether anything in a layer of the map can match. If not, it need not be unpacked.
    [[nodiscard]] bool concerns(std::size_t layer) const { return concerned_[layer]; }
    /// What a piece of that layer is. Nothing if no rule matches it.
    [[nodiscard]] std::optional<Terrain> judge(std::size_t layer, const Piece& piece);
    /// Likewise for an object that no layer holds.
    [[nodiscard]] std::optional<Terrain> judge_loose(const Piece& piece);

    /// Whether it would hinder anyone, if it and its layer were visible.
    [[nodiscard]] bool hinders_if_shown(std::size_t layer, const Piece& piece) const;
    /// Whether that can be so of anything in the layer.
    [[nodiscard]] bool concerns_if_shown(std::size_t layer) const {
        return concerns(layer) || !if_shown_[layer].empty();
    }

private:
    using RuleList = RuleIndex::RuleList;

    void stand_for_flags(Session& session, const EditorMap& map, const EditorChoice& choice);
    void find_layers_above(const EditorMap& map, const TerrainRule& rule);
    /// The written rules that `piece` may match. `layer` is unset if none holds it.
    [[nodiscard]] RuleList written_for(std::optional<std::size_t> layer, const Piece& piece) const;
    [[nodiscard]] static std::optional<Terrain> judge_by(const RuleList& rules, const Piece& piece);
    /// Makes a wall of `piece` if its engine does, and no rule says what it is.
    [[nodiscard]] std::optional<Terrain> under_engine(std::optional<Terrain> terrain,
                                                      const Piece& piece) const;
    std::optional<Terrain> remember(std::optional<Terrain> terrain, const Piece& piece);

    /// For the pieces that say themselves that they are walls.
    TerrainRule of_engine_{{}, "the collision mask", Terrain::Is::solid};
    const TerrainRules* written_;
    std::span<const TerrainRule> stated_;
    std::vector<bool> concerned_;  ///< By layer.
    std::set<const TerrainRule*> matched_;
    std::set<std::string> hindered_levels_;

    // For written rules.
    std::map<const TerrainRule*, std::vector<bool>> layers_above_;

    // For the flags.
    std::vector<TerrainRule> of_flags_;
    std::vector<RuleList> by_layer_;
    std::vector<RuleList> if_shown_;
    RuleList loose_;
};

/// Which layers of `map` block when there are no terrain rules: those that `choice` names, with the visible
/// layers inside them. With `conditions` alone, all visible layers and any that meets one itself. With
/// neither, those with a conventional name. Such a name also makes a hidden layer count as visible.
[[nodiscard]] std::vector<bool> choose_layers(Session& session, const EditorMap& map,
                                              const EditorChoice& choice, std::span<const Pick> conditions);

/// Whether a layer's name says that it is there to collide with, and not to be seen.
[[nodiscard]] bool is_named_for_collision(const LayerInfo& layer);
/// Whether it blocks when nothing is chosen.
[[nodiscard]] bool has_conventional_name(const LayerInfo& layer);

}  // namespace walkbake
