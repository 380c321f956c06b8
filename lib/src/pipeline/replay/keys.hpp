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

/// What `name` means, in any letter case: `left`, `ArrowLeft`, `pygame.K_LEFT`, `move_left`, `UP_LEFT`, `a`
/// or `KeyA`. Nothing if it does not steer.
[[nodiscard]] std::optional<Keys> steering_key(std::string_view name);

/// For a name that does not steer: if it is likelier a misspelt direction than another key, the remedy.
[[nodiscard]] std::optional<std::string> misspelt_direction(std::string_view name);

/// Throws at `place` if `names`, which do not steer, hold initials of directions. Where `D` is the only key
/// that steers, it may then stand for down as well as for the right of WASD.
void refuse_initials(std::span<const std::string> names, const Place& place);

/// The names in a list such as `down+right` or `['up', 'left shift']`, less `none`.
[[nodiscard]] std::vector<std::string_view> key_names_in(std::string_view text);

/// A list of keys that all steer. Throws at `place` for any other.
[[nodiscard]] Keys parse_keys(std::string_view text, const std::function<Place()>& place);

/// A whole vector with the direction of (dx,dy). One that is whole already stays as a game would pass it.
[[nodiscard]] Point direction_of(double dx, double dy);

/// Pixels a frame. `place` is called only for an error.
[[nodiscard]] Displacement displacement_of(double dx, double dy, const std::function<Place()>& place);

}  // namespace walkbake
