#pragma once

#include "baked_file.hpp"

#include <walkbake/level/level.hpp>

namespace walkbake {

/// Makes `scene` say all that there is to say: what its `.wbk` holds, if it is one, and over that the flags.
/// Warns of flags that change nothing.
void settle(Session& session, Scene& scene, const BakedFile* baked, const LoadOptions& options);

}  // namespace walkbake
