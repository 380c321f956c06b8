#pragma once

#include <walkbake/image/image.hpp>

#include <string_view>

namespace walkbake::draw {

/// The height of a capital in pixels. At these two, that of a small letter is whole as well, so both are
/// sharp.
enum class TextSize : std::uint8_t { small = 8, large = 12 };

/// One line of UTF-8 on a clear ground. Its height depends on `size` alone. What is wider than `max_width`
/// is cut, and ends in dots. A character that the font lacks shows as a box.
[[nodiscard]] Image render_text(std::string_view text, Rgba colour, TextSize size, int max_width);
/// The width of that, for much less work.
[[nodiscard]] int text_width(std::string_view text, TextSize size, int max_width);

}  // namespace walkbake::draw
