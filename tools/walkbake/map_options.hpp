#pragma once

#include "command.hpp"

#include <walkbake/world/world.hpp>

namespace walkbake::cli {

/// `MAP...`
void declare_maps(Options& options, std::vector<std::string>& maps);
/// `--solid`, `--tolerance` and `--threshold`.
void declare_solid_options(Options& options, SolidChoice& solid);
/// For a command that reads only images, so that no file can say which pixels are solid. Throws if
/// `--threshold` would change nothing.
[[nodiscard]] SolidRule rule_of_flags(const SolidChoice& solid);
/// The options of `declare_solid_options`, and everything else that decides the mask: layers, an editor's
/// choices, gates and `--config`.
void declare_mask_options(Options& options, LoadOptions& load);
/// `--body`, `--cell`, `--cell-rule` and `--align`.
void declare_grid_options(Options& options, LoadOptions& load);
void declare_collision_mask(Options& options, EditorChoice& editor);
/// `--each`, for a command that takes many maps.
void declare_each(Options& options, LoadOptions& load);

/// Loads each of `sources`, which must be whole, and calls `job` with its index, in parallel. Warns of what
/// matched in no map.
void for_each_world(Session& session, std::span<const WorldSource> sources, const LoadOptions& load,
                    const std::function<void(std::size_t, const World&)>& job);

/// One map of a run, while its job lasts.
struct LoadedMap {
    const World& world;
    std::size_t index;
    const Level& level;
};

/// Has `job` work on each map that `maps` mean, in parallel, and reports a line for each, in order: among
/// several the name and file, then the fields that `job` writes. `outputs` are the patterns of the files
/// that it writes. Warns of links that lead nowhere, and of blank layers.
void report_each_map(Run& run, const std::vector<std::string>& maps, const LoadOptions& load,
                     const std::vector<std::string>& outputs,
                     const std::function<void(const LoadedMap&, JsonWriter&)>& job);

/// Notes the end of a stage of that job for `--timings`, which has stages only for a single map.
void lap(Run& run, const Level& level, const char* stage);

/// `--picture FILE.png`
void declare_picture(Options& options, std::string help, std::optional<std::string>& path);

}  // namespace walkbake::cli
