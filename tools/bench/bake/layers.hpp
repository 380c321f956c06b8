#pragma once

#include <string>

namespace walkbake::bench {

enum class Style {
    flat,      ///< A few plain colours with smoothed edges, as a vector editor exports them.
    textured,  ///< Shaded and grainy, with soft shadows, as a painter's layer is.
};

/// The path of an RGBA layer of trees, rocks, ponds and walls, saved by libpng at its default settings.
/// A large one takes a minute to compress, so it is kept in the build folder.
[[nodiscard]] std::string layer_file(Style style, int side);

}  // namespace walkbake::bench
