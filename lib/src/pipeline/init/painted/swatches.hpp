#pragma once

#include "census.hpp"

#include <optional>

namespace walkbake::init {

/// A 4-connected patch of one swatch.
struct SwatchBlob {
    ImagePixel first;  ///< In reading order.
    Rect box;
};

/// A colour that the artist chose, with the near ones that smoothing or compression made of it.
struct Swatch {
    ColourTally exact;
    double share = 0;                    ///< Of all pixels, 0 to 1.
    std::vector<SwatchBlob> blobs = {};  ///< Only of a swatch that is rare.
    bool is_mark = false;  ///< It is a few small blobs or one small cluster, as a key is painted.

    [[nodiscard]] Rgba colour() const { return exact.colour; }
    /// Whether it touches the edge and keeps near it, as an exit does.
    [[nodiscard]] bool hugs_edge() const { return exact.at_edge > 0 && exact.at_rim * 2 >= exact.pixels; }
    /// `yellow`
    [[nodiscard]] std::string name() const;
    /// `4%`
    [[nodiscard]] std::string percent() const;
};

struct Swatches {
    std::vector<Swatch> all;       ///< The commonest first.
    double exact_share = 0;        ///< Of the visible pixels, those that have a swatch's very colour.
    bool is_colour_coded = false;  ///< A legend can name all that is there.
    int tolerance = 0;             ///< For each channel: it takes in the noise, and never two swatches.

    /// The index of the nearest, unless that is far.
    [[nodiscard]] std::optional<std::size_t> find(Rgba colour) const;
};

/// Each channel is full or empty. Such a colour is picked to be told from the art, however little is used.
[[nodiscard]] bool is_signal(Rgba colour);
/// It fills areas, as neither a texture nor a smoothed edge does.
[[nodiscard]] bool is_flat(const ColourTally& tally);

[[nodiscard]] Swatches swatches_of(const Census& census);

/// Whether brightness parts the art better than colours do, as in a scan or a JPEG.
[[nodiscard]] bool is_two_tone(const Swatches& swatches, const LumaSplit& split);

/// Fills in `blobs` and `is_mark`, for pixels with an alpha above `alpha` and within `tolerance` of a swatch.
/// Reads each image once, and holds a bit a pixel for each rare swatch.
void find_blobs(std::span<const InputFile> images, int alpha, int tolerance, Swatches& swatches);

}  // namespace walkbake::init
