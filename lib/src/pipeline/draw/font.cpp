#include "font.hpp"

#include <walkbake/io/strings.hpp>

// Compiled here, without fused multiply-add, since a packaged library may round otherwise on each processor.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>

namespace walkbake::draw {

extern const unsigned long long font_file[];  ///< Written by cmake/font.cmake.

namespace {

constexpr int overhang = 1;  ///< Of a glyph such as `j` or `f`, at either end of a line.

/// The font at one size. Every glyph starts on a whole pixel, which keeps its first stem sharp.
class Typeface {
public:
    explicit Typeface(TextSize size) : capital_(static_cast<int>(size)) {
        stbtt_InitFont(&font_, reinterpret_cast<const unsigned char*>(font_file), 0);
        int top = 1;
        stbtt_GetCodepointBox(&font_, 'H', nullptr, nullptr, nullptr, &top);
        scale_ = static_cast<float>(capital_) / static_cast<float>(top);
    }

    /// With room for two accents above a capital, and for descenders.
    [[nodiscard]] int baseline() const { return capital_ * 17 / 12; }
    [[nodiscard]] int height() const { return baseline() + ceil_div(capital_, 3); }

    [[nodiscard]] int advance(char32_t code) const {
        int units = 0;
        stbtt_GetCodepointHMetrics(&font_, static_cast<int>(code), &units, nullptr);
        return static_cast<int>(std::lround(static_cast<float>(units) * scale_));
    }

    /// The characters of `text` that fit, and their width.
    [[nodiscard]] std::pair<std::u32string, int> fitted(std::string_view text, int max_width) const {
        std::u32string codes = utf8::utf8to32(valid_utf8(text));
        std::int64_t width = std::int64_t{2} * overhang;
        for (const char32_t code : codes)
            width += advance(code);
        if (width > max_width && !codes.empty()) {
            for (width += advance(U'…'); width > max_width && !codes.empty(); codes.pop_back())
                width -= advance(codes.back());
            codes += U'…';
        }
        return {codes, static_cast<int>(width)};
    }

    /// Raises the alpha of `line` to how much of each pixel the glyph covers.
    void stamp(char32_t code, int pen, Image& line) const {
        int bearing = 0;
        stbtt_GetCodepointHMetrics(&font_, static_cast<int>(code), nullptr, &bearing);
        const float left = static_cast<float>(bearing) * scale_;
        Rect box;
        unsigned char* const cover =
            stbtt_GetCodepointBitmapSubpixel(&font_, scale_, scale_, std::round(left) - left, 0,
                                             static_cast<int>(code), &box.w, &box.h, &box.x, &box.y);
        box = box.moved({pen, baseline()});
        const Rect shown = intersection(box, Rect::at({}, line.size));
        for (int y = shown.y; cover != nullptr && y < shown.bottom(); ++y) {
            for (int x = shown.x; x < shown.right(); ++x) {
                std::uint8_t& alpha = line.edit_row(y)[x].a;
                alpha = std::max(alpha, sharpened(cover[(y - box.y) * box.w + x - box.x]));
            }
        }
        stbtt_FreeBitmap(cover, nullptr);
    }

private:
    /// Without hinting, thin strokes are grey. More contrast makes them solid, and drops their faint fringe.
    static std::uint8_t sharpened(int cover) {
        return static_cast<std::uint8_t>(std::clamp((cover - 24) * 3 / 2, 0, 255));
    }

    stbtt_fontinfo font_ = {};
    int capital_;
    float scale_ = 1;
};

}  // namespace

int text_width(std::string_view text, TextSize size, int max_width) {
    return Typeface(size).fitted(text, max_width).second;
}

Image render_text(std::string_view text, Rgba colour, TextSize size, int max_width) {
    const Typeface face(size);
    const auto [codes, width] = face.fitted(text, max_width);
    Image line = Image::filled({width, face.height()}, colour.with_alpha(0));
    int pen = overhang;
    for (const char32_t code : codes) {
        face.stamp(code, pen, line);
        pen += face.advance(code);
    }
    return line;
}

}  // namespace walkbake::draw
