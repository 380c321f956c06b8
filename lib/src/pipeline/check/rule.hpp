#pragma once

#include "checker.hpp"

#include <walkbake/replay/walkthrough.hpp>

#include <variant>

namespace walkbake::check {

// How a rule is run. For all but the first, its entries in `rules` only give its settings.

/// For each of its entries, and each body that the entry names.
struct WhenStated {
    Flaws (*run)(Checker& checker, const Task& task);
};
/// Once, on the play of the whole game, if it `applies`.
struct OnTheGame {
    Flaws (*run)(Checker& checker, std::span<const Entry> settings);
    bool (*applies)(const World& world);
};
/// On the traces of each map, and with no `map` on those of the world. Maps run in parallel.
struct OnTraces {
    Flaws (*run)(const World& world, const MapView* map, bool refuses_idle, std::vector<Error>& errors);
};
/// On each map with pixel movement, for each body. Maps run in parallel.
struct OnEachBody {
    Flaws (*run)(const Checker& checker, MapView& view, const Task& task);
    bool (*applies)(const Level& level) = nullptr;  ///< Null if it always does.
};
/// Once, on all maps together, if it `applies`: it learns what the game usually does, and finds the
/// exceptions. One that is off by default is on in `diff`, which tells only of what is new.
struct OnHabits {
    Flaws (*run)(Checker& checker, std::span<const Rule> settings_by_map);
    bool (*applies)(const World& world);
};

/// A rule is one of these, in a file of its own in rules/, and a line in rules/table.cpp.
struct RuleKind {
    std::string_view name;
    std::variant<WhenStated, OnTheGame, OnTraces, OnEachBody, OnHabits> runs;
    Severity severity;      ///< Unless an entry or a flag says otherwise.
    std::string_view keys;  ///< Besides `rule` and `severity`. With `limit`, a map's findings are capped.
    std::string_view summary;
    bool excepts_maps = false;  ///< Its `except` lists names, and not rectangles.
};

/// The most cells of an `island`. A larger area that is shut off is a room, a lake or the land outside.
inline constexpr int default_island_cells = 12;

/// In the order in which they run.
[[nodiscard]] std::span<const RuleKind* const> rule_kinds();
/// Null for an unknown name. Of two that share one, the first has the keys and the summary.
[[nodiscard]] const RuleKind* find_kind(std::string_view name);
/// Throws if the rule is unknown, or has a key that is not its own.
[[nodiscard]] const RuleKind& validated_kind(const Rule& rule);

/// The finding of `fits` that the body cannot stand at `point` with those gates shut, for the task's rule.
[[nodiscard]] Flaw misfit(MapViews& views, const Task& task, const WorldPoint& point, const Shut& shut = {});
/// Those for the starts that the body cannot set out from.
[[nodiscard]] Flaws misfit_starts(const Reach& reach, const Task& task);

/// That the body does not get to `goal`, where `cause` says why.
[[nodiscard]] Flaw missed_goal(const Reach& reach, const WorldPoint& goal, const Cause& cause);
/// The detail `trace`, which `replay` runs.
[[nodiscard]] Detail trace_detail(const World& world, const Walkthrough& play);

}  // namespace walkbake::check
