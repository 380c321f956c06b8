// A breadth-first search over the hard pixels, in which a whole easy region is one free step.
#include "crossing.hpp"

#include "shapes.hpp"

#include <array>
#include <cmath>
#include <numeric>
#include <queue>

namespace walkbake::check {
namespace {

/// Opposite directions differ in their lowest bit.
constexpr std::array<Point, 4> directions{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// For each hard pixel, whether the search has come to it and in which direction. Most searches stay in a few
/// rows, so a row takes memory only once it is asked for.
class Marks {
public:
    Marks(const Bitmap& allowed, const Bitmap& easy)
        : allowed_(allowed), easy_(easy), rows_(allowed.height()) {}

    /// The hard pixels of row `y` that the search has not come to. Empty outside the map.
    std::span<const Word> waiting(int y) {
        if (y < 0 || y >= allowed_.height()) return {};
        const std::size_t stride = allowed_.stride();
        if (rows_[y].empty()) {
            rows_[y].resize(3 * stride);
            for (std::size_t i = 0; i < stride; ++i)
                rows_[y][i] = allowed_.row(y)[i] & ~easy_.row(y)[i];
        }
        return std::span(rows_[y]).first(stride);
    }

    bool is_waiting(Point pixel) {
        const auto row = waiting(pixel.y);
        return pixel.x >= 0 && pixel.x / word_bits < std::ssize(row) &&
               (row[pixel.x / word_bits] >> (pixel.x % word_bits) & 1) != 0;
    }

    /// `pixel` is waiting.
    void take(Point pixel, int direction) {
        const int bit = pixel.x % word_bits;
        word(0, pixel) &= ~(Word{1} << bit);
        word(1, pixel) |= static_cast<Word>(direction & 1) << bit;
        word(2, pixel) |= static_cast<Word>(direction >> 1) << bit;
    }

    /// `pixel` was taken.
    Point step_to(Point pixel) {
        const int bit = pixel.x % word_bits;
        return directions[(word(1, pixel) >> bit & 1) + 2 * (word(2, pixel) >> bit & 1)];
    }

private:
    Word& word(int plane, Point pixel) {
        return rows_[pixel.y][plane * allowed_.stride() + pixel.x / word_bits];
    }

    const Bitmap& allowed_;
    const Bitmap& easy_;
    std::vector<std::vector<Word>> rows_;  ///< Three planes: waiting, and the two bits of the direction.
};

class CrossingSearch {
public:
    CrossingSearch(const Bitmap& allowed, const Space& easy)
        : easy_(easy), marks_(allowed, easy.free.open), entered_from_(easy.regions.count + 1),
          starts_(easy.regions.count + 2) {
        for (const Regions::Run& run : easy.regions.runs)
            ++starts_[run.region + 1];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        runs_.resize(easy.regions.runs.size());
        std::vector<std::uint32_t> next = starts_;
        for_each_labelled_run(easy.regions, [&](const Regions::Run& run, int y) {
            runs_[next[run.region]++] = {run.begin, run.end, static_cast<std::uint16_t>(y)};
        });
    }

    /// The runs of the region at `point`.
    [[nodiscard]] std::uint32_t size_at(Point point) const {
        const RegionId region = easy_.regions.at(point);
        return starts_[region + 1] - starts_[region];
    }

    /// The stretches in the order from `to` back to `from`.
    std::vector<Stretch> run(Point from, Point to) {
        from_ = from;
        to_ = to;
        goal_ = easy_.regions.at(to);
        if (const RegionId region = easy_.regions.at(from); region != no_region) {
            entered_from_[region] = from;
            absorb(region);
        } else if (marks_.is_waiting(from)) {
            take(from, 0);
        }
        std::vector<Step> layer;
        while (!next_.empty() && !last_) {
            layer.swap(next_);
            next_.clear();
            for (const Step& step : layer)
                expand(step);
            for (const RegionId region : std::exchange(entered_, {}))
                if (!last_) absorb(region);
        }
        return last_ ? trace_back(*last_) : std::vector<Stretch>{};
    }

private:
    struct Span {
        std::uint16_t begin = 0;
        std::uint16_t end = 0;
        std::uint16_t y = 0;
    };
    struct Step {
        std::uint16_t x = 0;
        std::uint16_t y = 0;
        std::uint8_t direction = 0;
    };

    void take(Point pixel, int direction) {
        marks_.take(pixel, direction);
        next_.push_back({static_cast<std::uint16_t>(pixel.x), static_cast<std::uint16_t>(pixel.y),
                         static_cast<std::uint8_t>(direction)});
    }

    void take_beside(const Span& span, int direction) {
        const int y = span.y + directions[direction].y;
        const auto waiting = marks_.waiting(y);
        for (int x = span.begin; x < span.end; x += word_bits)
            for (Word bits = window(waiting, x) & low_bits(span.end - x); bits != 0; bits &= bits - 1)
                take({x + std::countr_zero(bits), y}, direction);
    }

    void absorb(RegionId region) {
        for (std::uint32_t i = starts_[region]; i < starts_[region + 1]; ++i) {
            const Span span = runs_[i];
            if (marks_.is_waiting({span.end, span.y})) take({span.end, span.y}, 0);
            if (marks_.is_waiting({span.begin - 1, span.y})) take({span.begin - 1, span.y}, 1);
            take_beside(span, 2);
            take_beside(span, 3);
        }
    }

    /// Of equally cheap crossings, people look for the one nearest the straight line between the ends.
    void arrive(Point pixel) {
        const auto detour = [this](Point via) {
            return std::sqrt(static_cast<double>(squared_distance(via, from_))) +
                   std::sqrt(static_cast<double>(squared_distance(via, to_)));
        };
        if (!last_ || detour(pixel) < detour(*last_)) last_ = pixel;
    }

    void expand(Step step) {
        const Point pixel{step.x, step.y};
        if (pixel == to_) arrive(pixel);
        for (int direction = 0; direction < 4; ++direction) {
            if (direction == (step.direction ^ 1) && pixel != from_) continue;
            const Point beside = pixel + directions[direction];
            if (marks_.is_waiting(beside)) {
                take(beside, direction);
            } else if (easy_.free.allows(beside)) {
                const RegionId region = easy_.regions.at(beside);
                if (region == goal_) arrive(pixel);
                if (entered_from_[region]) continue;
                entered_from_[region] = pixel;
                entered_.push_back(region);
            }
        }
    }

    [[nodiscard]] std::vector<Stretch> trace_back(Point pixel) {
        std::vector<Stretch> stretches(1);
        while (true) {
            stretches.back().push_back(pixel);
            if (pixel == from_) return stretches;
            pixel = pixel - marks_.step_to(pixel);
            const RegionId region = easy_.regions.at(pixel);
            if (region == no_region) continue;
            if (region == easy_.regions.at(from_)) return stretches;
            pixel = *entered_from_[region];
            stretches.emplace_back();
        }
    }

    const Space& easy_;
    Marks marks_;
    std::vector<std::optional<Point>> entered_from_;  ///< By region.
    std::vector<std::uint32_t> starts_;               ///< By region, its first in `runs_`.
    std::vector<Span> runs_;
    std::vector<Step> next_;
    std::vector<RegionId> entered_;  ///< From the present layer.
    Point from_;
    Point to_;
    RegionId goal_ = no_region;
    std::optional<Point> last_;
};

/// The index of the first run of row `y` that ends after `x`.
std::size_t run_index(const Regions& regions, int x, int y) {
    const auto row = regions.row(y);
    const auto run =
        std::partition_point(row.begin(), row.end(), [x](const Regions::Run& r) { return r.end <= x; });
    return regions.row_starts[y] + static_cast<std::size_t>(run - row.begin());
}

}  // namespace

std::vector<Stretch> cheapest_crossing(const Bitmap& allowed, const Space& easy, Point from, Point to) {
    if (easy.joins(from, to)) return {};
    CrossingSearch search(allowed, easy);
    // The search visits a band round the region that it starts in, so it starts in the smaller.
    if (search.size_at(to) <= search.size_at(from)) return search.run(to, from);
    std::vector<Stretch> stretches = search.run(from, to);
    std::reverse(stretches.begin(), stretches.end());
    for (Stretch& stretch : stretches)
        std::reverse(stretch.begin(), stretch.end());
    return stretches;
}

std::vector<std::int64_t> rough_distances(const Regions& regions, Point from, std::span<const Point> goals) {
    struct Entry {
        std::int64_t steps = -1;
        int x = 0;
    };
    std::vector<Entry> entries(regions.runs.size());
    // The steps, negated so that the fewest come first, and the pixel at which a run is entered.
    std::priority_queue<std::tuple<std::int64_t, int, int>> queue;
    queue.emplace(0, from.x, from.y);
    while (!queue.empty()) {
        const auto [negated, x, y] = queue.top();
        queue.pop();
        const std::size_t index = run_index(regions, x, y);
        if (entries[index].steps >= 0) continue;
        entries[index] = {-negated, x};
        const Regions::Run run = regions.runs[index];
        for (const int row : {y - 1, y + 1}) {
            if (row < 0 || row >= regions.height()) continue;
            for (std::size_t i = run_index(regions, run.begin, row);
                 i < regions.row_starts[row + 1] && regions.runs[i].begin < run.end; ++i) {
                const int entry = std::clamp<int>(x, regions.runs[i].begin, regions.runs[i].end - 1);
                if (entries[i].steps < 0) queue.emplace(negated - 1 - std::abs(entry - x), entry, row);
            }
        }
    }
    std::vector<std::int64_t> distances;
    for (const Point goal : goals) {
        const Entry entry = entries[run_index(regions, goal.x, goal.y)];
        distances.push_back(entry.steps + std::abs(goal.x - entry.x));
    }
    return distances;
}

}  // namespace walkbake::check
