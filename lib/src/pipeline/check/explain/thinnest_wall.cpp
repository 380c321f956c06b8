// A breadth-first search over the hard pixels, in which a whole easy region is one free step.
#include "thinnest_wall.hpp"

#include "../shapes.hpp"
#include "pixel_wave.hpp"

#include <walkbake/map/zone.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace walkbake::check {
namespace {

std::vector<Stretch> turned_round(std::vector<Stretch> stretches) {
    std::reverse(stretches.begin(), stretches.end());
    for (Stretch& stretch : stretches)
        std::reverse(stretch.begin(), stretch.end());
    return stretches;
}

}  // namespace

class ThinnestWalls::Search {
public:
    Search(const Bitmap& allowed, const Space& easy, std::span<const Point> starts)
        : allowed_(allowed), easy_(easy), starts_(starts.begin(), starts.end()),
          wave_(allowed, easy.free.open), regions_(easy.regions.count + 1),
          first_span_(easy.regions.count + 2) {
        sort_runs_by_region();
        for (const Point start : starts) {
            const RegionId region = easy.regions.at(start);
            if (region == no_region) wave_.take_run(start.x, start.x + 1, start.y);
            if (region != no_region) enter(region, 0);
        }
    }

    std::vector<Stretch> to(const Patch& goal) {
        const Point middle = centre_of(goal.rect());
        if (const auto region = first_entered(regions_under(easy_.regions, goal))) {
            if (regions_[*region].distance == 0) return {};
            return trace_back(entry_of(*region, middle));
        }
        const auto pixel = taken_pixel(goal);
        return pixel ? trace_back(*pixel) : std::vector<Stretch>{};
    }

private:
    static constexpr int unreached = -1;

    struct Region {
        int distance = unreached;
        std::optional<Point> entry = {};  ///< The hard pixel that routes come in from, once one has.
    };
    struct Span {
        std::uint16_t begin = 0;
        std::uint16_t end = 0;
        std::uint16_t y = 0;
    };

    void sort_runs_by_region() {
        for (const Regions::Run& run : easy_.regions.runs)
            ++first_span_[run.region + 1];
        std::partial_sum(first_span_.begin(), first_span_.end(), first_span_.begin());
        spans_.resize(easy_.regions.runs.size());
        std::vector<std::uint32_t> next = first_span_;
        for_each_labelled_run(easy_.regions, [&](const Regions::Run& run, int y) {
            spans_[next[run.region]++] = {run.begin, run.end, static_cast<std::uint16_t>(y)};
        });
    }

    /// Calls `visit(begin, end, y)` for stretches of rows that hold every neighbour of the region.
    template <class Visit>
    void for_each_side(RegionId region, Visit visit) const {
        for (std::uint32_t i = first_span_[region]; i < first_span_[region + 1]; ++i) {
            const Span span = spans_[i];
            visit(span.begin - 1, span.begin, span.y);
            visit(span.end, span.end + 1, span.y);
            visit(span.begin, span.end, span.y - 1);
            visit(span.begin, span.end, span.y + 1);
        }
    }

    void enter(RegionId region, int distance) {
        if (regions_[region].distance != unreached) return;
        regions_[region].distance = distance;
        for_each_side(region, [this](int begin, int end, int y) { wave_.take_run(begin, end, y); });
    }

    /// False once there is nothing left to search.
    bool advance() {
        if (wave_.is_spent()) return false;
        touched_.clear();
        wave_.advance(touched_);
        for (const Point pixel : touched_)
            enter(easy_.regions.at(pixel), wave_.distance() - 1);
        return true;
    }

    std::optional<RegionId> first_entered(const std::vector<RegionId>& wanted) {
        std::optional<RegionId> best;
        while (!wanted.empty()) {
            for (const RegionId region : wanted) {
                const int distance = regions_[region].distance;
                if (distance != unreached && (!best || distance < regions_[*best].distance)) best = region;
            }
            if (best || !advance()) break;
        }
        return best;
    }

    /// The hard pixel of `goal` nearest its middle, or else any that the wave comes to.
    std::optional<Point> taken_pixel(const Patch& goal) {
        Bitmap pixels = cropped(allowed_, goal.rect());
        blend(pixels, goal.mask.solid, {}, Blend::intersect);
        const auto central = nearest_set(pixels, centre_of(pixels.rect()));
        if (!central) return std::nullopt;
        std::optional<Point> found;
        while (wave_.mark_at(goal.at + *central) == 0 && advance()) {
        }
        if (wave_.mark_at(goal.at + *central) != 0) return goal.at + *central;
        for (int y = 0; y < pixels.height(); ++y)
            for (int x = 0; x < pixels.width(); ++x)
                if (pixels.test(x, y) && wave_.mark_at(goal.at + Point{x, y}) != 0)
                    found = goal.at + Point{x, y};
        return found;
    }

    /// Of equally cheap ways in, people look for the one nearest the straight line from a start to `toward`.
    Point entry_of(RegionId region, Point toward) {
        std::optional<Point>& entry = regions_[region].entry;
        if (entry) return *entry;
        const Point start = *std::min_element(starts_.begin(), starts_.end(), [toward](Point a, Point b) {
            return squared_distance(a, toward) < squared_distance(b, toward);
        });
        const auto detour = [&](Point via) {
            return std::sqrt(static_cast<double>(squared_distance(via, start))) +
                   std::sqrt(static_cast<double>(squared_distance(via, toward)));
        };
        const int mark = PixelWave::mark_for(regions_[region].distance);
        for_each_side(region, [&](int begin, int end, int y) {
            if (y < 0 || y >= allowed_.height()) return;
            for (int x = begin; x < end; x += word_bits) {
                const Word hard = window(allowed_.row(y), x) & ~window(easy_.free.open.row(y), x);
                for (Word bits = hard & low_bits(end - x); bits != 0; bits &= bits - 1) {
                    const Point pixel{x + std::countr_zero(bits), y};
                    if (wave_.mark_at(pixel) == mark && (!entry || detour(pixel) < detour(*entry)))
                        entry = pixel;
                }
            }
        });
        return *entry;
    }

    [[nodiscard]] int mark_of(Point pixel) const {
        if (!easy_.free.allows(pixel)) return wave_.mark_at(pixel);
        const int distance = regions_[easy_.regions.at(pixel)].distance;
        return distance == unreached ? 0 : PixelWave::mark_for(distance);
    }

    /// The step to a neighbour that is nearer the starts: `heading` again if that is one. None at a start.
    [[nodiscard]] std::optional<Point> step_back(Point pixel, Point heading) const {
        const int earlier = PixelWave::mark_for(wave_.mark_at(pixel) + 1);
        for (const Point step : {heading, Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}})
            if (mark_of(pixel + step) == earlier) return step;
        return std::nullopt;
    }

    std::vector<Stretch> trace_back(Point pixel) {
        std::vector<Stretch> stretches{{pixel}};
        Point heading{-1, 0};
        while (const auto step = step_back(pixel, heading)) {
            heading = *step;
            pixel = pixel + heading;
            if (easy_.free.allows(pixel)) {
                const RegionId region = easy_.regions.at(pixel);
                if (regions_[region].distance == 0) break;
                pixel = entry_of(region, pixel);
                stretches.emplace_back();
            }
            stretches.back().push_back(pixel);
        }
        return turned_round(std::move(stretches));
    }

    const Bitmap& allowed_;
    const Space& easy_;
    std::vector<Point> starts_;
    PixelWave wave_;
    std::vector<Region> regions_;
    std::vector<std::uint32_t> first_span_;  ///< By region.
    std::vector<Span> spans_;
    std::vector<Point> touched_;
};

ThinnestWalls::ThinnestWalls(const Bitmap& allowed, const Space& easy, std::span<const Point> starts)
    : search_(std::make_unique<Search>(allowed, easy, starts)) {}
ThinnestWalls::ThinnestWalls(ThinnestWalls&&) noexcept = default;
ThinnestWalls::~ThinnestWalls() = default;

std::vector<Stretch> ThinnestWalls::to(const Patch& goal) {
    return search_->to(goal);
}

std::vector<Stretch> thinnest_wall(const Bitmap& allowed, const Space& easy, Point from, Point to) {
    if (easy.joins(from, to)) return {};
    const auto runs_round = [&easy](Point point) {
        const auto is_there = [region = easy.regions.at(point)](const auto& run) {
            return run.region == region;
        };
        return std::count_if(easy.regions.runs.begin(), easy.regions.runs.end(), is_there);
    };
    // The search visits a band round the region that it starts in.
    if (runs_round(from) < runs_round(to))
        return ThinnestWalls(allowed, easy, {&from, 1}).to(BitArea::of(Bit::at(to)).patch());
    return turned_round(ThinnestWalls(allowed, easy, {&to, 1}).to(BitArea::of(Bit::at(from)).patch()));
}

}  // namespace walkbake::check
