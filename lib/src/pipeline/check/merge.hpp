#pragma once

#include "flaw.hpp"

#include <walkbake/check/check.hpp>

#include <map>

/// From what the rules found to what a report lists.
namespace walkbake::check {

/// What `options` force on the rule called `name`, if anything.
[[nodiscard]] std::optional<Severity> forced_severity(const CheckOptions& options, std::string_view name);

/// Moves `flaws` into the results of their maps. Each mistake is told once, the baseline takes those that
/// it holds, what has one cause becomes one finding, and a rule in `limits` lists at most that many for a
/// map. No step lowers the severity of a failure.
void merge_into(Flaws flaws, const CheckOptions& options, const std::map<std::string, int>& limits,
                std::span<CheckResult> results);

}  // namespace walkbake::check
