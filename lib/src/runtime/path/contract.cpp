#include "bucket_queue.hpp"
#include "hierarchy.hpp"

#include <cmath>

namespace walkbake::path {
namespace {

using Node = std::uint32_t;

/// A node with more edges than this stays in the core.
constexpr std::size_t max_degree = 200;
/// A larger table barely speeds a query, and all of it is checked when a baked map is opened.
constexpr std::uint32_t max_table_side = 384;

struct Arc {
    Node to;
    std::uint32_t length;
    Node via;
};

class Contractor {
public:
    /// False if the graph alone passes `max_bytes`.
    bool connect(const Subgoals& subgoals, std::uint64_t max_bytes) {
        cells_ = subgoals.list();
        arcs_.resize(cells_.size());
        std::vector<Cell> found;
        for (Node node = 0; node < nodes(); ++node) {
            subgoals.neighbours(cells_[node], found);
            for (const Cell cell : found) {
                if (pack(cell) < pack(cells_[node])) continue;
                const auto length = static_cast<std::uint32_t>(octile_units(cells_[node], cell));
                link(node, {subgoals.number_of(cell), length, Hierarchy::none});
            }
            if (hierarchy_bytes(nodes(), arc_count_) > max_bytes) return false;
        }
        return true;
    }

    void connect(std::vector<Cell> cells, std::span<const Hierarchy::Leg> legs) {
        cells_ = std::move(cells);
        arcs_.resize(cells_.size());
        for (const auto& [from, edge] : legs)
            link(from, {edge.to, edge.length, Hierarchy::none});
    }

    [[nodiscard]] Node nodes() const { return static_cast<Node>(cells_.size()); }

    /// Contracts the least important node again and again. Importance is refreshed only when a node comes up.
    void contract(std::uint32_t core_size, std::int64_t max_work, std::uint64_t max_bytes) {
        levels_.assign(nodes(), 0);
        near_.resize(nodes());
        std::vector<std::pair<std::int64_t, Node>> heap;
        for (Node node = 0; node < nodes(); ++node)
            heap.emplace_back(first_guess(node), node);
        std::make_heap(heap.begin(), heap.end(), std::greater<>());
        while (!heap.empty() && nodes() - order_.size() > core_size && work_ < max_work) {
            std::pop_heap(heap.begin(), heap.end(), std::greater<>());
            const Node node = heap.back().second;
            if (!find_shortcuts(node)) {
                heap.pop_back();
            } else if (heap.back().first = importance(node); heap.back().first > heap.front().first) {
                std::push_heap(heap.begin(), heap.end(), std::greater<>());
            } else {
                if (hierarchy_bytes(nodes(), arc_count_ + 2 * shortcuts_.size()) > max_bytes) return;
                heap.pop_back();
                remove(node);
            }
        }
    }

    Hierarchy finish() {
        Hierarchy hierarchy;
        hierarchy.first_core = static_cast<Node>(order_.size());
        std::vector<Node> rank(nodes(), Hierarchy::none);
        for (Node i = 0; i < order_.size(); ++i)
            rank[order_[i]] = i;
        for (Node node = 0; node < nodes(); ++node) {
            if (rank[node] != Hierarchy::none) continue;
            rank[node] = static_cast<Node>(order_.size());
            order_.push_back(node);
        }

        std::vector<std::uint32_t> cells;
        std::vector<std::uint32_t> first_edge{0};
        std::vector<Hierarchy::Edge> edges;
        std::vector<Node> via;
        edges.reserve(arc_count_);
        via.reserve(arc_count_);
        for (const Node node : order_) {
            cells.push_back(pack(cells_[node]));
            for (const Arc& arc : std::exchange(arcs_[node], {})) {
                edges.push_back({rank[arc.to], arc.length});
                via.push_back(arc.via == Hierarchy::none ? arc.via : rank[arc.via]);
            }
            first_edge.push_back(static_cast<std::uint32_t>(edges.size()));
        }
        hierarchy.cells = Array(std::move(cells));
        hierarchy.first_edge = Array(std::move(first_edge));
        hierarchy.edges = Array(std::move(edges));
        hierarchy.via = Array(std::move(via));
        return hierarchy;
    }

private:
    /// More than three arcs can add up to.
    static constexpr Units round_gap = Units{1} << 34;

    void link(Node from, Arc arc) {
        arcs_[from].push_back(arc);
        arcs_[arc.to].push_back({from, arc.length, arc.via});
        arc_count_ += 2;
    }

    std::vector<Arc>::iterator arc_between(Node from, Node to) {
        work_ += std::ssize(arcs_[from]);
        return std::find_if(arcs_[from].begin(), arcs_[from].end(),
                            [to](const Arc& a) { return a.to == to; });
    }

    /// Sets `near_` to the distances from `from` over at most two arcs that avoid `avoided`.
    /// Each round counts from a lower `zero_`, so that older entries read as far away without being cleared.
    void measure_from(Node from, Node avoided) {
        if (zero_ < round_gap) {
            std::fill(near_.begin(), near_.end(), first_zero + round_gap);
            zero_ = first_zero;
        }
        zero_ -= round_gap;
        for (const Arc& first : arcs_[from]) {
            if (first.to == avoided) continue;
            const Units halfway = zero_ + first.length;
            near_[first.to] = std::min(near_[first.to], halfway);
            for (const Arc& second : arcs_[first.to])
                near_[second.to] = std::min(near_[second.to], halfway + second.length);
            work_ += std::ssize(arcs_[first.to]);
        }
        near_[avoided] = zero_ + round_gap;
    }

    bool has_witness(Node to, Units length) {
        if (near_[to] <= zero_ + length) return true;
        work_ += std::ssize(arcs_[to]);
        return std::any_of(arcs_[to].begin(), arcs_[to].end(),
                           [&](const Arc& last) { return near_[last.to] + last.length <= zero_ + length; });
    }

    /// Lists the arcs that must stand in for `node`: one for each pair of its neighbours that no way of up to
    /// three arcs joins as cheaply. False if the node must stay.
    bool find_shortcuts(Node node) {
        const std::vector<Arc>& arcs = arcs_[node];
        shortcuts_.clear();
        work_ += 20;
        if (arcs.size() > max_degree) return false;
        for (std::size_t i = 0; i + 1 < arcs.size(); ++i) {
            measure_from(arcs[i].to, node);
            for (std::size_t j = i + 1; j < arcs.size(); ++j) {
                const Units length = Units{arcs[i].length} + arcs[j].length;
                if (has_witness(arcs[j].to, length)) continue;
                if (length > UINT32_MAX) return false;
                shortcuts_.push_back({arcs[i].to, {arcs[j].to, static_cast<std::uint32_t>(length), node}});
            }
        }
        return true;
    }

    /// Spares the work of measuring a well-connected node before its neighbours have gone.
    [[nodiscard]] std::int64_t first_guess(Node node) const { return 100 * std::ssize(arcs_[node]); }

    [[nodiscard]] std::int64_t importance(Node node) const {
        const std::int64_t removed = std::max<std::int64_t>(1, std::ssize(arcs_[node]));
        return 1 + 250 * std::int64_t{levels_[node]} + 1000 * std::ssize(shortcuts_) / removed;
    }

    /// The node keeps its arcs, which are now its edges to later nodes.
    void remove(Node node) {
        for (const Arc& arc : arcs_[node]) {
            *arc_between(arc.to, node) = arcs_[arc.to].back();
            arcs_[arc.to].pop_back();
            --arc_count_;
            levels_[arc.to] = std::max(levels_[arc.to], levels_[node] + 1);
        }
        for (const auto& [from, arc] : shortcuts_) {
            if (const auto old = arc_between(from, arc.to); old == arcs_[from].end()) {
                link(from, arc);
            } else {
                *old = arc;
                *arc_between(arc.to, from) = {from, arc.length, arc.via};
            }
        }
        order_.push_back(node);
    }

    static constexpr Units first_zero = Units{1} << 62;

    std::vector<Cell> cells_;
    std::vector<std::vector<Arc>> arcs_;
    std::uint64_t arc_count_ = 0;
    std::vector<Node> order_;
    std::vector<std::uint32_t> levels_;
    std::vector<Units> near_;
    Units zero_ = 0;
    std::vector<std::pair<Node, Arc>> shortcuts_;
    std::int64_t work_ = 0;
};

/// Dijkstra's search from each node of the core. Leaves the table out if a distance passes 32 bits.
void tabulate_core(Hierarchy& graph) {
    const std::size_t side = graph.core_size();
    std::vector<std::uint32_t> distance(side * side, UINT32_MAX);
    std::vector<std::uint16_t> first_step(side * side);
    const auto queue = std::make_unique<BucketQueue>();
    std::vector<bool> settled;
    for (Node source = 0; source < side; ++source) {
        const std::span row = std::span(distance).subspan(source * side, side);
        settled.assign(side, false);
        row[source] = 0;
        queue->reset(0);
        queue->push(0, source);
        for (Node node = 0; queue->pop(BucketQueue::no_limit, node);) {
            if (settled[node]) continue;
            settled[node] = true;
            const std::uint32_t first = graph.first_edge[graph.first_core + node];
            for (std::uint32_t i = first; i < graph.first_edge[graph.first_core + node + 1]; ++i) {
                const Node next = graph.edges[i].to - graph.first_core;
                const Units length = graph.edges[i].length;
                if (row[next] + length == row[node])
                    first_step[source * side + node] = static_cast<std::uint16_t>(i - first);
                if (row[node] + length >= UINT32_MAX) return;
                if (row[node] + length >= row[next]) continue;
                row[next] = static_cast<std::uint32_t>(row[node] + length);
                queue->push(row[next] / straight_units, next);
            }
        }
    }
    graph.core_distance = Array(std::move(distance));
    graph.core_edge = Array(std::move(first_step));
}

Hierarchy contracted(Contractor& contractor, std::int64_t max_work, std::uint64_t max_bytes) {
    // The table then takes memory in step with the graph.
    const auto core_size =
        std::min(max_table_side, static_cast<std::uint32_t>(8 * std::sqrt(contractor.nodes())));
    contractor.contract(std::min(core_size, contractor.nodes() / 2), max_work, max_bytes);
    Hierarchy hierarchy = contractor.finish();
    // A core that contraction left somewhat larger still gets a table, if there is room.
    const std::uint64_t side = hierarchy.core_size();
    const bool has_room =
        hierarchy_bytes(hierarchy.nodes(), hierarchy.edges.size()) + 6 * side * side <= max_bytes;
    if (side <= core_size || (side <= 2 * std::uint64_t{core_size} && has_room)) tabulate_core(hierarchy);
    return hierarchy;
}

}  // namespace

std::optional<Hierarchy> contract(const Subgoals& subgoals, std::int64_t max_work, std::uint64_t max_bytes) {
    Contractor contractor;
    if (subgoals.count() >= Hierarchy::none || !contractor.connect(subgoals, max_bytes)) return std::nullopt;
    return contracted(contractor, max_work, max_bytes);
}

Hierarchy contract(std::vector<Cell> cells, std::span<const Hierarchy::Leg> legs, std::int64_t max_work,
                   std::uint64_t max_bytes) {
    Contractor contractor;
    contractor.connect(std::move(cells), legs);
    return contracted(contractor, max_work, max_bytes);
}

}  // namespace walkbake::path
