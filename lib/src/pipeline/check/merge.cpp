#include "merge.hpp"

#include "wording.hpp"

#include <walkbake/check/baseline.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

/// A rule cannot hold where the body cannot stand. If `fits` is made milder than that rule, the finding
/// becomes the rule's own.
void apply_forced_severities(Flaws& flaws, const CheckOptions& options) {
    for (Flaw& flaw : flaws) {
        Finding& finding = flaw.finding;
        const Severity forced = forced_severity(options, finding.rule).value_or(finding.severity);
        if (forced < finding.severity && !flaw.on_behalf_of.empty()) {
            finding.rule = flaw.on_behalf_of;
        } else {
            finding.severity = forced;
        }
    }
    std::erase_if(flaws, [](const Flaw& flaw) { return flaw.finding.severity == Severity::off; });
}

Flaws without_repeats(Flaws flaws) {
    Flaws kept;
    std::map<CauseId, std::size_t> first_with;
    std::multimap<std::pair<std::size_t, std::string>, Point> gaps;  // By map and body.
    for (Flaw& flaw : flaws) {
        const Finding& finding = flaw.finding;
        const auto [first, end] = gaps.equal_range({flaw.map, finding.body});
        const auto is_there = [&](const auto& gap) { return flaw.gives_way_in->contains(gap.second); };
        if (flaw.gives_way_in && std::any_of(first, end, is_there)) continue;
        if (flaw.identity) {
            const auto [earlier, is_new] = first_with.try_emplace(*flaw.identity, kept.size());
            if (!is_new && kept[earlier->second].finding.severity < finding.severity)
                kept[earlier->second] = flaw;
            if (!is_new) continue;
        }
        if (finding.detail<int>("short_by")) gaps.emplace(std::pair(flaw.map, finding.body), finding.at);
        kept.push_back(std::move(flaw));
    }
    return kept;
}

Flaws without_accepted(Flaws flaws, const CheckOptions& options, std::span<CheckResult> results) {
    const Baseline& baseline = *options.baseline;
    const CheckResult anywhere;
    std::map<const CheckResult*, std::vector<std::size_t>> by_map;
    for (std::size_t i = 0; i < flaws.size(); ++i)
        by_map[baseline.knows_anywhere(flaws[i].finding) ? &anywhere : &results[flaws[i].map]].push_back(i);
    std::vector<bool> is_accepted(flaws.size());
    for (const auto& [map, numbers] : by_map) {
        std::vector<const Finding*> findings;
        for (const std::size_t i : numbers)
            findings.push_back(&flaws[i].finding);
        const std::vector<bool> answers = baseline.accepts(*map, findings);
        for (std::size_t i = 0; i < numbers.size(); ++i)
            is_accepted[numbers[i]] = answers[i];
    }
    Flaws fresh;
    for (std::size_t i = 0; i < flaws.size(); ++i) {
        CheckResult& result = results[flaws[i].map];
        if (!is_accepted[i]) {
            fresh.push_back(std::move(flaws[i]));
            continue;
        }
        ++result.accepted;
        if (options.is_diff) result.known.push_back(std::move(flaws[i].finding));
    }
    return fresh;
}

/// Lists what is lost by the finding, and ends its message with that unless it says so already.
void list_losses(Flaw& flaw) {
    std::vector<std::string> clauses;
    const auto list = [&](std::vector<std::string>& names, const std::string& thing) {
        if (names.empty()) return;
        std::sort(names.begin(), names.end());
        names.erase(std::unique(names.begin(), names.end()), names.end());
        if (names.size() > 1)
            clauses.push_back(fmt::format("{} ({})", counted(names.size(), thing), listed(names)));
        if (names.size() == 1 && flaw.is_cause) clauses.push_back(fmt::format("the {} {}", thing, names[0]));
        flaw.finding.details.push_back({thing + "s", names});
    };
    list(flaw.goals, "goal");
    list(flaw.maps, "map");
    if (clauses.empty()) return;
    // A remedy may end in a question.
    std::string& message = flaw.finding.message;
    message += (message.ends_with('?') ? " That cuts off " : "; that cuts off ") + listed(clauses);
}

Flaws by_cause(Flaws flaws) {
    std::map<CauseId, std::size_t> teller_of;
    for (const bool is_cause : {true, false})
        for (std::size_t i = 0; i < flaws.size(); ++i)
            for (const CauseId& cause : flaws[i].causes)
                if (flaws[i].is_cause == is_cause) teller_of.emplace(cause, i);
    std::vector<bool> is_told(flaws.size());
    for (std::size_t i = 0; i < flaws.size(); ++i) {
        const Flaw& flaw = flaws[i];
        std::size_t told_by = flaw.is_cause || flaw.causes.empty() ? i : teller_of[flaw.causes.front()];
        for (const CauseId& cause : flaw.may_come_of)
            if (const auto known = teller_of.find(cause);
                known != teller_of.end() && flaws[known->second].is_cause)
                told_by = known->second;
        if (told_by == i) continue;
        Flaw& teller = flaws[told_by];
        teller.finding.severity = std::max(teller.finding.severity, flaw.finding.severity);
        teller.goals.insert(teller.goals.end(), flaw.goals.begin(), flaw.goals.end());
        teller.maps.insert(teller.maps.end(), flaw.maps.begin(), flaw.maps.end());
        is_told[i] = true;
    }
    Flaws merged;
    for (std::size_t i = 0; i < flaws.size(); ++i) {
        if (is_told[i]) continue;
        list_losses(merged.emplace_back(std::move(flaws[i])));
    }
    return merged;
}

}  // namespace

std::optional<Severity> forced_severity(const CheckOptions& options, std::string_view name) {
    std::optional<Severity> forced;
    for (const auto& [rule, severity] : options.severities)
        if (rule == name) forced = severity;
    return forced;
}

void merge_into(Flaws flaws, const CheckOptions& options, const std::map<std::string, int>& limits,
                std::span<CheckResult> results) {
    apply_forced_severities(flaws, options);
    flaws = without_repeats(std::move(flaws));
    // The baseline comes first, so that an accepted finding can neither hide a new one nor crowd it out.
    if (options.baseline != nullptr) flaws = without_accepted(std::move(flaws), options, results);
    for (Flaw& flaw : flaws) {
        const bool may_rise = flaw.fails_if_was_reached && !forced_severity(options, flaw.finding.rule);
        if (may_rise && options.baseline != nullptr && options.baseline->saw_reached(results[flaw.map]))
            flaw.finding.severity = Severity::error;
    }
    if (!options.itemise) flaws = by_cause(std::move(flaws));

    std::map<std::pair<std::size_t, std::string>, int> listed_so_far;
    for (Flaw& flaw : flaws) {
        const auto limit = limits.find(flaw.finding.rule);
        const bool is_capped = limit != limits.end() && !options.itemise;
        if (is_capped && ++listed_so_far[{flaw.map, flaw.finding.rule}] > limit->second) {
            ++results[flaw.map].omitted;
        } else {
            results[flaw.map].findings.push_back(std::move(flaw.finding));
        }
    }
}

}  // namespace walkbake::check
