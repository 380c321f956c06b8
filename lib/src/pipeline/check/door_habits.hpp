#pragma once

#include "doors.hpp"

namespace walkbake::check {

/// One habit, and the doors that break it.
struct DoorHabit {
    struct Exception {
        const Door* door;
        const Door* other;  ///< The door that the message must name.
        /// Sound games have such doors too, as pits and mazes. So only `diff` tells of one, when it is new.
        bool may_be_meant = false;
    };

    std::int64_t kept = 0;
    std::int64_t cases = 0;
    std::vector<Exception> exceptions = {};

    void count(bool is_kept) {
        ++cases;
        kept += is_kept ? 1 : 0;
    }
    /// Whether all but one in ten keep it, or in a small game all but one pair.
    [[nodiscard]] bool is_firm() const {
        const std::int64_t broken = cases - kept;
        return 10 * broken <= cases || (broken <= 2 && 3 * broken <= cases);
    }
};

/// Doors that land far from every door that leads back.
[[nodiscard]] DoorHabit landing_near(const Pairing& pairing);
/// Doors that land on the way back, which an engine may take at once.
[[nodiscard]] DoorHabit landing_clear(const Pairing& pairing);
/// Doors that land at one whose own landing is at a third. That is the `other` of the exception.
[[nodiscard]] DoorHabit coming_back(const Pairing& pairing);
/// Doors from whose map nothing leads back, although a door from another map, the `other`, lands at them.
[[nodiscard]] DoorHabit leading_back(const Pairing& pairing);
/// Lanes that come back in another lane, where two doorways of equal width lead into each other lane by lane.
[[nodiscard]] DoorHabit keeping_lanes(const Pairing& pairing);
/// Doors that lie within an earlier one, which always takes the player first.
[[nodiscard]] DoorHabit lying_apart(const Pairing& pairing);

}  // namespace walkbake::check
