#include "../rule.hpp"

#include <walkbake/check/check.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace walkbake {
namespace check {

extern const RuleKind reachable_rule, unreachable_rule, contained_rule, fits_rule, link_rule, unvisited_rule,
    end_rule, story_end_rule, trap_rule, dead_end_rule, trace_rule, grid_mismatch_rule, speck_rule,
    island_rule, tight_rule, round_trip_rule, exit_span_rule, odd_tile_rule, tile_island_rule;

std::span<const RuleKind* const> rule_kinds() {
    static constexpr std::array kinds{
        &reachable_rule,  &unreachable_rule,   &contained_rule, &fits_rule,        &link_rule,
        &unvisited_rule,  &end_rule,           &story_end_rule, &trap_rule,        &dead_end_rule,
        &trace_rule,      &grid_mismatch_rule, &speck_rule,     &island_rule,      &tight_rule,
        &round_trip_rule, &exit_span_rule,     &odd_tile_rule,  &tile_island_rule,
    };
    return kinds;
}

const RuleKind* find_kind(std::string_view name) {
    for (const RuleKind* kind : rule_kinds())
        if (kind->name == name) return kind;
    return nullptr;
}

const RuleKind& validated_kind(const Rule& rule) {
    const RuleKind* kind = find_kind(rule.name.text);
    if (kind == nullptr)
        throw Error(rule.name.place, "unknown rule " + quote(rule.name.text),
                    suggest(rule.name.text, rule_names()));
    std::vector<std::string> known{"rule", "severity"};
    for (const std::string_view key : split(kind->keys, " "))
        if (!key.empty()) known.emplace_back(key);
    for (const Mention& key : rule.keys) {
        if (key.text == "$schema" || std::find(known.begin(), known.end(), key.text) != known.end()) continue;
        const std::string guess = suggest(key.text, known);
        throw Error(key.place, fmt::format("the rule {} has no key {}", quote(kind->name), quote(key.text)),
                    guess.ends_with('?') ? guess : "its keys are " + quote_all(known));
    }
    const auto except = rule.written ? rule.written->find("except") : std::nullopt;
    for (const Json& item : except ? except->one_or_many() : std::vector<Json>{})
        if (item.is(Json::Kind::string) != kind->excepts_maps)
            item.fail(fmt::format("the rule {} cannot leave this out", quote(kind->name)),
                      kind->excepts_maps ? "give the names of maps" : "give rectangles, as [x, y, w, h]");
    return *kind;
}

}  // namespace check

std::vector<std::string> rule_names() {
    std::vector<std::string> names;
    for (const check::RuleKind* kind : check::rule_kinds())
        if (check::find_kind(kind->name) == kind) names.emplace_back(kind->name);
    return names;
}

std::string_view rule_summary(std::string_view name) {
    if (const check::RuleKind* kind = check::find_kind(name)) return kind->summary;
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> of_diff{{
        {"closed", "An edit closed a way."},
        {"opened", "An edit opened a way."},
        {"longer", "An edit made a route longer."},
        {"point", "An edit added, moved or took away a named point."},
        {"gate", "An edit added, changed or took away a gate."},
        {"wall", "An edit changed a wall or a fence."},
        {"lost", "An edit cut maps off from the start."},
    }};
    for (const auto& [rule, summary] : of_diff)
        if (rule == name) return summary;
    return {};
}

}  // namespace walkbake
