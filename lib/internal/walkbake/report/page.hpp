#pragma once

#include <walkbake/check/check.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

struct PageOptions {
    bool with_runtime = true;  ///< Without it the page is smaller, but has no live play and no routes.
    /// The maps and flags with which `walkbake replay` loads the same world, for the command that the page
    /// shows with a recording.
    std::vector<std::string> arguments = {};
    /// With one, an open page loads itself again once a later run has put another beside it.
    std::optional<std::string> stamp = {};
};

/// Whether this build holds the runtime as WebAssembly. If not, every page goes without.
[[nodiscard]] bool has_page_runtime();

/// Writes one HTML file, which makes no request, to look at `world` in and to walk it. Equal worlds give
/// equal bytes. `results` begin with one for each map, and `visited` is sorted. Maps that are too large for
/// one file go into a folder beside it, whose path this then returns.
std::optional<std::string> write_page(const std::string& path, const World& world,
                                      std::span<const CheckResult> results,
                                      const std::vector<std::string>& visited, const PageOptions& options);

/// Writes a page with these `errors` and no verdict, in place of one that could not be made. If `is_watched`,
/// an open page turns into it, and it loads itself again until the real one is back.
void write_failure_page(Session& session, const std::string& path, std::span<const Error> errors,
                        bool is_watched);

/// `PageOptions::arguments` for one of the maps that were loaded with `flags`.
[[nodiscard]] std::vector<std::string> replay_arguments(const MapSource& source,
                                                        const std::vector<std::string>& flags);

}  // namespace walkbake
