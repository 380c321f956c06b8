#pragma once

#include <walkbake/core/geometry.hpp>

#include <span>
#include <vector>

namespace walkbake {

/// Not premultiplied.
struct Rgba {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    [[nodiscard]] constexpr Rgba with_alpha(std::uint8_t alpha) const { return {r, g, b, alpha}; }
    friend constexpr bool operator==(Rgba, Rgba) = default;
};

struct Image {
    Size size;
    std::vector<Rgba> pixels;  ///< Row by row.

    [[nodiscard]] static Image filled(Size size, Rgba colour = {}) {
        return {size, std::vector<Rgba>(static_cast<std::size_t>(size.area()), colour)};
    }
    [[nodiscard]] std::span<const Rgba> row(int y) const {
        return std::span(pixels).subspan(static_cast<std::size_t>(y) * size.w, size.w);
    }
    [[nodiscard]] std::span<Rgba> edit_row(int y) {
        return std::span(pixels).subspan(static_cast<std::size_t>(y) * size.w, size.w);
    }
};

/// `top` laid over `below`.
[[nodiscard]] Rgba over(Rgba top, Rgba below);

}  // namespace walkbake
