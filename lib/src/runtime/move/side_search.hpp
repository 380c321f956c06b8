#pragma once

#include "resolver.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

namespace walkbake::crowd_state {

/// A* among the spots near an actor, in strides of several spots. As in hybrid A* (Dolgov et al., 2008), a
/// square of a stride's side keeps the one exact spot that reached it, so every path found can be walked.
/// Spots are given as offsets from the start.
class SideSearch {
public:
    static constexpr int radius = 24;  ///< In strides.
    static constexpr int all_nodes = (2 * radius + 1) * (2 * radius + 1);
    static constexpr int straight = 5;  ///< What a step costs,
    static constexpr int diagonal = 7;  ///< and a slanted one.

    /// `quest` has `stride`, `directions` and `budget`, in nodes, and:
    /// `focus(at)`, called before the steps from a node; `cost(at, step)`, 0 if that step cannot be taken;
    /// `is_goal(at)`; and `estimate(at)`. On success `path` holds every spot after the start, the last first.
    template <class Quest>
    [[nodiscard]] bool find(Quest& quest, std::vector<Point>& path) {
        stride_ = quest.stride;
        ++search_;
        open_.clear();
        reach({}, {}, 0, 0, 0);
        for (int left = quest.budget; left > 0 && !open_.empty();) {
            std::pop_heap(open_.begin(), open_.end(), std::greater<>());
            const auto index = static_cast<std::uint16_t>(open_.back());
            open_.pop_back();
            Node& node = nodes_[index];
            if (std::exchange(node.closed, true)) continue;
            --left;
            if (node.is_goal) return trace_back(index, path);
            quest.focus(node.at);
            for (int i = 0; i < quest.directions; ++i)
                stride_from(quest, index, compass[i]);
        }
        return false;
    }

private:
    static constexpr int side = 2 * radius + 1;
    static constexpr std::uint16_t goal_index = all_nodes;
    static constexpr std::array<Point, 8> compass{
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

    struct Node {
        Point at;
        Point step;  ///< That led here from its parent.
        std::uint64_t search = 0;
        int cost = 0;
        std::uint16_t parent = 0;
        bool closed = false;
        bool is_goal = false;
    };

    /// Nothing outside the window.
    [[nodiscard]] std::optional<std::uint16_t> index_of(Point at) const {
        const int x = floor_div(at.x + stride_ / 2, stride_) + radius;
        const int y = floor_div(at.y + stride_ / 2, stride_) + radius;
        if (!Rect{0, 0, side, side}.contains({x, y})) return std::nullopt;
        return static_cast<std::uint16_t>(y * side + x);
    }

    [[nodiscard]] bool improves(std::optional<std::uint16_t> index, int cost) const {
        if (!index) return false;
        const Node& node = nodes_[*index];
        return node.search != search_ || (!node.closed && cost < node.cost);
    }

    /// A negative `estimate` marks a goal, which has a node of its own so that no neighbour can hide it.
    void reach(Point at, Point step, std::uint16_t parent, int cost, int estimate) {
        const auto index = estimate < 0 ? goal_index : index_of(at);
        if (!improves(index, cost)) return;
        nodes_[*index] = {at, step, search_, cost, parent, false, estimate < 0};
        open_.push_back(static_cast<std::uint64_t>(cost + std::max(estimate, 0)) << 16 | *index);
        std::push_heap(open_.begin(), open_.end(), std::greater<>());
    }

    template <class Quest>
    void stride_from(Quest& quest, std::uint16_t parent, Point step) {
        Point at = nodes_[parent].at;
        int cost = nodes_[parent].cost;
        const Point end = at + Point{step.x * stride_, step.y * stride_};
        if (!improves(index_of(end), cost + stride_ * straight)) return;
        while (at != end) {
            const int price = quest.cost(at, step);
            if (price == 0) break;
            at = at + step;
            cost += price;
            if (quest.is_goal(at)) return reach(at, step, parent, cost, -1);
        }
        reach(at, step, parent, cost, quest.estimate(at));
    }

    bool trace_back(std::uint16_t index, std::vector<Point>& path) const {
        path.clear();
        for (const Node* node = &nodes_[index]; node->step != Point{}; node = &nodes_[node->parent])
            for (Point at = node->at; at != nodes_[node->parent].at; at = at - node->step)
                path.push_back(at);
        return true;
    }

    std::array<Node, all_nodes + 1> nodes_;
    std::vector<std::uint64_t> open_;  ///< A heap of estimates, each with its node in the low bits.
    std::uint64_t search_ = 0;
    int stride_ = 1;
};

}  // namespace walkbake::crowd_state
