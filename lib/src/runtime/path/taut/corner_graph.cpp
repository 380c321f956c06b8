#include "corner_graph.hpp"

#include <walkbake/core/checksum.hpp>
#include <walkbake/core/limits.hpp>

namespace walkbake::path {
namespace {

/// A view that is open for more rows than this counts as leading on, since each query would have to scan it.
constexpr int notch_rows = 24;
/// Each round finds the dead ends that lie one turn further out.
constexpr int notch_rounds = 8;
/// Edges looked at, for each corner, before contraction stops.
constexpr std::int64_t work_per_corner = 10'000;

std::uint64_t checksum_of(const Bitmap& open) {
    return checksum(std::as_bytes(open.words()), open.width());
}

/// In reading order. It stops once it has more than `most`.
std::vector<Point> corners_of(const Bitmap& open, std::size_t most) {
    std::vector<Point> corners;
    for (int y = 0; y < open.height() && corners.size() <= most; ++y) {
        for (int x = 0; x < open.width(); x += word_bits) {
            Word found = 0;
            for (const Point wall : quadrants) {
                if (y + wall.y < 0 || y + wall.y == open.height()) continue;
                const std::span beside = open.row(y + wall.y);
                found |= ~window(beside, x + wall.x) & window(beside, x) & window(open.row(y), x + wall.x);
            }
            for (found &= window(open.row(y), x); found != 0; found &= found - 1)
                corners.push_back({x + std::countr_zero(found), y});
        }
    }
    return corners;
}

class CornerGrapher {
public:
    CornerGrapher(const Bitmap& open, std::vector<Point> pixels)
        : open_(open), pixels_(std::move(pixels)), table_(pixels_.size() * 3 / 2 + 1) {
        for (const Point pixel : pixels_)
            corner_at(pixel).pixel = pack(as_cell(pixel));
    }

    /// At first no sight is a dead end. A corner of several walls stays so.
    void find_dead_ends() {
        std::vector<View> views;
        for (const Point pixel : pixels_) {
            const auto is_wall = [&](Point wall) { return is_corner_of(open_, pixel, wall); };
            if (std::count_if(quadrants.begin(), quadrants.end(), is_wall) > 1) continue;
            for (const bool turns_level : {false, true})
                views.push_back(
                    {pixel, *std::find_if(quadrants.begin(), quadrants.end(), is_wall), turns_level});
        }
        for (int round = 0; round < notch_rounds; ++round) {
            for (View& view : views)
                if (round == 0 || is_dead_end(view.pixel, *view.onward)) set_limit(view);
            std::erase_if(views, [](const View& view) { return !view.onward; });
        }
    }

    /// The legs that are no dead end either way, as pairs of packed pixels. Nothing if more than `most`.
    std::optional<std::vector<std::uint64_t>> find_legs(std::size_t most) {
        std::vector<std::uint64_t> seen;
        for (const Point pixel : pixels_) {
            const Corner& corner = corner_at(pixel);
            lookout_.reset(open_);
            for (const Point wall : quadrants) {
                if (!is_corner_of(open_, pixel, wall)) continue;
                lookout_.look(pixel, to_level_side(wall, corner.limit(false)));
                lookout_.look(pixel, to_upright_side(wall, corner.limit(true)));
            }
            const std::ptrdiff_t first = std::ssize(seen);
            for (const Sight& sight : lookout_.sights()) {
                const std::uint64_t here = corner.pixel;
                const std::uint64_t there = pack(as_cell(sight.corner));
                if (!is_dead_end(pixel, sight))
                    seen.push_back(std::min(here, there) << 32 | std::max(here, there));
            }
            std::sort(seen.begin() + first, seen.end());
            seen.erase(std::unique(seen.begin() + first, seen.end()), seen.end());
            if (seen.size() > 2 * most) return std::nullopt;
        }
        // A leg that only one of its ends lists runs straight past the other.
        std::sort(seen.begin(), seen.end());
        std::vector<std::uint64_t> legs;
        for (std::size_t i = 1; i < seen.size(); ++i)
            if (seen[i] == seen[i - 1]) legs.push_back(seen[i]);
        return legs;
    }

    /// `max_bytes` is for the hierarchy.
    CornerGraph finish(std::span<const std::uint64_t> legs, std::uint64_t max_bytes) {
        std::vector<Cell> cells;
        const auto node_at = [&](Cell cell) {
            std::uint32_t& node = corner_at(as_point(cell)).node;
            if (node == Hierarchy::none) {
                node = static_cast<std::uint32_t>(cells.size());
                cells.push_back(cell);
            }
            return node;
        };
        std::vector<Hierarchy::Leg> edges;
        for (const std::uint64_t leg : legs) {
            const Cell from = unpack(static_cast<std::uint32_t>(leg >> 32));
            const Cell to = unpack(static_cast<std::uint32_t>(leg));
            const Units length = units_above(distance_between(as_point(from), as_point(to)));
            edges.push_back({node_at(from), {node_at(to), static_cast<std::uint32_t>(length)}});
        }
        Hierarchy hierarchy =
            contract(std::move(cells), edges, work_per_corner * std::ssize(pixels_), max_bytes);
        for (std::uint32_t node = 0; node < hierarchy.nodes(); ++node)
            corner_at(as_point(unpack(hierarchy.cells[node]))).node = node;
        return {open_.size(), checksum_of(open_), Array(std::move(table_)), std::move(hierarchy)};
    }

    [[nodiscard]] std::uint64_t table_bytes() const { return table_.size() * sizeof(Corner); }

private:
    /// The quadrant between one side of a corner's wall and the rays that come along its other side.
    struct View {
        Point pixel;
        Point wall;
        bool turns_level;
        std::optional<Sight> onward = {};  ///< What sets its limit, if that may yet prove a dead end.
    };

    Corner& corner_at(Point pixel) { return table_[slot_of(table_, pixel)]; }

    bool is_dead_end(Point from, const Sight& sight) {
        return corner_at(sight.corner).is_dead_end(slant_of(sight.corner - from), sight.turns_level);
    }

    /// The limit is the direction closest to the wall in which a way leads on.
    void set_limit(View& view) {
        const bool to_level = view.turns_level;
        Point limit = to_level ? upright_slant : level_slant;
        const auto is_closer = [&](Point slant) {
            return to_level ? steeper_by(slant, limit) < 0 : steeper_by(slant, limit) > 0;
        };
        lookout_.reset(open_, {.rows = notch_rows});
        lookout_.look(view.pixel,
                      to_level ? to_level_side(view.wall, limit) : to_upright_side(view.wall, limit));
        for (const Wedge& escape : lookout_.escapes())
            if (const Point slant = to_level ? escape.flat : escape.steep; is_closer(slant)) limit = slant;
        view.onward.reset();
        for (const Sight& sight : lookout_.sights()) {
            const Point slant = slant_of(sight.corner - view.pixel);
            if (!is_closer(slant) || is_dead_end(view.pixel, sight)) continue;
            limit = slant;
            view.onward = sight;
        }
        corner_at(view.pixel).limits[to_level] = pack(as_cell(limit));
    }

    const Bitmap& open_;
    std::vector<Point> pixels_;
    std::vector<Corner> table_;
    Lookout lookout_;
};

}  // namespace

bool CornerGraph::belongs_to(const Bitmap& open) const {
    return !corners.empty() && size == open.size() && checksum == checksum_of(open);
}

bool CornerGraph::is_sound() const {
    if (!limits::allows_map(size.w, size.h)) return false;
    const auto is_slant = [&](Point slant) {
        return slant != Point{} && slant.x <= size.w && slant.y <= size.h;
    };
    const auto is_valid = [&](const Corner& corner) {
        return (corner.node < hierarchy.nodes() || corner.node == Hierarchy::none) &&
               is_slant(corner.limit(false)) && is_slant(corner.limit(true));
    };
    const auto is_empty = [](const Corner& corner) { return corner.pixel == Corner::no_pixel; };
    const auto is_inside = [&](std::uint32_t pixel) {
        return Rect::at({}, size).contains(as_point(unpack(pixel)));
    };
    return std::all_of(corners.begin(), corners.end(), is_valid) &&
           std::any_of(corners.begin(), corners.end(), is_empty) &&
           std::all_of(hierarchy.cells.begin(), hierarchy.cells.end(), is_inside);
}

CornerGraph corner_graph_of(const Bitmap& open, std::uint64_t max_bytes) {
    // Towns and mazes stay below these. They keep the work in step with the map.
    const auto pixels = static_cast<std::uint64_t>(open.size().area());
    max_bytes = std::min(max_bytes, 5'000'000 + pixels);
    const auto most_corners =
        static_cast<std::size_t>(std::min(40'000 + pixels / 64, max_bytes / (2 * sizeof(Corner))));
    std::vector<Point> corners = corners_of(open, most_corners);
    if (corners.size() >= most_corners) return {};

    const std::uint64_t for_nodes = hierarchy_bytes(corners.size(), 0);
    CornerGrapher grapher(open, std::move(corners));
    max_bytes -= grapher.table_bytes();
    grapher.find_dead_ends();
    // An edge takes room at both its ends.
    const auto legs =
        grapher.find_legs(static_cast<std::size_t>((max_bytes - for_nodes) / hierarchy_bytes(0, 2)));
    return legs ? grapher.finish(*legs, max_bytes) : CornerGraph();
}

}  // namespace walkbake::path
