#include "rule_index.hpp"

#include <walkbake/io/strings.hpp>

#include <algorithm>

namespace walkbake {
namespace {

std::size_t stem_size_of(const Pattern& pattern) {
    return std::min(pattern.text().find_first_of("*?"), pattern.text().size());
}

std::string heading_of_value(std::string_view value) {
    return '=' + normal_value(value);
}

std::string heading_of_stem(std::string_view value, std::size_t size) {
    return '*' + lower(trim(value).substr(0, size));
}

/// A piece that passes `test` has one of these. None if it cannot be told.
std::vector<std::string> headings_of(const Pick::Test& test, RuleIndex::Tests tests) {
    const bool is_filed = tests == RuleIndex::Tests::of_layers
                              ? test.key == Pick::Key::layer || test.key == Pick::Key::level
                              : test.key < Pick::Key::visible || test.key == Pick::Key::field;
    if (!is_filed || !test.field.is_literal()) return {};
    std::vector<std::string> headings;
    for (const Pattern& value : test.any_of) {
        headings.push_back(value.is_literal() ? heading_of_value(value.text())
                                              : heading_of_stem(value.text(), stem_size_of(value)));
    }
    return headings;
}

}  // namespace

RuleIndex::RuleIndex(std::span<const TerrainRule> rules, Tests tests) {
    std::unordered_map<std::string, std::size_t> uses;
    for (const TerrainRule& rule : rules) {
        for (const Pick::Test& test : rule.match.tests) {
            for (const std::string& heading : headings_of(test, tests))
                ++uses[test.label() + heading];
        }
    }
    for (const TerrainRule& rule : rules) {
        const Pick::Test* rarest = nullptr;
        std::size_t fewest = SIZE_MAX;
        for (const Pick::Test& test : rule.match.tests) {
            std::size_t count = 0;
            for (const std::string& heading : headings_of(test, tests))
                count = std::max(count, uses[test.label() + heading]);
            if (count == 0 || count >= fewest) continue;
            fewest = count;
            rarest = &test;
        }
        if (rarest == nullptr) {
            unfiled_.push_back(&rule);
            continue;
        }
        Drawer& drawer = rarest->key == Pick::Key::field ? fields_[normal_value(rarest->field.text())]
                                                         : keys_[rarest->key];
        for (const std::string& heading : headings_of(*rarest, tests))
            drawer.by_heading[heading].push_back(&rule);
        for (const Pattern& value : rarest->any_of)
            if (!value.is_literal()) drawer.stem_sizes.insert(stem_size_of(value));
    }
}

std::vector<const RuleIndex::RuleList*> RuleIndex::lists_for(const Piece& piece) const {
    std::vector<const RuleList*> lists{&unfiled_};
    const auto look_up = [&](const Drawer& drawer, std::string_view value) {
        const auto take = [&](const std::string& heading) {
            if (const auto found = drawer.by_heading.find(heading); found != drawer.by_heading.end())
                lists.push_back(&found->second);
        };
        take(heading_of_value(value));
        for (auto size = drawer.stem_sizes.begin(); size != drawer.stem_sizes.end() && *size <= value.size();
             ++size)
            take(heading_of_stem(value, *size));
    };
    const auto look_up_fields = [&](const Traits& traits) {
        for (const Property& property : traits.properties)
            if (const auto drawer = fields_.find(normal_value(property.name)); drawer != fields_.end())
                look_up(drawer->second, property.value);
    };

    for (const auto& [key, drawer] : keys_) {
        for (const std::string_view value : values_for({key}, piece, true))
            look_up(drawer, value);
    }
    if (fields_.empty()) return lists;
    look_up_fields(piece.traits);
    if (piece.tileset_traits) look_up_fields(*piece.tileset_traits);
    for (const LayerInfo* layer = piece.layer.get(); layer; layer = layer->group.get())
        look_up_fields(layer->traits);
    return lists;
}

bool RuleIndex::has_rule_for(const std::shared_ptr<const LayerInfo>& layer) const {
    const auto may_match = [&](const TerrainRule* rule) { return may_match_in(rule->match, layer); };
    const std::vector<const RuleList*> lists = lists_for({{}, layer});
    return std::any_of(lists.begin(), lists.end(), [&](const RuleList* list) {
        return std::any_of(list->begin(), list->end(), may_match);
    });
}

RuleIndex::RuleList RuleIndex::rules_for(const Piece& piece) const {
    RuleList rules;
    for (const RuleList* list : lists_for(piece))
        rules.insert(rules.end(), list->begin(), list->end());
    std::sort(rules.begin(), rules.end());
    rules.erase(std::unique(rules.begin(), rules.end()), rules.end());
    return rules;
}

TerrainRules::TerrainRules(const Json& json)
    : all(read_terrain_rules(json)), by_piece(all, RuleIndex::Tests::all),
      by_layer(all, RuleIndex::Tests::of_layers) {
    for (const TerrainRule& rule : all) {
        if (!rule.match.optional) required.push_back(&rule);
        if (rule.above) with_above.push_back(&rule);
        if (!needs_tiles && rule.needs_tiles()) needs_tiles = &rule;
    }
}

}  // namespace walkbake
