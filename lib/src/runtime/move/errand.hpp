#pragma once

#include <walkbake/move/crowd.hpp>

#include <array>
#include <vector>

/// What a crowd keeps about an actor that has a goal. A spot is a pixel, or a cell under tile movement.
namespace walkbake::crowd_state {

/// Who has the right of way. A higher ticket goes first.
struct Rank {
    std::int64_t ticket = 0;
    int hops = 0;  ///< How many actors it was handed through, from the one that drew it.

    [[nodiscard]] bool beats(Rank other) const {
        return ticket != other.ticket ? ticket > other.ticket : hops < other.hops;
    }
};

/// The ground that an actor is about to cover, as boxes of half its length each.
struct Lane {
    static constexpr int spans = 3;  ///< How many of the actor's lengths it is, before a door.
    static constexpr int most_boxes = 2 * spans;
    static constexpr int short_boxes = 2;  ///< In the open, and for those who follow.

    Rect bounds;
    int count = 0;
    std::array<Rect, most_boxes> boxes;
};

/// What others see of it.
struct Signals {
    Progress progress = Progress::idle;
    bool settled = false;      ///< It has arrived once, and since then has only made room and come back.
    bool yields = false;       ///< It is getting out of another's lane.
    bool insists = false;      ///< It has no way round one who has arrived.
    bool solo = false;         ///< It has drawn a new ticket to end a deadlock, and shares that with nobody.
    Point heading;             ///< From its spot to one a few lengths along its route.
    Rank group;                ///< The best ticket among those who go its way.
    Rank rank;                 ///< That, or while it yields the rank of whom it yields to.
    std::int64_t heard = 0;    ///< The last frame in which it, or one that it waits for, made progress.
    std::int64_t stirred = 0;  ///< The same, or in which one of those drew a new ticket.
    Lane lane;
};

struct Errand {
    Signals signals;
    const Router* router = nullptr;
    Point goal;
    GoalOptions options;
    std::int64_t ticket = 0;

    std::vector<Point> way;     ///< Every spot to the goal, the next one last.
    std::vector<Point> escape;  ///< Likewise, to a spot outside others' lanes.
    std::size_t strayed = 0;    ///< How many spots of `way` only lead back to where it left its route.
    std::size_t closest = 0;    ///< The shortest that `way` has been.
    int pressing = 0;           ///< Steps for which it still insists, or goes solo.

    Point last_step;
    std::int64_t stepped = 0;   ///< The frame of that step.
    std::int64_t retry_at = 0;  ///< The frame before which it does not search again.
    int failures = 0;           ///< Searches in a row that found nothing.
    bool trapped = false;       ///< Its last search for an escape was one of them.
};

}  // namespace walkbake::crowd_state
