#include "settle.hpp"

#include <walkbake/check/baseline.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

/// A rule cannot hold where the body cannot stand. If `fits` is made milder than that rule, the finding
/// becomes the rule's own.
void apply_forced_severities(Findings& findings, const CheckOptions& options) {
    for (Found& found : findings) {
        Finding& finding = found.finding;
        const Severity forced = forced_severity(options, finding.rule).value_or(finding.severity);
        if (forced < finding.severity && !found.on_behalf_of.empty()) {
            finding.rule = found.on_behalf_of;
        } else {
            finding.severity = forced;
        }
    }
    std::erase_if(findings, [](const Found& found) { return found.finding.severity == Severity::off; });
}

Findings without_repeats(Findings findings) {
    Findings kept;
    std::map<std::pair<std::size_t, std::string>, std::size_t> first_with;
    std::multimap<std::pair<std::size_t, std::string>, Point> gaps;  // By map and body.
    for (Found& found : findings) {
        const Finding& finding = found.finding;
        const auto [first, end] = gaps.equal_range({found.map, finding.body});
        const auto is_there = [&](const auto& gap) { return found.gives_way_in->contains(gap.second); };
        if (found.gives_way_in && std::any_of(first, end, is_there)) continue;
        if (!found.identity.empty()) {
            const auto [earlier, is_new] = first_with.try_emplace({found.map, found.identity}, kept.size());
            if (!is_new && kept[earlier->second].finding.severity < finding.severity)
                kept[earlier->second] = found;
            if (!is_new) continue;
        }
        if (finding.detail<int>("short_by")) gaps.emplace(std::pair(found.map, finding.body), finding.at);
        kept.push_back(std::move(found));
    }
    return kept;
}

Findings without_accepted(Findings findings, const Baseline& baseline, std::span<CheckResult> results) {
    std::vector<std::vector<const Finding*>> by_map(results.size());
    for (const Found& found : findings)
        by_map[found.map].push_back(&found.finding);
    std::vector<std::vector<bool>> accepted(results.size());
    for (std::size_t map = 0; map < results.size(); ++map)
        if (!by_map[map].empty()) accepted[map] = baseline.accepts(results[map], by_map[map]);
    std::vector<std::size_t> seen(results.size());
    Findings fresh;
    for (Found& found : findings) {
        if (accepted[found.map][seen[found.map]++]) {
            ++results[found.map].accepted;
        } else {
            fresh.push_back(std::move(found));
        }
    }
    return fresh;
}

/// Lists what is lost by the finding, and ends its message with that unless it says so already.
void list_losses(Found& found) {
    std::vector<std::string> clauses;
    const auto list = [&](std::vector<std::string>& names, const std::string& thing) {
        if (names.empty()) return;
        std::sort(names.begin(), names.end());
        names.erase(std::unique(names.begin(), names.end()), names.end());
        if (names.size() > 1)
            clauses.push_back(fmt::format("{} ({})", counted(names.size(), thing), listed(names)));
        if (names.size() == 1 && found.is_cause) clauses.push_back(fmt::format("the {} {}", thing, names[0]));
        found.finding.details.push_back({thing + "s", names});
    };
    list(found.goals, "goal");
    list(found.maps, "map");
    if (clauses.empty()) return;
    // A remedy may end in a question.
    std::string& message = found.finding.message;
    message += (message.ends_with('?') ? " That cuts off " : "; that cuts off ") + listed(clauses);
}

Findings by_cause(Findings findings) {
    std::map<std::string, std::size_t> teller_of;
    for (const bool is_cause : {true, false})
        for (std::size_t i = 0; i < findings.size(); ++i)
            for (const std::string& cause : findings[i].causes)
                if (findings[i].is_cause == is_cause) teller_of.emplace(cause, i);
    std::vector<bool> is_told(findings.size());
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const Found& found = findings[i];
        if (found.is_cause || found.causes.empty() || teller_of[found.causes.front()] == i) continue;
        Found& teller = findings[teller_of[found.causes.front()]];
        teller.finding.severity = std::max(teller.finding.severity, found.finding.severity);
        teller.goals.insert(teller.goals.end(), found.goals.begin(), found.goals.end());
        teller.maps.insert(teller.maps.end(), found.maps.begin(), found.maps.end());
        is_told[i] = true;
    }
    Findings merged;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        if (is_told[i]) continue;
        list_losses(merged.emplace_back(std::move(findings[i])));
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

void settle(Findings findings, const CheckOptions& options, const std::map<std::string, int>& limits,
            std::span<CheckResult> results) {
    apply_forced_severities(findings, options);
    findings = without_repeats(std::move(findings));
    // The baseline comes first, so that an accepted finding can neither hide a new one nor crowd it out.
    if (options.baseline != nullptr)
        findings = without_accepted(std::move(findings), *options.baseline, results);
    for (Found& found : findings) {
        const bool may_rise = found.fails_if_was_reached && !forced_severity(options, found.finding.rule);
        if (may_rise && options.baseline != nullptr && options.baseline->saw_reached(results[found.map]))
            found.finding.severity = Severity::error;
    }
    if (!options.itemise) findings = by_cause(std::move(findings));

    std::map<std::pair<std::size_t, std::string>, int> listed_so_far;
    for (Found& found : findings) {
        const auto limit = limits.find(found.finding.rule);
        const bool is_capped = limit != limits.end() && !options.itemise;
        if (is_capped && ++listed_so_far[{found.map, found.finding.rule}] > limit->second) {
            ++results[found.map].omitted;
        } else {
            results[found.map].findings.push_back(std::move(found.finding));
        }
    }
}

}  // namespace walkbake::check
