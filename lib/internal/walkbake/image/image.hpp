#pragma once

#include <walkbake/core/geometry.hpp>
#include <walkbake/image/solid_rule.hpp>

#include <span>
#include <vector>

namespace walkbake {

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
