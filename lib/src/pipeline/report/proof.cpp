// What a run that has passed may claim.
#include "wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

std::string joined_by_and(const std::vector<std::string>& parts) {
    std::string text;
    for (std::size_t i = 0; i < parts.size(); ++i)
        text += (i == 0 ? "" : i + 1 == parts.size() ? " and " : ", ") + parts[i];
    return text;
}

std::vector<std::string> claims_of(const CheckReport& report, std::size_t goals) {
    const auto all = [&](auto holds) {
        return std::all_of(report.proofs.begin(), report.proofs.end(), holds);
    };
    if (all([](const Proof& each) { return each.goals > 0 && each.reaches_goals && each.is_never_stuck; })) {
        const char* const what = report.world              ? "the game"
                                 : report.maps.size() == 1 ? "the level"
                                                           : "each level";
        return {fmt::format("{} can always be finished", what)};
    }
    std::vector<std::string> claims;
    if (report.world && all([](const Proof& each) { return each.visits_every_map; }))
        claims.emplace_back("every map can be reached");
    if (goals > 0 && all([](const Proof& each) { return each.reaches_goals; }))
        claims.emplace_back("every goal can be reached");
    if (all([](const Proof& each) { return each.is_never_stuck; })) claims.emplace_back("no play gets stuck");
    return claims;
}

std::string rules_passed(const CheckReport& report) {
    std::vector<std::string> rules;
    bool has_accepted = false;
    for (const CheckResult& map : report.maps) {
        has_accepted = has_accepted || map.accepted > 0 || map.left_out_for;
        for (const std::string& rule : map.checked)
            if (std::find(rules.begin(), rules.end(), rule) == rules.end()) rules.push_back(rule);
    }
    return fmt::format("no {}error by the rule{} {}", has_accepted ? "new " : "",
                       rules.size() == 1 ? "" : "s", joined_by_and(rules));
}

}  // namespace

std::string proof_of(const CheckReport& report) {
    std::vector<std::string> counts{counted(report.world ? report.world->maps : report.maps.size(), "map")};
    if (report.is_diff) return counts.front() + ": the edit brings no new error";
    std::size_t links = 0;
    std::size_t goals = 0;
    for (const Proof& proof : report.proofs) {
        links += proof.links;
        goals += proof.goals;
    }
    if (links > 0) counts.push_back(counted(links, "door"));
    if (goals > 0) counts.push_back(counted(goals, "goal"));
    const std::vector<std::string> claims = claims_of(report, goals);
    return joined_by_and(counts) + ": " + (claims.empty() ? rules_passed(report) : joined_by_and(claims));
}

}  // namespace walkbake
