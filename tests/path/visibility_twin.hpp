// The plain twin of the search at any angle.
#pragma once

#include <walkbake/path/line.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace walkbake::test {

/// Joins every two free pixels that have a blocked diagonal neighbour between two free ones, if the body can
/// walk from one to the other.
class VisibilityGraph {
public:
    explicit VisibilityGraph(const FreeSpace& space) : space_(space) {
        for (int y = 0; y < space.size().h; ++y)
            for (int x = 0; x < space.size().w; ++x)
                if (is_corner({x, y})) corners_.push_back({x, y});
        neighbours_.resize(corners_.size());
        for (std::size_t a = 0; a < corners_.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (!line_is_free(space, corners_[a], corners_[b])) continue;
                neighbours_[a].push_back(b);
                neighbours_[b].push_back(a);
            }
        }
    }

    /// To the nearest of `goals`; at least 1e300 if there is no way.
    [[nodiscard]] double shortest(Point from, std::span<const Point> goals) const {
        const auto to_goals = [&](Point at) {
            double least = unjoined;
            for (const Point goal : goals)
                least = std::min(least, leg(at, goal));
            return least;
        };
        std::vector<double> distance;
        for (const Point corner : corners_)
            distance.push_back(leg(from, corner));
        std::vector<double> waiting = distance;
        double best = to_goals(from);
        for (std::size_t round = 0; round < corners_.size(); ++round) {
            const std::size_t at = std::min_element(waiting.begin(), waiting.end()) - waiting.begin();
            if (waiting[at] >= best) break;
            waiting[at] = unjoined;
            best = std::min(best, distance[at] + to_goals(corners_[at]));
            for (const std::size_t next : neighbours_[at]) {
                const double further = distance[at] + length_along(std::array{corners_[at], corners_[next]});
                if (further < distance[next]) waiting[next] = distance[next] = further;
            }
        }
        return best;
    }

private:
    static constexpr double unjoined = 1e300;

    [[nodiscard]] bool is_corner(Point at) const {
        if (!space_.allows(at)) return false;
        for (const int x : {at.x - 1, at.x + 1})
            for (const int y : {at.y - 1, at.y + 1})
                if (!space_.allows({x, y}) && space_.allows({x, at.y}) && space_.allows({at.x, y}))
                    return true;
        return false;
    }

    [[nodiscard]] double leg(Point from, Point to) const {
        return line_is_free(space_, from, to) ? length_along(std::array{from, to}) : unjoined;
    }

    const FreeSpace& space_;
    std::vector<Point> corners_;
    std::vector<std::vector<std::size_t>> neighbours_;
};

}  // namespace walkbake::test
