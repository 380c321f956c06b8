// Dijkstra's search, which leaves out the steps that pruning.hpp allows. After Sturtevant and Rabin,
// "Canonical Orderings on Grids" (2016).
#include "dijkstra.hpp"

#include "pruning.hpp"
#include "wavefront.hpp"

#include <cstring>

namespace walkbake::path {
namespace {

/// The box round the regions of `starts`, with a border of one cell, which may lie outside the grid.
Rect window_for(const Grid& grid, std::span<const StartCell> starts) {
    if (starts.empty()) return {};
    if (grid.tiling || grid.regions.count == 0) return grid.walkable.rect().grown(1);
    std::vector<bool> is_reached(grid.regions.count + 1);
    for (const StartCell& start : starts)
        is_reached[grid.region(start.cell)] = true;
    Rect box;
    for (int y = 0; y < grid.rows(); ++y)
        for (const Regions::Run& run : grid.regions.row(y))
            if (is_reached[run.region]) box = hull(box, {run.begin, y, run.end - run.begin, 1});
    return box.grown(1);
}

/// For each byte, eight bytes that are 1 where its bits are set.
constexpr auto bytes_of_bits = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits)
        for (unsigned i = 0; i < 8; ++i)
            table[bits][i] = static_cast<std::uint8_t>(bits >> i & 1);
    return table;
}();

/// For each cell of `window`, the 8-way steps that leave it. None leaves the border or enters it.
std::vector<std::uint8_t> open_steps_in(const Bitmap& open, Rect window) {
    const Bitmap inner = cropped(open, window.grown(-1));
    std::vector<std::uint8_t> steps(static_cast<std::size_t>(window.size().area()));
    for (int y = 0; y < inner.height(); ++y) {
        const auto row = [&](int dy) {
            const bool is_inside = y + dy >= 0 && y + dy < inner.height();
            return is_inside ? inner.row(y + dy) : std::span<const Word>{};
        };
        std::uint8_t* out = &steps[static_cast<std::size_t>(y + 1) * window.w + 1];
        for (int x = 0; x < inner.width(); x += word_bits) {
            if (row(0)[x / word_bits] == 0) continue;
            std::array<Word, compass.size()> can_take{};
            for (std::size_t step = 0; step < compass.size(); ++step) {
                can_take[step] = walkbake::window(row(compass[step].y), x + compass[step].x);
                if (step >= 4) can_take[step] &= can_take[step % 4] & can_take[(step + 1) % 4];
            }
            std::array<Word, word_bits / 8> bytes{};
            for (std::size_t step = 0; step < compass.size(); ++step)
                for (std::size_t i = 0; i < bytes.size(); ++i)
                    bytes[i] |= std::bit_cast<Word>(bytes_of_bits[can_take[step] >> (8 * i) & 0xFF]) << step;
            std::memcpy(out + x, bytes.data(), std::min(word_bits, inner.width() - x));
        }
    }
    return steps;
}

/// For each cell of `window`, its place among the grid's costs. One more byte follows, for `is_even`.
std::vector<std::uint8_t> terrain_in(const Grid& grid, Rect window) {
    std::vector<std::uint8_t> terrain(static_cast<std::size_t>(window.size().area()) + 1);
    for (int y = 1; y + 1 < window.h; ++y) {
        const std::size_t first = static_cast<std::size_t>(window.y + y) * grid.columns() + (window.x + 1);
        std::copy_n(&grid.costs.terrain[first], window.w - 2,
                    &terrain[static_cast<std::size_t>(y) * window.w + 1]);
    }
    return terrain;
}

/// Whether the 3 by 3 bytes round `centre` are equal.
bool is_even(const std::uint8_t* centre, std::ptrdiff_t pitch) {
    constexpr auto first_three =
        std::bit_cast<std::uint32_t>(std::array<std::uint8_t, 4>{0xFF, 0xFF, 0xFF, 0});
    const std::uint32_t same = *centre * 0x01010101U;
    std::uint32_t differences = 0;
    for (const std::ptrdiff_t row : {-pitch, std::ptrdiff_t{0}, pitch}) {
        std::uint32_t four = 0;
        std::memcpy(&four, centre + row - 1, sizeof four);
        differences |= four ^ same;
    }
    return (differences & first_three) == 0;
}

}  // namespace

CostMap::CostMap(const Grid& grid, std::span<const StartCell> starts, Moves moves, Travel travel)
    : graph_(grid, moves, travel), window_(window_for(grid, starts)),
      costs_(static_cast<std::size_t>(window_.size().area()), infinity) {
    if (starts.empty()) return;
    const auto is_walkable = [&](const StartCell& start) { return grid.allows(start.cell); };
    if (!steps_are_plain(grid, window_) || !std::all_of(starts.begin(), starts.end(), is_walkable)) {
        spread_by_graph(starts);
    } else if (grid.costs.empty()) {
        spread_plainly<false>(grid, starts, moves);
    } else {
        spread_plainly<true>(grid, starts, moves);
    }
}

/// `expand(entry, offer)` must call `offer` with an entry for each step on from `entry`.
template <class Expand>
void CostMap::spread(std::span<const StartCell> starts, Expand expand) {
    Wavefront front(graph_.cheapest());
    double* const costs = costs_.data();
    const auto offer = [&front, costs, noise = graph_.noise()](Wavefront::Entry entry) {
        if (entry.cost + noise >= costs[entry.place]) return;
        costs[entry.place] = entry.cost;
        front.push(entry);
    };
    for (const auto& [cell, cost] : starts)
        offer({cost, place_of(cell), no_heading});

    std::int64_t reached = 0;
    double greatest = 0;
    for (auto band = front.next_band(); !band.empty(); band = front.next_band()) {
        for (const Wavefront::Entry entry : band) {
            if (entry.cost != costs[entry.place]) continue;
            ++reached;
            greatest = std::max(greatest, entry.cost);
            expand(entry, offer);
        }
    }
    reached_cells_ = reached;
    greatest_ = greatest;
}

void CostMap::spread_by_graph(std::span<const StartCell> starts) {
    spread(starts, [this](Wavefront::Entry from, auto offer) {
        const auto place = static_cast<int>(from.place);
        const Cell cell{window_.x + place % window_.w, window_.y + place / window_.w};
        for (unsigned open = graph_.steps_from(cell); open != 0; open &= open - 1) {
            const int step = std::countr_zero(open);
            offer(
                {from.cost + graph_.step_cost(cell, step), place_of(graph_.beyond(cell, step)), no_heading});
        }
    });
}

template <bool HasCosts>
void CostMap::spread_plainly(const Grid& grid, std::span<const StartCell> starts, Moves moves) {
    const std::vector<std::uint8_t> open = open_steps_in(grid.walkable, window_);
    const std::vector<std::uint8_t> terrain =
        HasCosts ? terrain_in(grid, window_) : std::vector<std::uint8_t>{};
    const OnwardTable& onward =
        moves == Moves::eight ? onward_table<Moves::eight> : onward_table<Moves::four>;
    std::array<int, compass.size()> offsets{};
    std::array<double, compass.size()> lengths{};
    for (int step = 0; step < 8; ++step) {
        offsets[step] = compass[step].y * window_.w + compass[step].x;
        lengths[step] = step_length(step);
    }

    spread(starts, [&, steps = open.data(), kinds = terrain.data(), values = grid.costs.values.data(),
                    costs = costs_.data(), pitch = window_.w](Wavefront::Entry from, auto offer) {
        const double here = HasCosts ? values[kinds[from.place]] : 1;
        if (!HasCosts || is_even(kinds + from.place, pitch)) {
            for (unsigned rest = onward[from.heading][steps[from.place]]; rest != 0; rest &= rest - 1) {
                const unsigned step = std::countr_zero(rest);
                offer({from.cost + lengths[step] * here, from.place + offsets[step], step});
            }
            return;
        }
        // Few of the eight steps improve on anything, and no branch can tell which, so all are tried first.
        std::array<double, compass.size()> totals;
        unsigned better = 0;
        for (unsigned step = 0; step < compass.size(); ++step) {
            const std::uint32_t next = from.place + offsets[step];
            totals[step] = from.cost + step_length(step) / 2 * (here + values[kinds[next]]);
            better |= unsigned{totals[step] < costs[next]} << step;
        }
        for (unsigned rest = better & onward[no_heading][steps[from.place]]; rest != 0; rest &= rest - 1) {
            const unsigned step = std::countr_zero(rest);
            offer({totals[step], from.place + offsets[step], step});
        }
    });
}

}  // namespace walkbake::path
