#pragma once

#include <walkbake/image/solid_rule.hpp>

#include <optional>

namespace walkbake {

/// What a user said about which pixels are solid. What they left unsaid is unset.
struct SolidChoice {
    std::optional<SolidRule::Mode> mode;
    Rgba colour;  ///< Goes with `Mode::colour`.
    std::optional<int> tolerance;
    std::optional<int> threshold;
    std::optional<Rgba> background = {};  ///< A colour that counts as transparent.

    /// This choice, with what it leaves unsaid taken from `fallback`.
    [[nodiscard]] SolidChoice over(const SolidChoice& fallback) const;
    /// With the defaults filled in.
    [[nodiscard]] SolidRule rule() const;
};

}  // namespace walkbake
