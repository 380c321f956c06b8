#pragma once

#include <walkbake/move/crowd.hpp>

namespace walkbake {

/// One actor's running contacts with others, so that pushing against one for many frames is a single event.
class Meetings {
public:
    /// Whether `collision` begins a meeting, or is the first of its meeting to have `stopped` the actor.
    [[nodiscard]] bool is_news(const Collision& collision, bool stopped) {
        for (Meeting& meeting : meetings_)
            if (meeting.other == collision.other && meeting.cell == collision.cell)
                return stopped && !std::exchange(meeting.stopped, true);
        meetings_.push_back({collision.other, collision.cell, stopped});
        return true;
    }

    /// Ends each meeting whose `area_of(other, cell)` has left `probe`.
    template <class AreaOf>
    void keep_near(Rect probe, AreaOf area_of) {
        // The budget left over from a frame can carry the next a pixel beyond the probe.
        std::erase_if(meetings_, [&](const Meeting& meeting) {
            return intersection(probe.grown(1), area_of(meeting.other, meeting.cell)).empty();
        });
    }

private:
    struct Meeting {
        std::optional<ActorId> other;
        Cell cell;
        bool stopped = false;
    };

    std::vector<Meeting> meetings_;
};

}  // namespace walkbake
