#pragma once

#include <walkbake/check/check.hpp>
#include <walkbake/draw/world.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake::report {

/// `results` begin with one for each of the world's maps. `visited` is sorted.
[[nodiscard]] WorldChart chart_of(const World& world, std::span<const CheckResult> results,
                                  const std::vector<std::string>& visited);

/// Throws unless `path` ends in `.png` or `.dot`.
void require_chart_format(const std::string& path);

/// As a PNG, or for Graphviz if `path` ends in `.dot`.
void write_chart(Session& session, const std::string& path, const WorldChart& chart);

}  // namespace walkbake::report
