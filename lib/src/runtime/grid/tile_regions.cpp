#include <walkbake/core/disjoint_sets.hpp>
#include <walkbake/grid/tile_regions.hpp>

namespace walkbake {
namespace {

/// Labels runs of cells that are joined along their row, as `label_regions` does for plain bits.
class TileLabeller {
public:
    TileLabeller(const Bitmap& open, const Tiling& tiling, Joined joined)
        : open_(open), tiling_(tiling), joined_(joined) {}

    Regions label() {
        const Size cells = tiling_.cells;
        for (int y = 0; y < cells.h; ++y) {
            for_each_run(open_.row(y), [&](int begin, int end) { add_runs(begin, end, y); });
            row_starts_.push_back(static_cast<std::uint32_t>(runs_.size()));
            if (y > 0) join_rows(y - 1, y);
            const bool spans_row = open_.test(0, y) && open_.test(cells.w - 1, y);
            if (tiling_.wraps_x && spans_row && is_joined({cells.w - 1, y}, side::right, {0, y}))
                sets_.join(row_starts_[y], row_starts_[y + 1] - 1);
        }
        if (tiling_.wraps_y && cells.h > 0) join_rows(cells.h - 1, 0);

        RegionId count = 0;
        for (std::uint32_t i = 0; i < runs_.size(); ++i) {
            const std::uint32_t root = sets_.root_of(i);
            runs_[i].region = root == i ? ++count : runs_[root].region;
        }
        return {Array(std::move(runs_)), Array(std::move(row_starts_)), count};
    }

private:
    [[nodiscard]] bool is_joined(Cell cell, Sides one, Cell next) const {
        const bool there = (tiling_.sides_of(cell) & one) != 0;
        const bool back = (tiling_.sides_of(next) & side::opposite(one)) != 0;
        return joined_ == Joined::both_ways ? there && back : there || back;
    }

    void add_runs(int begin, int end, int y) {
        for (int x = begin + 1; x <= end; ++x) {
            if (x < end && is_joined({x - 1, y}, side::right, {x, y})) continue;
            runs_.push_back({static_cast<std::uint16_t>(begin), static_cast<std::uint16_t>(x)});
            sets_.add();
            begin = x;
        }
    }

    void join_rows(int upper, int lower) {
        std::uint32_t a = row_starts_[upper];
        std::uint32_t b = row_starts_[lower];
        while (a < row_starts_[upper + 1] && b < row_starts_[lower + 1]) {
            const int end = std::min(runs_[a].end, runs_[b].end);
            int x = std::max(runs_[a].begin, runs_[b].begin);
            while (x < end && !is_joined({x, upper}, side::down, {x, lower}))
                ++x;
            if (x < end) sets_.join(a, b);
            if (runs_[a].end == end) {
                ++a;
            } else {
                ++b;
            }
        }
    }

    const Bitmap& open_;
    const Tiling& tiling_;
    Joined joined_;
    std::vector<Regions::Run> runs_;
    std::vector<std::uint32_t> row_starts_{0};
    DisjointSets sets_;
};

}  // namespace

Regions label_tiles(const Bitmap& open, const Tiling& tiling, Joined joined) {
    return TileLabeller(open, tiling, joined).label();
}

}  // namespace walkbake
