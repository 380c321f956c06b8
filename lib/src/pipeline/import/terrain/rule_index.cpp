#include "rule_index.hpp"

#include <walkbake/io/strings.hpp>

#include <algorithm>
#include <array>

namespace walkbake {
namespace {

constexpr std::array filed_keys{Pick::Key::type,  Pick::Key::name, Pick::Key::id,     Pick::Key::layer,
                                Pick::Key::level, Pick::Key::tile, Pick::Key::tileset};

/// What the headings of one key, or of one field, start with.
std::string subject_of(Pick::Key key, std::string_view field = {}) {
    return static_cast<char>('a' + static_cast<int>(key)) + (field.empty() ? "" : normal_value(field));
}

std::size_t stem_size_of(const Pattern& pattern) {
    return std::min(pattern.text().find_first_of("*?"), pattern.text().size());
}

std::string heading_of_value(const std::string& subject, std::string_view value) {
    return subject + '=' + normal_value(value);
}

std::string heading_of_stem(const std::string& subject, std::string_view value, std::size_t size) {
    return subject + '*' + lower(trim(value).substr(0, size));
}

/// A piece that passes `test` has one of these. None if it cannot be told.
std::vector<std::string> headings_of(const Pick::Test& test, RuleIndex::Tests tests) {
    const bool is_filed = tests == RuleIndex::Tests::of_layers
                              ? test.key == Pick::Key::layer || test.key == Pick::Key::level
                              : test.key < Pick::Key::visible || test.key == Pick::Key::field;
    if (!is_filed || !test.field.is_literal()) return {};
    const std::string subject = subject_of(test.key, test.field.text());
    std::vector<std::string> headings;
    for (const Pattern& value : test.any_of) {
        headings.push_back(value.is_literal() ? heading_of_value(subject, value.text())
                                              : heading_of_stem(subject, value.text(), stem_size_of(value)));
    }
    return headings;
}

}  // namespace

RuleIndex::RuleIndex(std::span<const TerrainRule> rules, Tests tests) {
    std::unordered_map<std::string, std::size_t> uses;
    for (const TerrainRule& rule : rules) {
        for (const Pick::Test& test : rule.match.tests) {
            for (const std::string& heading : headings_of(test, tests))
                ++uses[heading];
            for (const Pattern& value : test.any_of)
                if (!value.is_literal()) stem_sizes_.insert(stem_size_of(value));
        }
    }
    for (const TerrainRule& rule : rules) {
        std::vector<std::string> rarest;
        std::size_t fewest = SIZE_MAX;
        for (const Pick::Test& test : rule.match.tests) {
            std::vector<std::string> headings = headings_of(test, tests);
            std::size_t count = 0;
            for (const std::string& heading : headings)
                count = std::max(count, uses[heading]);
            if (headings.empty() || count >= fewest) continue;
            fewest = count;
            rarest = std::move(headings);
        }
        if (rarest.empty()) unfiled_.push_back(&rule);
        for (const std::string& heading : rarest)
            filed_[heading].push_back(&rule);
    }
}

std::vector<const RuleIndex::RuleList*> RuleIndex::lists_for(const Piece& piece) const {
    std::vector<const RuleList*> lists{&unfiled_};
    if (filed_.empty()) return lists;
    const auto take = [&](const std::string& heading) {
        if (const auto found = filed_.find(heading); found != filed_.end()) lists.push_back(&found->second);
    };
    const auto look_up = [&](const std::string& subject, std::string_view value) {
        take(heading_of_value(subject, value));
        for (auto size = stem_sizes_.begin(); size != stem_sizes_.end() && *size <= value.size(); ++size)
            take(heading_of_stem(subject, value, *size));
    };
    const auto look_up_fields = [&](const Traits& traits) {
        for (const Property& property : traits.properties)
            look_up(subject_of(Pick::Key::field, property.name), property.value);
    };

    for (const Pick::Key key : filed_keys) {
        for (const std::string_view value : values_for({key}, piece, true))
            look_up(subject_of(key), value);
    }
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
