#pragma once

#include <walkbake/import/world_source.hpp>

namespace walkbake {

/// The `level` and `world` that pick `source` from among the maps of its file. Neither, if it is all of them.
[[nodiscard]] EditorChoice choice_of(const MapSource& source);

}  // namespace walkbake
