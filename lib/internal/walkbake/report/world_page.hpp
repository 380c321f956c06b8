#pragma once

#include <walkbake/check/check.hpp>
#include <walkbake/report/page.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

/// Writes the page of a whole world to `path`. `results` begin with one for each map, and `visited` is
/// sorted. Maps that are too large for one file go into a folder beside it, whose path this then returns.
std::optional<std::string> write_world_page(const std::string& path, const World& world,
                                            std::span<const CheckResult> results,
                                            const std::vector<std::string>& visited,
                                            const PageOptions& options);

/// `PageOptions::arguments` for one of the maps that were loaded with `flags`.
[[nodiscard]] std::vector<std::string> replay_arguments(const MapSource& source,
                                                        const std::vector<std::string>& flags);

}  // namespace walkbake
