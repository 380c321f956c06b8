#include "boost_astar.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace walkbake::bench {
namespace boost_peer {

using Cost = std::int64_t;
using Vertex = std::uint32_t;

constexpr Cost straight = 1'000'000'000;
constexpr Cost diagonal = 1'414'213'562;

struct Step {
    Cost cost;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step,
                                                 boost::no_property, Vertex, Vertex>;

struct Arrived {};

struct StopAtGoal : boost::default_astar_visitor {
    Vertex goal = 0;

    void examine_vertex(Vertex vertex, const Graph&) const {
        if (vertex == goal) throw Arrived{};
    }
};

}  // namespace boost_peer

using boost_peer::Arrived;
using boost_peer::Cost;
using boost_peer::diagonal;
using boost_peer::Graph;
using boost_peer::Step;
using boost_peer::StopAtGoal;
using boost_peer::straight;
using boost_peer::Vertex;

struct BoostAstar::State {
    int columns = 0;
    std::vector<Vertex> vertex_at;
    std::vector<Cell> cell_of;
    Graph graph;
    std::vector<Vertex> parents;
    std::vector<Cost> distances;
    std::vector<Cost> ranks;
    std::vector<boost::default_color_type> colours;

    Vertex& vertex(Cell cell) { return vertex_at[cell.y * columns + cell.x]; }
};

BoostAstar::BoostAstar(const Grid& grid) : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.columns = grid.columns();
    state.vertex_at.resize(grid.walkable.size().area());
    for (int y = 0; y < grid.rows(); ++y) {
        for (int x = 0; x < grid.columns(); ++x) {
            state.vertex({x, y}) = static_cast<Vertex>(state.cell_of.size());
            if (grid.allows({x, y})) state.cell_of.push_back({x, y});
        }
    }
    std::vector<std::pair<Vertex, Vertex>> edges;
    std::vector<Step> steps;
    for (const Cell from : state.cell_of) {
        for (int i = 0; i < 9; ++i) {
            const Cell to{from.x + i % 3 - 1, from.y + i / 3 - 1};
            if (to == from || !grid.allows(to) || !grid.allows({from.x, to.y}) ||
                !grid.allows({to.x, from.y}))
                continue;
            edges.emplace_back(state.vertex(from), state.vertex(to));
            steps.push_back({to.x != from.x && to.y != from.y ? diagonal : straight});
        }
    }
    const auto count = static_cast<Vertex>(state.cell_of.size());
    state.graph = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), steps.begin(), count);
    state.parents.resize(count);
    state.distances.resize(count);
    state.ranks.resize(count);
    state.colours.resize(count);
}

BoostAstar::~BoostAstar() = default;

double BoostAstar::find(Cell from, Cell to, std::vector<Cell>& cells) {
    State& state = *state_;
    const Vertex goal = state.vertex(to);
    const auto estimate = [&](Vertex vertex) {
        const int dx = std::abs(state.cell_of[vertex].x - to.x);
        const int dy = std::abs(state.cell_of[vertex].y - to.y);
        return straight * std::max(dx, dy) + (diagonal - straight) * std::min(dx, dy);
    };
    try {
        boost::astar_search(state.graph, state.vertex(from), estimate, StopAtGoal{{}, goal},
                            state.parents.data(), state.ranks.data(), state.distances.data(),
                            get(&Step::cost, state.graph), get(boost::vertex_index, state.graph),
                            state.colours.data(), std::less<>(), std::plus<>(), Cost{INT64_MAX}, Cost{0});
    } catch (const Arrived&) {
        // A visitor's exception is how Boost.Graph ends a search early.
    }
    cells.assign(1, to);
    for (Vertex vertex = goal; state.parents[vertex] != vertex; vertex = state.parents[vertex])
        cells.push_back(state.cell_of[state.parents[vertex]]);
    std::reverse(cells.begin(), cells.end());
    return static_cast<double>(state.distances[goal]) / straight;
}

}  // namespace walkbake::bench
