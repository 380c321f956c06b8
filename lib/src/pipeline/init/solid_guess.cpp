#include "solid_guess.hpp"

#include <walkbake/image/read.hpp>

#include <fmt/format.h>

#include <array>
#include <numeric>

namespace walkbake::init {
namespace {

/// Art that is more than half opaque is never taken for a shadow.
constexpr int max_shadow_alpha = 128;
/// From one pixel to the next, a shadow's alpha changes by at most this. A smoothed edge's changes by more.
constexpr int max_shadow_slope = 12;

struct Histogram {
    std::array<std::int64_t, 256> counts{};

    /// Of the values from `low` to `high`, both included.
    [[nodiscard]] std::int64_t sum(int low, int high) const {
        return std::accumulate(counts.begin() + low, counts.begin() + high + 1, std::int64_t{0});
    }
    /// The highest value up to `limit` that occurs, or 0.
    [[nodiscard]] int highest(int limit) const {
        while (limit > 0 && counts[limit] == 0)
            --limit;
        return limit;
    }
};

/// The commonest colours in bounded memory, by Misra and Gries, "Finding repeated elements" (1982).
/// Each count is short by at most a sixteenth of all pixels, and exact for art of up to sixteen colours.
class CommonColours {
public:
    struct Entry {
        Rgba colour;
        std::int64_t count = 0;
    };

    void add(Rgba colour, std::int64_t count) {
        Entry* rarest = entries_.data();
        for (Entry& entry : entries_) {
            if (entry.colour == colour) {
                entry.count += count;
                return;
            }
            if (entry.count < rarest->count) rarest = &entry;
        }
        const std::int64_t cancelled = std::min(count, rarest->count);
        for (Entry& entry : entries_)
            entry.count -= cancelled;
        if (count > cancelled) *rarest = {colour, count - cancelled};
    }
    [[nodiscard]] std::pair<Entry, Entry> top_two() const {
        auto sorted = entries_;
        std::stable_sort(sorted.begin(), sorted.end(), [](Entry a, Entry b) { return a.count > b.count; });
        return {sorted[0], sorted[1]};
    }

private:
    std::array<Entry, 16> entries_;
};

struct PixelCensus {
    Histogram alpha;
    Histogram shadow;  ///< The alpha of translucent pixels whose neighbours left and above are much alike.
    Histogram luma;    ///< Of visible pixels.
    CommonColours colours;

    [[nodiscard]] std::int64_t pixels() const { return alpha.sum(0, 255); }
};

PixelCensus census_of(const InputFile& image) {
    PixelCensus census;
    std::vector<Rgba> above;
    read_rows(image, [&](int, std::span<const Rgba> row) {
        above.resize(row.size());
        for (std::size_t x = 0, end = 0; x < row.size(); x = end) {
            const Rgba pixel = row[x];
            const auto is_alike = [pixel](Rgba other) {
                return other.a > 0 && std::abs(other.a - pixel.a) <= max_shadow_slope;
            };
            for (; end < row.size() && row[end] == pixel; ++end) {
                if (pixel.a > 0 && pixel.a <= max_shadow_alpha && end > 0 && is_alike(row[end - 1]) &&
                    is_alike(above[end])) {
                    ++census.shadow.counts[pixel.a];
                }
            }
            const auto length = static_cast<std::int64_t>(end - x);
            census.alpha.counts[pixel.a] += length;
            if (pixel.a == 0) continue;
            census.luma.counts[SolidRule::luma(pixel)] += length;
            census.colours.add(pixel.with_alpha(255), length);
        }
        above.assign(row.begin(), row.end());
    });
    return census;
}

double percent(std::int64_t part, std::int64_t whole) {
    return 100 * static_cast<double>(part) / static_cast<double>(whole);
}

/// The highest alpha of the shadows and glows; 0 if they are too few to matter, or are all that there is.
int shadow_tolerance(const PixelCensus& census) {
    const std::int64_t visible = census.alpha.sum(1, 255);
    if (census.shadow.sum(1, 255) * 200 < visible) return 0;
    const int highest = census.shadow.highest(max_shadow_alpha);
    return census.alpha.sum(highest + 1, 255) * 50 < visible ? 0 : highest;
}

/// The luma that best parts dark from light, by Otsu, "A threshold selection method from gray-level
/// histograms" (1979). Where several part them alike, the one nearest to the default.
int parting_luma(const Histogram& luma) {
    const auto all = static_cast<double>(luma.sum(0, 255));
    double all_moment = 0;
    for (int value = 0; value < 256; ++value)
        all_moment += static_cast<double>(value * luma.counts[value]);

    const int usual = SolidRule{}.threshold;
    int best = usual;
    double best_spread = 0;
    double dark = 0;
    double dark_moment = 0;
    for (int threshold = 1; threshold < 256; ++threshold) {
        dark += static_cast<double>(luma.counts[threshold - 1]);
        dark_moment += static_cast<double>((threshold - 1) * luma.counts[threshold - 1]);
        if (dark == 0 || dark == all) continue;
        const double gap = dark_moment / dark - (all_moment - dark_moment) / (all - dark);
        const double spread = dark * (all - dark) * gap * gap;
        if (spread > best_spread || (spread == best_spread && threshold <= usual)) {
            best = threshold;
            best_spread = spread;
        }
    }
    return best;
}

/// The rarer colour of two-colour art, if it is a hue or brightness cannot tell it from the other.
std::optional<Rgba> key_colour(const PixelCensus& census) {
    const auto [first, second] = census.colours.top_two();
    if (second.count == 0 || percent(first.count + second.count, census.pixels()) < 98) return std::nullopt;
    const auto [low, high] = std::minmax({second.colour.r, second.colour.g, second.colour.b});
    const bool is_as_bright = SolidRule::luma(first.colour) == SolidRule::luma(second.colour);
    return high - low >= 96 || is_as_bright ? std::optional(second.colour) : std::nullopt;
}

void propose_mode(const InputFile& image, const PixelCensus& census, LayerProposal& layer) {
    SolidRule& rule = layer.rule;
    const std::int64_t clear = census.alpha.sum(0, rule.tolerance);
    if (clear * 1000 >= census.pixels()) {
        layer.reason = fmt::format("The art is {:.0f}% transparent, so what is painted is solid.",
                                   percent(clear, census.pixels()));
    } else if (const std::optional<Rgba> key = key_colour(census)) {
        rule.mode = SolidRule::Mode::colour;
        rule.colour = *key;
        layer.reason = "The art is opaque and has two main colours. The rarer is taken as solid.";
    } else if (census.luma.counts[census.luma.highest(255)] == census.alpha.sum(1, 255)) {
        throw Error({image.path()}, "the art is opaque and equally bright all over, so it shows no obstacles",
                    "export the obstacle layer alone, or name its colour with --solid '#RRGGBB'");
    } else {
        rule.mode = SolidRule::Mode::dark;
        layer.reason = "The art is opaque, so its dark parts are taken as solid. "
                       "If the walls are the light parts, write \"light\".";
    }
}

}  // namespace

LayerProposal propose_layer(const InputFile& image, const SolidChoice& given) {
    const PixelCensus census = census_of(image);
    LayerProposal layer{image.path(), given.rule(), "Solid pixels are chosen as the command line said."};
    SolidRule& rule = layer.rule;
    if (!given.tolerance) rule.tolerance = shadow_tolerance(census);
    if (!given.mode) propose_mode(image, census, layer);
    if (!given.threshold && (rule.mode == SolidRule::Mode::dark || rule.mode == SolidRule::Mode::light)) {
        rule.threshold = parting_luma(census.luma);
    }
    if (!given.tolerance && rule.tolerance > 0) {
        layer.reason += fmt::format(
            " Shadows or glows with an alpha of up to {} make {:.0f}% of the paint, and drop out.",
            rule.tolerance, percent(census.alpha.sum(1, rule.tolerance), census.alpha.sum(1, 255)));
    }
    return layer;
}

}  // namespace walkbake::init
