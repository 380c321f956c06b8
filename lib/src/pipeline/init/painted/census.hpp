#pragma once

#include <walkbake/core/geometry.hpp>
#include <walkbake/image/solid_rule.hpp>
#include <walkbake/io/input.hpp>

#include <array>
#include <unordered_map>

namespace walkbake::init {

/// A pixel of one of several images.
struct ImagePixel {
    std::size_t image = 0;
    Point at;
};

struct Histogram {
    std::array<std::int64_t, 256> counts{};

    /// Of the values from `low` to `high`, both included.
    [[nodiscard]] std::int64_t sum(int low, int high) const;
};

/// What was seen of one exact colour.
struct ColourTally {
    Rgba colour;
    std::int64_t pixels = 0;
    std::int64_t flat = 0;     ///< Those that end a square of two by two such pixels.
    std::int64_t at_edge = 0;  ///< Those in an image's outermost rows and columns.
    std::int64_t at_rim = 0;   ///< Those in its outer sixth.
    ImagePixel sample = {};    ///< The middle of its longest run.
    int longest_run = 0;
};

/// The pixels of some images, counted.
struct Census {
    Histogram alpha;
    Histogram shadow;  ///< The alpha of translucent pixels whose neighbours left and above are much alike.
    Histogram luma;    ///< Of visible pixels.
    std::unordered_map<std::uint32_t, ColourTally> colours;  ///< Of visible pixels, whatever their alpha.

    [[nodiscard]] std::int64_t pixels() const { return alpha.sum(0, 255); }
};

/// Reads each image once, as a stream. Past 2^18 colours, further ones are rounded to five bits a channel.
[[nodiscard]] Census census_of(std::span<const InputFile> images);

/// The highest alpha of the shadows and glows; 0 if they are too few to matter, or are all that there is.
[[nodiscard]] int shadow_tolerance(const Census& census);

struct LumaSplit {
    int threshold = 0;
    double clarity = 0;  ///< The share of the luma's variance that lies between the two sides, 0 to 1.
};

/// The luma that best parts dark from light, by Otsu, "A threshold selection method from gray-level
/// histograms" (1979). Where several part them alike, the one nearest to the default.
[[nodiscard]] LumaSplit split_luma(const Census& census);

/// Transparent for a point outside.
[[nodiscard]] std::vector<Rgba> pixels_at(const InputFile& image, std::span<const Point> points);

}  // namespace walkbake::init
