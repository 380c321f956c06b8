#pragma once

#include "watch.hpp"

#include <walkbake/check/diff.hpp>

/// The steps from what changed in each map to what is lost by it.
namespace walkbake::check {

/// The earlier revision's findings, by map of the later and in its names and pixels, as if nothing had been
/// renamed or moved. Those of maps that are gone are left out.
[[nodiscard]] std::vector<CheckResult> carried_over(const WorldCheck& old, const WorldDiff& diff);
/// The errors among those that the later revision does not have, in the same form.
[[nodiscard]] std::vector<CheckResult> mended_of(std::vector<CheckResult> old, const WorldDiff& diff);
/// Makes notes of the connections that closed or opened to mend one of those.
void excuse_connections(WorldDiff& diff, const World& after, std::span<const CheckResult> mended);

/// Fills in the maps that are `lost` and `gained`, and says why.
void find_lost_maps(WorldDiff& diff, const WorldCheck& old, Checker& after);
/// Makes errors of the points whose going is a loss.
void find_lost_points(WorldDiff& diff, const World& before, std::array<const Watch*, 2> watches,
                      std::span<const CheckResult> mended);

/// The other maps that a finding in `map` speaks of: where its link leads, and where its keys and goals lie.
[[nodiscard]] std::set<std::size_t> maps_named_by(const Finding& finding, std::size_t map,
                                                  const World& world);
/// Moves each finding that shows in one map, but comes of an edit to another, to that edit.
void move_to_edits(WorldDiff& diff, const World& after);

}  // namespace walkbake::check
