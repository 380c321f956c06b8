// A graph Voronoi diagram, as in Mehlhorn, "A Faster Approximation Algorithm for the Steiner Problem in
// Graphs" (1988). Its nodes are the connected parts of each block, found in one pass over the rows.
#include "block_voronoi.hpp"

#include "../shapes.hpp"

#include <array>
#include <numeric>

namespace walkbake::check {
namespace {

using PieceId = std::uint32_t;
constexpr PieceId no_piece = ~PieceId{0};
constexpr std::array<Point, 4> sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

struct BlockPiece {
    PieceId parent = 0;  ///< For union-find.
    Cell block;
    Point middle;                  ///< Its bit nearest the block's centre.
    PieceId last_left = no_piece;  ///< Saves an edge for each row along a border between blocks.
    std::uint8_t homes = 0;        ///< A bit for each of `sides` on which it adjoins a home.
};

class BlockGraph {
public:
    BlockGraph(const Bitmap& open, const Blocks& blocks)
        : open_(open), blocks_(blocks), at_home_(open.stride()) {
        std::vector<Word> rest(open.stride());
        for (int y = 0; y < open.height(); ++y) {
            const int row = floor_div(y - blocks.corner.y, blocks.size);
            if (y == 0 || y == top_of(row)) mark_homes(row);
            const auto bits = open.row(y);
            for (std::size_t i = 0; i < rest.size(); ++i)
                rest[i] = bits[i] & ~at_home_[i];
            above_.swap(pieces_);
            pieces_.clear();
            next_above_ = 0;
            for_each_run(rest, [&](int begin, int end) { add_run(begin, end, y, row); });
        }
        for (auto& [a, b] : edges) {
            a = root_of(a);
            b = root_of(b);
        }
        std::sort(edges.begin(), edges.end());
        edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    }

    std::vector<BlockPiece> nodes;  ///< Only those that are their own parent count.
    std::vector<std::pair<PieceId, PieceId>> edges;

private:
    struct Piece {
        int begin = 0;
        int end = 0;
        PieceId node = 0;
    };

    [[nodiscard]] int left_of(int column) const { return blocks_.corner.x + column * blocks_.size; }
    [[nodiscard]] int top_of(int row) const { return blocks_.corner.y + row * blocks_.size; }

    void mark_homes(int row) {
        std::fill(at_home_.begin(), at_home_.end(), 0);
        if (row < 0 || row >= blocks_.homes.height()) return;
        for_each_run(blocks_.homes.row(row), [&](int begin, int end) {
            const int left = std::max(left_of(begin), 0);
            const int right = std::min(left_of(end), open_.width());
            if (left < right) fill_run(at_home_, left, right);
        });
    }

    PieceId root_of(PieceId id) {
        while (nodes[id].parent != id)
            id = nodes[id].parent = nodes[nodes[id].parent].parent;
        return id;
    }

    void add_run(int begin, int end, int y, int row) {
        PieceId left = no_piece;
        for (int column = floor_div(begin - blocks_.corner.x, blocks_.size); left_of(column) < end;
             ++column) {
            Piece piece{std::max(begin, left_of(column)), std::min(end, left_of(column + 1))};
            piece.node = node_for(piece, y, {column, row});
            BlockPiece& node = nodes[piece.node];
            if (left != no_piece && left != node.last_left) edges.emplace_back(left, piece.node);
            if (left != no_piece) node.last_left = left;
            // An open bit beside the run would be part of it, were it not in a home.
            if (piece.begin == begin && open_.test(begin - 1, y)) node.homes |= 1;
            if (piece.end == end && open_.test(end, y)) node.homes |= 2;
            if (y == top_of(row) && meets_home(piece, y - 1, {column, row - 1})) node.homes |= 4;
            if (y + 1 == top_of(row + 1) && meets_home(piece, y + 1, {column, row + 1})) node.homes |= 8;
            pieces_.push_back(piece);
            left = piece.node;
        }
    }

    [[nodiscard]] bool meets_home(Piece piece, int y, Cell block) const {
        return y >= 0 && y < open_.height() && blocks_.homes.test(block.x, block.y) &&
               count_run(open_.row(y), piece.begin, piece.end) > 0;
    }

    /// Joins `piece` to those above it: within a block as one node, and across blocks by an edge.
    PieceId node_for(Piece piece, int y, Cell block) {
        const Point centre{left_of(block.x) + blocks_.size / 2, top_of(block.y) + blocks_.size / 2};
        const Point middle{std::clamp(centre.x, piece.begin, piece.end - 1), y};
        const auto offer = [centre](BlockPiece& node, Point bit) {
            if (squared_distance(bit, centre) < squared_distance(node.middle, centre)) node.middle = bit;
        };
        while (next_above_ < above_.size() && above_[next_above_].end <= piece.begin)
            ++next_above_;
        const bool starts_block = y == top_of(block.y);
        const auto fresh = static_cast<PieceId>(nodes.size());
        PieceId id = fresh;
        for (std::size_t i = next_above_; i < above_.size() && above_[i].begin < piece.end; ++i) {
            const PieceId other = root_of(above_[i].node);
            if (starts_block) {
                edges.emplace_back(other, fresh);
            } else if (id == fresh) {
                id = other;
            } else if (other != id) {
                nodes[other].parent = id;
                nodes[id].homes |= nodes[other].homes;
                offer(nodes[id], nodes[other].middle);
            }
        }
        if (id == fresh) nodes.push_back({id, block, middle});
        offer(nodes[id], middle);
        return id;
    }

    const Bitmap& open_;
    const Blocks& blocks_;
    std::vector<Word> at_home_;  ///< The bits of this row that lie in homes.
    std::vector<Piece> pieces_;
    std::vector<Piece> above_;
    std::size_t next_above_ = 0;
};

struct Share {
    Cell home;
    int steps = 0;  ///< From that home; 0 while the node has none.
};

/// Breadth first from the nodes in `queue`, which have their shares.
void hand_on(const BlockGraph& graph, std::vector<PieceId> queue, std::vector<Share>& shares) {
    std::vector<std::size_t> ends(graph.nodes.size() + 1);
    for (const auto& [a, b] : graph.edges) {
        ++ends[a];
        ++ends[b];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<PieceId> neighbours(ends.back());
    for (const auto& [a, b] : graph.edges) {
        neighbours[--ends[a]] = b;
        neighbours[--ends[b]] = a;
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const PieceId id = queue[next];
        for (std::size_t i = ends[id]; i < ends[id + 1]; ++i) {
            if (shares[neighbours[i]].steps != 0) continue;
            shares[neighbours[i]] = {shares[id].home, shares[id].steps + 1};
            queue.push_back(neighbours[i]);
        }
    }
}

}  // namespace

void for_each_bridge(const Bitmap& open, const Blocks& blocks,
                     const std::function<void(const Bridge&)>& visit) {
    const BlockGraph graph(open, blocks);
    std::vector<Share> shares(graph.nodes.size());
    std::vector<PieceId> queue;
    for (PieceId id = 0; id < graph.nodes.size(); ++id) {
        const BlockPiece& node = graph.nodes[id];
        if (node.parent != id || node.homes == 0) continue;
        for (std::size_t side = 0; side < sides.size(); ++side) {
            if ((node.homes >> side & 1) == 0) continue;
            const Cell home{node.block.x + sides[side].x, node.block.y + sides[side].y};
            if (shares[id].steps == 0) {
                shares[id] = {home, 1};
            } else {
                visit({shares[id].home, home, node.middle, 2});
            }
        }
        queue.push_back(id);
    }
    hand_on(graph, std::move(queue), shares);
    for (const auto& [a, b] : graph.edges)
        if (shares[a].home != shares[b].home)
            visit({shares[a].home, shares[b].home,
                   graph.nodes[shares[a].steps >= shares[b].steps ? a : b].middle,
                   shares[a].steps + shares[b].steps + 1});
}

}  // namespace walkbake::check
