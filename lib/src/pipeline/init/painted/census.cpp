#include "census.hpp"

#include <walkbake/image/read.hpp>

#include <bit>
#include <cstdlib>
#include <numeric>

namespace walkbake::init {
namespace {

/// Art that is more than half opaque is never taken for a shadow.
constexpr int max_shadow_alpha = 128;
/// From one pixel to the next, a shadow's alpha changes by at most this. A smoothed edge's changes by more.
constexpr int max_shadow_slope = 12;
constexpr std::size_t most_exact_colours = 1 << 18;

ColourTally& tally_of(Census& census, Rgba colour) {
    const auto key = [&colour] { return std::bit_cast<std::uint32_t>(colour); };
    if (census.colours.size() >= most_exact_colours && !census.colours.contains(key())) {
        for (std::uint8_t* channel : {&colour.r, &colour.g, &colour.b})
            *channel &= 0xF8;
    }
    return census.colours.try_emplace(key(), ColourTally{colour}).first->second;
}

void count_image(const InputFile& image, std::size_t index, Census& census) {
    const Rect whole = Rect::at({}, read_image_size(image));
    const Rect middle = whole.grown(-std::max(1, std::min(whole.w, whole.h) / 6));
    std::vector<Rgba> above(static_cast<std::size_t>(whole.w));
    read_rows(image, [&](int y, std::span<const Rgba> row) {
        for (int x = 0, end = 0; x < whole.w; x = end) {
            const Rgba pixel = row[x];
            const auto is_alike = [pixel](Rgba other) {
                return other.a > 0 && std::abs(other.a - pixel.a) <= max_shadow_slope;
            };
            const bool is_faint = pixel.a > 0 && pixel.a <= max_shadow_alpha;
            int flat = 0;
            for (; end < whole.w && row[end] == pixel; ++end) {
                if (end > x && above[end] == pixel && above[end - 1] == pixel) ++flat;
                if (is_faint && end > 0 && is_alike(row[end - 1]) && is_alike(above[end]))
                    ++census.shadow.counts[pixel.a];
            }
            const Rect run{x, y, end - x, 1};
            census.alpha.counts[pixel.a] += run.w;
            if (pixel.a == 0) continue;
            census.luma.counts[SolidRule::luma(pixel)] += run.w;
            ColourTally& tally = tally_of(census, pixel.with_alpha(255));
            tally.pixels += run.w;
            tally.flat += flat;
            tally.at_edge += run.w - intersection(run, whole.grown(-1)).w;
            tally.at_rim += run.w - intersection(run, middle).w;
            if (run.w <= tally.longest_run) continue;
            tally.longest_run = run.w;
            tally.sample = {index, {x + run.w / 2, y}};
        }
        above.assign(row.begin(), row.end());
    });
}

}  // namespace

std::int64_t Histogram::sum(int low, int high) const {
    return std::accumulate(counts.begin() + low, counts.begin() + high + 1, std::int64_t{0});
}

Census census_of(std::span<const InputFile> images) {
    Census census;
    for (std::size_t i = 0; i < images.size(); ++i)
        count_image(images[i], i, census);
    return census;
}

int shadow_tolerance(const Census& census) {
    const std::int64_t visible = census.alpha.sum(1, 255);
    if (census.shadow.sum(1, 255) * 200 < visible) return 0;
    int highest = max_shadow_alpha;
    while (highest > 0 && census.shadow.counts[highest] == 0)
        --highest;
    return census.alpha.sum(highest + 1, 255) * 50 < visible ? 0 : highest;
}

LumaSplit split_luma(const Census& census) {
    const auto count = [&](int luma) { return static_cast<double>(census.luma.counts[luma]); };
    const auto all = static_cast<double>(census.luma.sum(0, 255));
    double all_moment = 0;
    double all_squares = 0;
    for (int luma = 0; luma < 256; ++luma) {
        all_moment += luma * count(luma);
        all_squares += luma * luma * count(luma);
    }

    const int usual = SolidRule{}.threshold;
    int best = usual;
    double best_spread = 0;
    double dark = 0;
    double dark_moment = 0;
    for (int threshold = 1; threshold < 256; ++threshold) {
        dark += count(threshold - 1);
        dark_moment += (threshold - 1) * count(threshold - 1);
        if (dark == 0 || dark == all) continue;
        const double gap = dark_moment / dark - (all_moment - dark_moment) / (all - dark);
        const double spread = dark * (all - dark) * gap * gap;
        if (spread > best_spread || (spread == best_spread && threshold <= usual)) {
            best = threshold;
            best_spread = spread;
        }
    }
    return {best, best_spread == 0 ? 0 : best_spread / (all * all_squares - all_moment * all_moment)};
}

std::vector<Rgba> pixels_at(const InputFile& image, std::span<const Point> points) {
    std::vector<Rgba> pixels(points.size());
    if (points.empty()) return pixels;
    read_rows(image, [&](int y, std::span<const Rgba> row) {
        for (std::size_t i = 0; i < points.size(); ++i)
            if (points[i].y == y && static_cast<std::size_t>(points[i].x) < row.size())
                pixels[i] = row[points[i].x];
    });
    return pixels;
}

}  // namespace walkbake::init
