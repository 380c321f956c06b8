#pragma once

#include "baked_file.hpp"

#include <walkbake/level/level.hpp>
#include <walkbake/scene/scene.hpp>

namespace walkbake {

/// The flags that importing takes, with `--cell`.
[[nodiscard]] ImportOptions import_options_of(const LoadOptions& options);

/// Makes `scene` say all that there is to say: what its `.wbk` holds, if it is one, and over that the flags.
/// Tells the session which flags this map obeys, and which change nothing.
void apply_options(Session& session, Scene& scene, const BakedFile* baked, const LoadOptions& options);

}  // namespace walkbake
