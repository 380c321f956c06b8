#pragma once

#include <walkbake/check/finding.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

class Baseline;

struct CheckOptions {
    Rules rules;  ///< Checked after the level's own.
    /// By the name of a rule. These override what the level says.
    std::vector<std::pair<std::string, Severity>> severities;
    const Baseline* baseline = nullptr;  ///< Findings that it holds are counted, but not listed.
    std::optional<int> limit;            ///< Findings listed for each warning; overrides the level's.
    /// Lists every goal and map that is cut off as a finding of its own, with no limit, as a baseline needs.
    bool itemise = false;
    bool refuses_idle = false;       ///< A blank layer, or a trace that expects nothing, is bad input.
    bool is_diff = false;            ///< The world is one of two revisions that are compared.
    const World* earlier = nullptr;  ///< The revision before it, if there is one.
};

/// What a check says of a world as a whole.
struct WorldSummary {
    std::size_t maps = 0;
    std::size_t links = 0;
    std::vector<std::string> visited = {};  ///< The names of the maps that can be reached, sorted.
};

/// What `check` found in one map.
struct CheckResult {
    std::string name;  ///< The map's.
    std::string file;
    std::vector<Finding> findings = {};      ///< Those of stated rules in order, then traces, then warnings.
    std::vector<std::string> checked = {};   ///< The names of the rules that ran, each once.
    std::vector<Error> errors = {};          ///< Bad input. The rules that it did not touch still ran.
    int accepted = 0;                        ///< Findings that the baseline holds.
    int omitted = 0;                         ///< Findings past a warning's limit.
    std::string image = {};                  ///< A solid layer's file, if one has the map's own pixels.
    std::string picture = {};                ///< The overview, once one is written.
    bool is_reached = false;                 ///< It is a map of a world, and play from the start comes to it.
    std::optional<Error> left_out_for = {};  ///< Why it cannot be read, if a baseline accepts that.
    bool is_world_file = false;              ///< It is no map, and holds only errors.
    std::vector<Finding> known = {};         ///< In a diff, the findings that were `accepted`.
    std::vector<Point> entries = {};         ///< The pixels at which play from the start first stands in it.
};

/// What a check has shown of one world. A fault takes its claim away even if it is accepted or only a
/// warning.
struct Proof {
    std::size_t links = 0;
    std::size_t goals = 0;
    bool reaches_goals = false;
    bool visits_every_map = false;
    bool is_never_stuck = false;
};

struct WorldCheck {
    /// One for each map, in the world's order. Bad input in the world's own file follows as one more.
    std::vector<CheckResult> maps;
    std::optional<WorldSummary> summary;  ///< Unset if the world has no start, or a bad one.
    Proof proof = {};
};

/// Plays the world in every order from its start, checks its rules and its maps' own, replays their traces
/// and looks for what deserves a warning. Exact to the pixel. Load it with `LoadOptions::keep_faint`, or
/// nearly invisible pixels go unnoticed.
[[nodiscard]] WorldCheck check_world(const World& world, const CheckOptions& options = {});

/// Every rule and warning.
[[nodiscard]] std::vector<std::string> rule_names();
/// One sentence on what a finding of that rule means. Empty for an unknown name.
[[nodiscard]] std::string_view rule_summary(std::string_view name);

}  // namespace walkbake
