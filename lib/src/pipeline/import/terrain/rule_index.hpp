#pragma once

#include "terrain_rule.hpp"

#include <map>
#include <set>
#include <unordered_map>

namespace walkbake {

/// Finds the few rules that a piece may match without trying them all, as a game may have one for each of
/// thousands of tiles. Each rule is filed under the values of its rarest test.
class RuleIndex {
public:
    enum class Tests : std::uint8_t { all, of_layers };
    using RuleList = std::vector<const TerrainRule*>;

    /// Of the tests of `rules`, it goes by `tests` alone.
    RuleIndex(std::span<const TerrainRule> rules, Tests tests);

    /// In the order written. No other rule matches `piece`.
    [[nodiscard]] RuleList rules_for(const Piece& piece) const;
    /// Whether a rule may match something in `layer`. Only for `Tests::of_layers`.
    [[nodiscard]] bool has_rule_for(const std::shared_ptr<const LayerInfo>& layer) const;

private:
    [[nodiscard]] std::vector<const RuleList*> lists_for(const Piece& piece) const;

    /// The rules that are filed under one key, or one field.
    struct Drawer {
        std::unordered_map<std::string, RuleList> by_heading;
        std::set<std::size_t> stem_sizes;  ///< Of what stands before the first wildcard of a value.
    };

    std::map<Pick::Key, Drawer> keys_;
    std::unordered_map<std::string, Drawer> fields_;  ///< As `normal_value` spells them.
    RuleList unfiled_;
};

/// The value of `editor.terrain`. All the maps of a run share it, so that none need go through every rule.
struct TerrainRules {
    explicit TerrainRules(const Json& json);
    TerrainRules(const TerrainRules&) = delete;
    TerrainRules& operator=(const TerrainRules&) = delete;

    std::vector<TerrainRule> all;
    RuleIndex by_piece;
    RuleIndex by_layer;
    std::vector<const TerrainRule*> required = {};  ///< Those that are not optional.
    std::vector<const TerrainRule*> with_above = {};
    const TerrainRule* needs_tiles = nullptr;  ///< The first that needs tile movement.
};

}  // namespace walkbake
