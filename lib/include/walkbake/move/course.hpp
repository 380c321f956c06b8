#pragma once

#include <walkbake/move/mover.hpp>

#include <climits>
#include <unordered_set>
#include <vector>

namespace walkbake {

/// Points to head for, one after another, and how far a body has come. A route's waypoints make one, and so
/// does the one point under a mouse: make a new course whenever that point changes, or in every frame. The
/// body then keeps to its line, which its `Mover` remembers.
///
/// The body walks each leg through the pixels of `line_point`, and slides where something is in the way.
/// It rests rather than revisit a pixel of that leg, so every course ends.
class Course {
public:
    /// One that has arrived.
    Course() = default;
    /// Either coordinate is within `limits::coordinate`. A point need not be free, nor inside the map.
    explicit Course(Point target) : waypoints_{target} {}
    explicit Course(std::vector<Point> waypoints) : waypoints_(std::move(waypoints)) {}

    [[nodiscard]] std::span<const Point> waypoints() const { return waypoints_; }
    /// Those that the body has yet to reach.
    [[nodiscard]] std::span<const Point> ahead() const { return waypoints().subspan(leg_.index); }
    /// The body has reached the last point.
    [[nodiscard]] bool arrived() const { return leg_.index == waypoints_.size(); }
    /// It has arrived, or has come to rest short of that.
    [[nodiscard]] bool finished() const { return arrived() || resting_; }

private:
    friend class CoursePilot;
    friend class TileCoursePilot;

    struct Leg {
        std::size_t index = 0;  ///< Of the waypoint that it leads to.
        Point origin;           ///< Where the line to that waypoint starts.
        int step = 0;           ///< Along that line.
    };

    std::vector<Point> waypoints_;
    Leg leg_;
    bool begun_ = false;
    bool resting_ = false;
    int closest_ = INT_MAX;     ///< The least distance to the waypoint so far, along the axes.
    std::vector<Point> trail_;  ///< Pixels of this leg that are not yet in `visited_`.
    std::unordered_set<std::uint64_t> visited_;
};

/// One frame along `course`. On a finished course the body stands.
Motion follow(Mover& mover, const FreeSpace& space, Course& course);

}  // namespace walkbake
