#pragma once

#include "walker.hpp"

namespace walkbake::crowd_state {

/// The pilot of one walker's frame.
///
/// Each walker shows the lane that it is about to cover. Of two that go the same way, the one in front goes
/// first, and of any others the one of higher rank. A walker keeps out of the lanes of those who go first,
/// and escapes from one that it is in. While it does, it has their rank, so those in its own way make room in
/// turn, as under priority inheritance (Okumura et al., 2019). Walkers that go one way share their best rank,
/// so a door serves one whole side and then the other. A deadlock ends when one in it draws a rank above all.
class Steering {
public:
    /// Looks round, and makes the frame's plans.
    Steering(CrowdData& crowd, ActorId id);

    template <class Ground>
    Choice choose(Ground& ground, Point at) {
        const Choice choice = next_step(at);
        // On tiles, another may still be leaving the next cell.
        if constexpr (requires { ground.allows(at, choice.step); })
            if (choice.step != Point{} && !ground.allows(at, choice.step)) return {choice.wanted, {}};
        return choice;
    }
    void took(Point from, Choice choice);
    /// Call it after the frame.
    void finish() const { show_signals(walker_); }

private:
    void find_neighbours(int radius);
    void join_group();
    [[nodiscard]] bool goes_first(ActorId id) const;
    void sort_neighbours();
    void look_farther();
    [[nodiscard]] const Hindrance* lane_over(Point spot) const;
    [[nodiscard]] const Hindrance* body_over(Point spot) const;
    void wait_for(ActorId id);
    void yield_to(ActorId id);
    void go_round(const Hindrance* obstacle, Point at);
    [[nodiscard]] int search_budget() const;
    void note_search(bool found);
    void end_deadlock();
    [[nodiscard]] Choice next_step(Point at);

    Walker walker_;
    CrowdData& crowd_;
    Errand& errand_;
    Signals& own_;
    Point spot_;
};

}  // namespace walkbake::crowd_state
