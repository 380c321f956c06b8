#pragma once

#include <walkbake/level/level.hpp>
#include <walkbake/path/route.hpp>

namespace walkbake {

/// Turns the points that a user writes into pixels for a router. One outside the map is an `Error`.
struct PointReader {
    const Level& level;
    const Router& router;
    PointUnits units = PointUnits::pixels;

    [[nodiscard]] bool contains(Point written) const;
    [[nodiscard]] Point pixel(Point written, const Place& place) const;
    /// `X,Y`, or the name of one of the level's points, whatever the units.
    [[nodiscard]] Point pixel(const std::string& text, const Place& place) const;
};

struct PathQuery {
    Point from;
    std::vector<Point> goals;
};

/// Reads one query a line: `x1 y1 x2 y2`, a JSON object with `from` and `to`, or a Moving AI scenario.
class QueryReader {
public:
    /// `path` is `-` for standard input.
    QueryReader(PointReader points, const std::string& path);
    ~QueryReader();

    /// Up to `most` further queries, and none at the end. It waits on a pipe only while it has none to give.
    /// A bad line is an `Error`, thrown once the queries before it have been given.
    [[nodiscard]] std::vector<PathQuery> next(std::size_t most);
    /// The share of a file that has been read, from 0 to 1. Nothing for a pipe.
    [[nodiscard]] std::optional<double> progress() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace walkbake
