#pragma once

#include <walkbake/replay/trace.hpp>

/// What the two readers of traces share.
namespace walkbake {

/// A set of arrow keys.
struct Keys {
    unsigned bits = 0;

    /// Opposite keys cancel.
    [[nodiscard]] Point direction() const;
};

/// Names such as `down+right` in any letter case, or `none`. `place` is called only for an error.
[[nodiscard]] Keys parse_keys(std::string_view text, const std::function<Place()>& place);

/// A whole vector with the direction of (dx,dy). One that is whole already stays as a game would pass it.
[[nodiscard]] Point direction_of(double dx, double dy);

/// Pixels a frame. `place` is called only for an error.
[[nodiscard]] Displacement displacement_of(double dx, double dy, const std::function<Place()>& place);

/// The steps of a CSV input log, for an actor with those `defaults`.
[[nodiscard]] std::vector<Step> parse_input_log(const Text& text, const ActorDefaults& defaults);

}  // namespace walkbake
