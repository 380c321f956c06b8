#include <walkbake/import/targets.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace walkbake {
namespace {

constexpr std::array indexed_keys{Pick::Key::id, Pick::Key::name, Pick::Key::type, Pick::Key::level};

std::string index_key(Pick::Key key, std::string_view field, std::string_view value) {
    return fmt::format("{}\n{}\n{}", static_cast<int>(key), normal_value(field), normal_value(value));
}

}  // namespace

void TargetIndex::add(std::size_t map, const std::shared_ptr<const LinkTargets>& targets) {
    if (!targets) return;
    maps_.push_back(targets);
    for (const MapObject& object : targets->objects) {
        for (const Pick::Key key : indexed_keys)
            by_value_[index_key(key, "", values_for({key}, object, false).front())].push_back(
                entries_.size());
        for (const Property& property : object.traits.properties)
            by_value_[index_key(Pick::Key::field, property.name, property.value)].push_back(entries_.size());
        entries_.push_back({map, &object});
    }
}

std::optional<std::vector<std::size_t>> TargetIndex::candidates_for(const Pick::Test& test,
                                                                    std::size_t at_most) const {
    const bool is_indexed = test.key == Pick::Key::field
                                ? test.field.is_literal()
                                : std::count(indexed_keys.begin(), indexed_keys.end(), test.key) != 0;
    if (!is_indexed || test.any_of.empty()) return std::nullopt;
    std::vector<std::size_t> candidates;
    for (const Pattern& value : test.any_of) {
        if (!value.is_literal()) return std::nullopt;
        const auto found = by_value_.find(index_key(test.key, test.field.text(), value.text()));
        if (found == by_value_.end()) continue;
        if (candidates.size() + found->second.size() > at_most) return std::nullopt;
        candidates.insert(candidates.end(), found->second.begin(), found->second.end());
    }
    return candidates;
}

bool TargetIndex::has_level(std::string_view name) const {
    return by_value_.contains(index_key(Pick::Key::level, "", name));
}

std::vector<TargetIndex::Target> TargetIndex::find(const TargetPick& target) const {
    if (!target.complete) return {};
    std::vector<Pick::Test> tests = target.pick.tests;
    // The index has only an object's own fields.
    if (target.pick.inherits)
        std::erase_if(tests, [](const Pick::Test& test) { return test.key == Pick::Key::field; });
    if (target.home) tests.push_back({Pick::Key::level, {}, {Pattern::literal(*target.home)}});

    // The limit grows until one test keeps within it, so that a common value never costs more than a rare
    // one.
    std::optional<std::vector<std::size_t>> candidates;
    for (std::size_t limit = 4; !candidates && limit / 4 <= entries_.size(); limit *= 4) {
        for (auto test = tests.begin(); !candidates && test != tests.end(); ++test)
            candidates = candidates_for(*test, limit);
    }
    if (!candidates) {
        candidates.emplace(entries_.size());
        std::iota(candidates->begin(), candidates->end(), 0);
    }
    std::sort(candidates->begin(), candidates->end());
    candidates->erase(std::unique(candidates->begin(), candidates->end()), candidates->end());

    std::vector<Target> found;
    for (const std::size_t index : *candidates) {
        const MapObject& object = *entries_[index].object;
        if (target.home && object.layer->level != *target.home) continue;
        if (matches_of_object(target.pick, object).empty()) continue;
        found.push_back({entries_[index].map, &object, anchor_of(object.figure) + target.pick.offset});
    }
    return found;
}

}  // namespace walkbake
