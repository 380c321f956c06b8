#pragma once

#include <walkbake/core/bitmap.hpp>

#include <string_view>

namespace walkbake::image {

/// One line of UTF-8 in a small pixel font. What is wider than `max_width` is cut, and ends in dots.
/// A character outside printable ASCII shows as a box.
[[nodiscard]] Bitmap render_text(std::string_view text, int max_width);

}  // namespace walkbake::image
