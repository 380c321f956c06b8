#pragma once

#include <walkbake/image/image.hpp>

#include <optional>

namespace walkbake {

/// Which pixels of an image are solid. In every mode their alpha must be greater than `tolerance`.
struct SolidRule {
    enum class Mode : std::uint8_t {
        alpha,
        dark,    ///< Luma below `threshold`.
        light,   ///< Luma at least `threshold`.
        colour,  ///< Exactly `colour`.
    };

    Mode mode = Mode::alpha;
    int tolerance = 0;                    ///< 0 to 255.
    int threshold = 128;                  ///< 0 to 256.
    Rgba colour = {};                     ///< Its alpha is not used.
    std::optional<Rgba> background = {};  ///< A colour that counts as transparent, whatever its alpha.

    [[nodiscard]] static constexpr int luma(Rgba p) {
        return (299 * p.r + 587 * p.g + 114 * p.b + 500) / 1000;
    }

    [[nodiscard]] constexpr bool is_background(Rgba p) const {
        return background && p.with_alpha(0) == background->with_alpha(0);
    }

    [[nodiscard]] constexpr bool is_solid(Rgba p) const {
        if (p.a <= tolerance || is_background(p)) return false;
        switch (mode) {
        case Mode::dark: return luma(p) < threshold;
        case Mode::light: return luma(p) >= threshold;
        case Mode::colour: return p.r == colour.r && p.g == colour.g && p.b == colour.b;
        default: return true;
        }
    }
};

/// A solid pixel whose alpha is at most this is faint: more likely a shadow or a glow than a wall.
inline constexpr int faint_alpha = 96;

}  // namespace walkbake
