#pragma once

#include <walkbake/import/import.hpp>
#include <walkbake/io/json_reader.hpp>

namespace walkbake {

/// What an importer is given. `import_scene` fills in the scene's name, file and kind, and applies the flags.
struct ImportJob {
    Session& session;
    const MapSource& source;
    const InputFile& file;  ///< The source's first.
    const ImportOptions& options;
};

[[nodiscard]] Scene import_level_file(const ImportJob& job);
[[nodiscard]] Scene import_moving_ai(const ImportJob& job);

/// Puts a `--config` file's settings under those that `scene` has.
void apply_config(const Json& config, Scene& scene);

}  // namespace walkbake
