// The findings of the earlier revision: which of them stay, and which the edit has mended.
#include "revisions.hpp"
#include "verdict.hpp"

#include <walkbake/check/baseline.hpp>

#include <algorithm>

namespace walkbake::check {
namespace {

/// A subject names a map as a word of its own, or before a place.
void rename_map(std::string& subject, const std::string& from, const std::string& to) {
    if (subject == from) subject = to;
    const std::string prefix = " " + from + ":";
    subject.insert(0, " ");
    for (std::size_t at = 0; (at = subject.find(prefix, at)) != std::string::npos; at += to.size() + 2)
        subject.replace(at + 1, from.size(), to);
    subject.erase(0, 1);
}

/// A fault at a link goes where the link does. One that is walled in stays so whatever it leads to.
void follow_link(Finding& finding, std::span<const Finding> link_notes) {
    const auto to = finding.detail<std::string>("to");
    for (const Finding& note : link_notes) {
        if (note.detail<Point>("was_at") != finding.at || (to && to != note.detail<std::string>("was_to")))
            continue;
        finding.at = note.at;
        const auto kind = finding.detail<std::string>("kind");
        if (to && (kind == "sealed" || kind == "blocked"))
            finding.subject = *kind + " to " + *note.detail<std::string>("to");
        return;
    }
}

bool is_mended_by_closing(const Finding& fault) {
    return fault.rule == "contained" || fault.rule == "unreachable" || fault.rule == "trap" ||
           fault.rule == "dead_end";
}

/// An opening that leads to nothing in use, and away from the fault, is a leak beside the mend.
bool is_mended_by(const Finding& fault, bool is_here, const Finding& connection, const Diff& diff) {
    if (connection.rule == "closed") return is_mended_by_closing(fault);
    const auto& cuts = diff.cuts_within_play;
    const Point spot = fault.detail<Point>("blocked_at").value_or(fault.at);
    return std::find(cuts.begin(), cuts.end(), connection.at) != cuts.end() ||
           (is_here && connection.area.contains(spot));
}

}  // namespace

std::vector<CheckResult> carried_over(const WorldCheck& old, const WorldDiff& diff) {
    std::vector<CheckResult> results(diff.maps.size());
    std::vector<std::pair<std::string, std::string>> renamed;
    for (std::size_t map = 0; map < results.size(); ++map) {
        const std::string& name = diff.check.maps[map].name;
        if (const auto was = diff.maps[map].earlier) results[map] = old.maps[*was];
        if (diff.maps[map].earlier && results[map].name != name)
            renamed.emplace_back(results[map].name, name);
        results[map].name = name;
    }
    for (std::size_t map = 0; map < results.size(); ++map) {
        const Diff& own = diff.maps[map];
        for (Finding& finding : results[map].findings) {
            finding.at = finding.at + own.shift;
            finding.area = finding.area.moved(own.shift);
            for (const auto& [from, to] : renamed)
                rename_map(finding.subject, from, to);
            follow_link(finding, own.links);
        }
    }
    return results;
}

std::vector<CheckResult> mended_of(std::vector<CheckResult> old, const WorldDiff& diff) {
    std::vector<CheckResult> staying;
    for (const CheckResult& map : diff.check.maps)
        staying.push_back({map.name, map.file, map.known});
    const Baseline baseline = Baseline::of_revision(staying);
    std::vector<std::vector<const Finding*>> groups(old.size() + 1);
    for (std::size_t map = 0; map < old.size(); ++map)
        for (const Finding& finding : old[map].findings)
            if (finding.severity == Severity::error)
                groups[baseline.knows_anywhere(finding) ? old.size() : map].push_back(&finding);
    std::set<const Finding*> mended;
    const CheckResult anywhere;
    for (std::size_t map = 0; map < groups.size(); ++map) {
        const std::vector<bool> stays = baseline.accepts(map < old.size() ? old[map] : anywhere, groups[map]);
        for (std::size_t i = 0; i < stays.size(); ++i)
            if (!stays[i]) mended.insert(groups[map][i]);
    }
    for (CheckResult& map : old) {
        std::vector<Finding> own;
        for (Finding& finding : map.findings)
            if (mended.contains(&finding)) own.push_back(std::move(finding));
        map.findings = std::move(own);
    }
    return old;
}

void excuse_connections(WorldDiff& diff, const World& after, std::span<const CheckResult> mended) {
    for (std::size_t home = 0; home < mended.size(); ++home) {
        for (const Finding& fault : mended[home].findings) {
            std::set<std::size_t> maps = maps_named_by(fault, home, after);
            maps.insert(home);
            for (const std::size_t map : maps) {
                for (Finding& connection : diff.maps[map].connections) {
                    if (!connection.is_note && is_mended_by(fault, map == home, connection, diff.maps[map]))
                        excuse(connection, "the edit mends an error there");
                }
            }
        }
    }
}

}  // namespace walkbake::check
