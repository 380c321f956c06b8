#pragma once

#include <walkbake/check/finding.hpp>
#include <walkbake/level/level.hpp>

namespace walkbake {

struct PageOptions {
    bool with_runtime = true;  ///< Without it the page is smaller, but has no live play and no routes.
    /// The maps and flags with which `walkbake replay` loads the same level, for the command that the page
    /// shows with a recording. Without any, it names the level's file.
    std::vector<std::string> arguments = {};
    Rules rules = {};  ///< Those that were checked besides the level's own.
};

/// Whether this build holds the runtime as WebAssembly. If not, every page goes without.
[[nodiscard]] bool has_page_runtime();

/// One HTML file, which makes no request, to look at `level` in and to walk it. Equal levels give equal
/// bytes. Load a tile map with `ImportOptions::with_art`, or it shows its mask alone.
void write_page(Output& out, const Level& level, std::span<const Finding> findings,
                const PageOptions& options = {});

}  // namespace walkbake
