#include "unpacker.hpp"

#include "hierarchy.hpp"

namespace walkbake::path {
namespace {

constexpr int known_run_bits = 13;
constexpr std::size_t most_known_subgoals = 1 << 18;

/// The node that the edge between two others bypasses, or `Hierarchy::none`.
std::uint32_t bypassed_by(const Hierarchy& graph, std::uint32_t one, std::uint32_t other) {
    for (const Hierarchy::Edge& edge : graph.edges_of(std::min(one, other)))
        if (edge.to == std::max(one, other)) return graph.via[&edge - graph.edges.data()];
    return Hierarchy::none;
}

/// Lists the turns of a path from piece to piece, each with its diagonal steps first. Whether a piece makes a
/// turn cannot be foreseen, so no branch asks.
class TurnList {
public:
    TurnList(Cell start, std::size_t pieces) : turns_(2 * pieces + 1, start), end_(start) {}

    void go_to(Cell cell) {
        const int dx = cell.x - end_.x;
        const int dy = cell.y - end_.y;
        const int run = std::min(std::abs(dx), std::abs(dy));
        const Cell turn{end_.x + run * sign(dx), end_.y + run * sign(dy)};
        add_leg(turn, run != 0 ? heading_of(dx, dy) : 0);
        add_leg(cell, heading_of(cell.x - turn.x, cell.y - turn.y));
        end_ = cell;
    }

    std::vector<Cell> take() {
        turns_.resize(last_ + 1);
        return std::move(turns_);
    }

private:
    /// Differs for each direction, and is 0 for none.
    static int heading_of(int dx, int dy) { return sign(dx) + 3 * sign(dy); }

    void add_leg(Cell end, int heading) {
        last_ += static_cast<std::size_t>((heading != 0) & (heading != heading_));
        heading_ = heading != 0 ? heading : heading_;
        turns_[last_] = end;
    }

    std::vector<Cell> turns_;
    std::size_t last_ = 0;
    Cell end_;
    int heading_ = 0;
};

}  // namespace

Unpacker::Run Unpacker::run_between(const Hierarchy& graph, std::uint32_t from, std::uint32_t to) {
    const std::uint32_t hash = from * 0x9E3779B1U + to * 0x85EBCA6BU;
    Run& known = known_[hash >> (32 - known_run_bits)];
    if (known.revision == graph.revision.number() && known.from == from && known.to == to) return known;

    const std::size_t first = subgoals_.size();
    waiting_.assign(1, to);
    for (std::uint32_t at = from; !waiting_.empty();) {
        // A shortest path holds each node at most once.
        if (subgoals_.size() - first + waiting_.size() > graph.nodes()) return {};
        if (const std::uint32_t via = bypassed_by(graph, at, waiting_.back()); via != Hierarchy::none) {
            waiting_.push_back(via);
            continue;
        }
        at = waiting_.back();
        waiting_.pop_back();
        subgoals_.push_back(graph.cells[at]);
    }
    known = {graph.revision.number(), from, to, static_cast<std::uint32_t>(first),
             static_cast<std::uint32_t>(subgoals_.size() - first)};
    return known;
}

std::size_t Unpacker::list_runs(const Hierarchy& graph, std::span<const std::uint32_t> stops) {
    if (known_.empty() || subgoals_.size() > most_known_subgoals) {
        known_.assign(std::size_t{1} << known_run_bits, {});
        subgoals_.clear();
    }
    runs_.clear();
    std::size_t count = 1;
    for (std::size_t i = 1; i < stops.size(); ++i) {
        runs_.push_back(run_between(graph, stops[i - 1], stops[i]));
        count += runs_.back().count;
        if (runs_.back().count == 0 || count > graph.nodes()) return 0;
    }
    return count;
}

std::vector<Point> Unpacker::passed(const Hierarchy& graph, std::span<const std::uint32_t> stops) {
    std::vector<Point> points(list_runs(graph, stops));
    if (points.empty()) return points;
    auto next = points.begin();
    *next++ = as_point(unpack(graph.cells[stops.front()]));
    for (const Run& run : runs_)
        for (const std::uint32_t subgoal : std::span(subgoals_).subspan(run.first, run.count))
            *next++ = as_point(unpack(subgoal));
    return points;
}

std::vector<Cell> Unpacker::turns(const Hierarchy& graph, Cell from, std::span<const std::uint32_t> stops,
                                  Cell to) {
    const std::size_t count = list_runs(graph, stops);
    if (count == 0) return {};
    TurnList list(from, count + 1);
    list.go_to(unpack(graph.cells[stops.front()]));
    for (const Run& run : runs_)
        for (const std::uint32_t subgoal : std::span(subgoals_).subspan(run.first, run.count))
            list.go_to(unpack(subgoal));
    list.go_to(to);
    return list.take();
}

}  // namespace walkbake::path
