// Which of an image's thousands of colours were chosen by its artist.
#include "swatches.hpp"

#include <walkbake/image/colour_runs.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/space/regions.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace walkbake::init {
namespace {

// Distances between colours.
constexpr int unseen_difference = 8;
constexpr int noise_difference = 32;
constexpr int widest_tolerance = 64;

// Shares of all pixels.
constexpr double area_share = 0.01;
constexpr double rare_share = 0.05;

constexpr std::size_t most_clusters = 64;
constexpr std::size_t most_coded_colours = 12;
constexpr std::size_t most_blobs_of_mark = 8;  ///< For each image.

/// Whether smoothing the edge between `a` and `b` would give `colour`.
bool is_blend(Rgba colour, Rgba a, Rgba b) {
    const std::array along{b.r - a.r, b.g - a.g, b.b - a.b};
    const std::array off{colour.r - a.r, colour.g - a.g, colour.b - a.b};
    const auto dot = [&along](const std::array<int, 3>& v) {
        return static_cast<double>(v[0] * along[0] + v[1] * along[1] + v[2] * along[2]);
    };
    const double part = std::clamp(dot(off) / dot(along), 0.0, 1.0);
    for (std::size_t i = 0; i < off.size(); ++i)
        if (std::abs(off[i] - part * along[i]) > noise_difference / 2.0) return false;
    return true;
}

bool is_blend_of(Rgba colour, std::span<const Swatch> swatches) {
    for (std::size_t i = 0; i < swatches.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (is_blend(colour, swatches[i].colour(), swatches[j].colour())) return true;
    return false;
}

/// Each colour, the commonest first, joins the nearest earlier one or else leads a cluster of its own.
Swatches clusters_of(const Census& census) {
    std::vector<ColourTally> tallies;
    tallies.reserve(census.colours.size());
    for (const auto& [key, tally] : census.colours)
        tallies.push_back(tally);
    const auto rank = [](const ColourTally& tally) {
        return std::pair(-tally.pixels, std::bit_cast<std::uint32_t>(tally.colour));
    };
    std::sort(tallies.begin(), tallies.end(),
              [&](const auto& a, const auto& b) { return rank(a) < rank(b); });

    Swatches clusters;
    for (const ColourTally& tally : tallies) {
        const Swatch own{tally, static_cast<double>(tally.pixels) / static_cast<double>(census.pixels())};
        const std::optional<std::size_t> near = clusters.find(tally.colour);
        const bool is_meant =
            (own.share >= area_share && is_flat(tally)) || (is_signal(tally.colour) && own.hugs_edge());
        const bool stands_apart =
            near && is_meant &&
            SolidRule::distance(tally.colour, clusters.all[*near].colour()) > unseen_difference;
        if (near && !stands_apart) {
            clusters.all[*near].share += own.share;
        } else if (clusters.all.size() < most_clusters || is_signal(tally.colour)) {
            clusters.all.push_back(own);
        }
    }
    std::stable_sort(clusters.all.begin(), clusters.all.end(),
                     [](const Swatch& a, const Swatch& b) { return a.share > b.share; });
    return clusters;
}

/// `earlier` are the commoner swatches, and `exact_share` is of the cluster's own colour.
bool is_chosen(const Swatch& cluster, double exact_share, std::span<const Swatch> earlier) {
    if (is_blend_of(cluster.colour(), earlier))
        return is_flat(cluster.exact) && exact_share * 2 >= cluster.share && cluster.exact.pixels > 16;
    if (cluster.share >= area_share || is_signal(cluster.colour())) return true;
    return exact_share * 2 >= cluster.share || is_flat(cluster.exact);
}

constexpr int least_luma_gap = 48;
constexpr double least_luma_clarity = 0.8;

bool is_grey(const Swatch& swatch) {
    const Rgba colour = swatch.colour();
    return SolidRule::distance(colour, {colour.g, colour.b, colour.r}) < least_luma_gap;
}

/// Whether the dark swatches are one colour but for heavy noise, and likewise the light ones.
bool has_one_hue_a_side(std::span<const Swatch> swatches, int threshold) {
    constexpr int heavy_noise = 96;
    const auto is_dark = [threshold](const Swatch& swatch) {
        return SolidRule::luma(swatch.colour()) < threshold;
    };
    return std::all_of(swatches.begin(), swatches.end(), [&](const Swatch& swatch) {
        const auto is_alike = [&](const Swatch& other) { return is_dark(other) == is_dark(swatch); };
        const Swatch& commonest = *std::find_if(swatches.begin(), swatches.end(), is_alike);
        return SolidRule::distance(swatch.colour(), commonest.colour()) <= heavy_noise;
    });
}

void add_blobs(const Bitmap& bits, std::size_t image, Swatch& swatch) {
    const Regions regions = label_regions(bits);
    const std::size_t before = swatch.blobs.size();
    for (int y = 0; y < regions.height(); ++y) {
        for (const Regions::Run& run : regions.row(y)) {
            if (before + run.region > swatch.blobs.size())
                swatch.blobs.push_back({{image, {run.begin, y}}, {}});
            Rect& box = swatch.blobs[before + run.region - 1].box;
            box = hull(box, {run.begin, y, run.end - run.begin, 1});
        }
    }
    const int longest = std::max(bits.width(), bits.height()) / 6;
    const auto is_small = [longest](Rect box) { return std::max(box.w, box.h) <= longest; };
    const auto is_small_blob = [&](const SwatchBlob& blob) { return is_small(blob.box); };
    const bool are_dots = regions.count <= most_blobs_of_mark &&
                          std::all_of(swatch.blobs.end() - regions.count, swatch.blobs.end(), is_small_blob);
    swatch.is_mark = swatch.is_mark && (are_dots || is_small(*bounds(bits)));
}

}  // namespace

bool is_signal(Rgba colour) {
    const auto is_extreme = [](int channel) { return channel == 0 || channel == 255; };
    return is_extreme(colour.r) && is_extreme(colour.g) && is_extreme(colour.b);
}

bool is_flat(const ColourTally& tally) {
    return tally.flat * 3 >= tally.pixels * 2;
}

std::string Swatch::name() const {
    const auto [r, g, b, alpha] = colour();
    const int high = std::max({r, g, b});
    const int low = std::min({r, g, b});
    if (high - low <= noise_difference) return high < 48 ? "black" : low > 208 ? "white" : "grey";
    if (high == r && b >= g && low > 128) return "pink";
    const int span = high - low;
    const int hue = high == r   ? 360 + 60 * (g - b) / span
                    : high == g ? 120 + 60 * (b - r) / span
                                : 240 + 60 * (r - g) / span;
    constexpr std::array<std::pair<int, const char*>, 8> below_hue{{{15, "red"},
                                                                    {42, "orange"},
                                                                    {70, "yellow"},
                                                                    {165, "green"},
                                                                    {195, "cyan"},
                                                                    {260, "blue"},
                                                                    {290, "violet"},
                                                                    {340, "magenta"}}};
    for (const auto& [limit, word] : below_hue)
        if (hue % 360 < limit) return limit > 15 && limit <= 70 && high < 176 ? "brown" : word;
    return "red";
}

std::string Swatch::percent() const {
    return share < area_share ? "under 1%" : fmt::format("{:.0f}%", 100 * share);
}

std::optional<std::size_t> Swatches::find(Rgba colour) const {
    std::optional<std::size_t> nearest;
    int least = noise_difference + 1;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const int distance = SolidRule::distance(colour, all[i].colour());
        if (distance < least) nearest = i;
        least = std::min(least, distance);
    }
    return nearest;
}

Swatches swatches_of(const Census& census) {
    const auto pixels = static_cast<double>(census.pixels());
    const std::int64_t visible = census.alpha.sum(1, 255);
    Swatches swatches;
    std::int64_t exact = 0;
    double near = 0;
    int closest = 2 * widest_tolerance + 1;
    for (const Swatch& cluster : clusters_of(census).all) {
        if (!is_chosen(cluster, static_cast<double>(cluster.exact.pixels) / pixels, swatches.all)) continue;
        for (const Swatch& earlier : swatches.all)
            closest = std::min(closest, SolidRule::distance(cluster.colour(), earlier.colour()));
        swatches.all.push_back(cluster);
        exact += cluster.exact.pixels;
        near += cluster.share * pixels;
    }
    if (visible > 0) swatches.exact_share = static_cast<double>(exact) / static_cast<double>(visible);
    if (exact < visible) swatches.tolerance = (closest - 1) / 2;
    // Heavy noise or a gradient is cut into clusters that lie close together.
    const bool is_blurred = swatches.exact_share < 0.5 && closest <= 2 * noise_difference;
    swatches.is_colour_coded = swatches.all.size() <= most_coded_colours &&
                               near >= 0.9 * static_cast<double>(visible) && !is_blurred;
    return swatches;
}

bool is_two_tone(const Swatches& swatches, const LumaSplit& split) {
    const std::vector<Swatch>& all = swatches.all;
    if (split.clarity < least_luma_clarity) return false;
    if (all.size() != 2) return swatches.exact_share < 0.8 && has_one_hue_a_side(all, split.threshold);
    const int gap = std::abs(SolidRule::luma(all[0].colour()) - SolidRule::luma(all[1].colour()));
    return gap >= least_luma_gap && ((is_grey(all[0]) && is_grey(all[1])) || swatches.exact_share < 1);
}

void find_blobs(std::span<const InputFile> images, int alpha, int tolerance, Swatches& swatches) {
    std::vector<Swatch*> rare;
    std::vector<Rgba> colours;
    for (Swatch& swatch : swatches.all) {
        if (swatch.share >= rare_share || !(swatches.is_colour_coded || swatch.hugs_edge())) continue;
        swatch.is_mark = swatches.is_colour_coded;
        rare.push_back(&swatch);
        colours.push_back(swatch.colour());
    }
    const ColourTable table(std::move(colours), {.tolerance = alpha, .colour_tolerance = tolerance});
    for (std::size_t image = 0; image < images.size() && !rare.empty(); ++image) {
        std::vector<Bitmap> bits(rare.size(), Bitmap(read_image_size(images[image])));
        read_colour_runs(images[image], table, 1, [&](int y, std::span<const ColourRun> runs) {
            for (const ColourRun& run : runs)
                if (run.match.colour < table.size())
                    fill_run(bits[run.match.colour].edit_row(y), run.begin, run.end);
        });
        for (std::size_t i = 0; i < rare.size(); ++i)
            add_blobs(bits[i], image, *rare[i]);
    }
}

}  // namespace walkbake::init
