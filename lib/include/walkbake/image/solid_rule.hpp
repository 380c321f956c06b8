#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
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

/// Which pixels of an image are solid. In every mode their alpha must be greater than `tolerance`.
struct SolidRule {
    enum class Mode : std::uint8_t {
        alpha,
        dark,    ///< Luma below `threshold`.
        light,   ///< Luma at least `threshold`.
        colour,  ///< `colour`, or one of `other_colours`.
    };

    Mode mode = Mode::alpha;
    int tolerance = 0;                    ///< 0 to 255.
    int threshold = 128;                  ///< 0 to 256.
    Rgba colour = {};                     ///< Its alpha is not used.
    std::optional<Rgba> background = {};  ///< A colour that counts as transparent, whatever its alpha.
    std::vector<Rgba> other_colours = {};
    int colour_tolerance = 0;  ///< 0 to 255: the `distance` at which a pixel still has a colour.

    /// The most by which red, green or blue differs.
    [[nodiscard]] static constexpr int distance(Rgba p, Rgba q) {
        return std::max({p.r - q.r, q.r - p.r, p.g - q.g, q.g - p.g, p.b - q.b, q.b - p.b});
    }

    /// To the nearest of its colours.
    [[nodiscard]] int distance(Rgba p) const {
        int least = distance(p, colour);
        for (const Rgba other : other_colours)
            least = std::min(least, distance(p, other));
        return least;
    }

    [[nodiscard]] static constexpr int luma(Rgba p) {
        return (299 * p.r + 587 * p.g + 114 * p.b + 500) / 1000;
    }

    [[nodiscard]] bool is_background(Rgba p) const {
        return background && p.with_alpha(0) == background->with_alpha(0);
    }

    [[nodiscard]] bool is_solid(Rgba p) const {
        if (p.a <= tolerance || is_background(p)) return false;
        switch (mode) {
        case Mode::dark: return luma(p) < threshold;
        case Mode::light: return luma(p) >= threshold;
        case Mode::colour: return distance(p) <= colour_tolerance;
        default: return true;
        }
    }
};

/// What a user said about which pixels are solid. What they left unsaid is unset.
struct SolidChoice {
    std::optional<SolidRule::Mode> mode;
    Rgba colour;  ///< Goes with `Mode::colour`.
    std::optional<int> tolerance;
    std::optional<int> threshold;
    std::optional<Rgba> background = {};   ///< A colour that counts as transparent.
    std::vector<Rgba> other_colours = {};  ///< Go with `Mode::colour`.
    std::optional<int> colour_tolerance = {};

    /// This choice, with what it leaves unsaid taken from `fallback`.
    [[nodiscard]] SolidChoice over(const SolidChoice& fallback) const;
    /// With the defaults filled in.
    [[nodiscard]] SolidRule rule() const;
};

/// A solid pixel whose alpha is at most this is faint: more likely a shadow or a glow than a wall.
inline constexpr int faint_alpha = 96;

}  // namespace walkbake
