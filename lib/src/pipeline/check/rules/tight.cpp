#include "../narrows.hpp"
#include "../rule.hpp"
#include "../shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

/// A gap is tight if a body that is this much larger does not pass.
constexpr int default_margin = 3;
/// Each takes a search of its own.
constexpr std::size_t most_rooms = 32;

/// Pairs of positions between which the body passes and the larger one does not.
std::vector<std::pair<Point, Point>> parted_rooms(const Checker& checker, MapView& view, const Task& task,
                                                  int margin) {
    const Body& body = task.body.body;
    const auto plain = view.spaces.space(body);
    const auto roomy = view.spaces.space(resized(body, margin));
    std::vector<Point> rooms;
    for (const Point foothold : checker.footholds(view.index))
        if (const auto clear = plain->free.allows(foothold)
                                   ? step_clear(view.spaces, body, {}, foothold, margin)
                                   : std::nullopt)
            rooms.push_back(*clear);
    const std::int64_t min_area = task.rule.min_area.value_or(std::max(256, body.size().w * body.size().h));
    for (const Extent& extent : extents_of(roomy->regions))
        if (extent.pixels >= min_area) rooms.push_back(extent.inside);

    const std::vector<bool> in_play = checker.regions_in_play(view.index, *plain);
    std::vector<bool> is_seen(roomy->regions.count + 1);
    std::map<RegionId, Point> first_room;
    std::vector<std::pair<Point, Point>> pairs;
    for (const Point room : rooms) {
        if (!in_play[plain->regions.at(room)] || is_seen[roomy->regions.at(room)]) continue;
        is_seen[roomy->regions.at(room)] = true;
        const auto [first, is_first] = first_room.emplace(plain->regions.at(room), room);
        if (!is_first && pairs.size() < most_rooms) pairs.emplace_back(first->second, room);
    }
    return pairs;
}

Findings check_tight(const Checker& checker, MapView& view, const Task& task) {
    const Body& body = task.body.body;
    const int side = longer_side(body.size());
    const int margin = std::min(task.rule.margin.value_or(default_margin), limits::body_side - side);
    Findings findings;
    for (const auto& [from, to] : parted_rooms(checker, view, task, margin)) {
        const auto narrows = find_narrows(view.spaces, body, {}, from, to);
        if (!narrows || narrows->spare >= margin) continue;
        const Rect near = Rect::at(narrows->at, {1, 1}).grown(side);
        if (is_excepted(task.rule, view.info, near) || has_finding_in(findings, near)) continue;
        Found& found = findings.emplace_back(found_at(
            view.info, view.index, task.body, narrows->at,
            fmt::format("{} passes the gap at {} with only {} px to spare", text_of(view.info, task.body),
                        view.info.text_of(narrows->at), narrows->spare)));
        found.finding.details = {{"spare", narrows->spare}};
        show_body(found.finding, view.info, body, narrows->position);
    }
    return findings;
}

}  // namespace

extern const RuleKind tight_rule{"tight", OnEachBody{check_tight}, Severity::off,
                                 "body except margin min_area limit",
                                 "A body passes the only gap to somewhere with next to nothing to spare."};

}  // namespace walkbake::check
