#pragma once

#include <walkbake/core/bitmap.hpp>

#include <string>

namespace walkbake::bench {

inline constexpr int cell_side = 16;
inline constexpr int body_side = 24;

struct Layer {
    std::string name;
    std::string path;
    bool dark = false;  ///< The image is opaque, and its dark pixels are solid.
};

struct Baked {
    Bitmap walkable;
    std::int64_t regions = 0;

    friend bool operator==(const Baked&, const Baked&) = default;
};

/// Decodes the file in its own channels, and does nothing with it.
void stb_decode(const Layer& layer);
/// The same with libspng.
void spng_decode(const Layer& layer);
/// The solid pixels of what stb_image decodes.
[[nodiscard]] Bitmap stb_mask(const Layer& layer);

/// Read, threshold, dilate, reduce and label, on one thread.
[[nodiscard]] Baked opencv_bake(const Layer& layer);

/// The contents of a PNG's data chunks, joined.
[[nodiscard]] std::string zlib_stream_of(const Layer& layer);
/// Inflates that through a buffer that stays in cache, with ISA-L's check of the Adler-32 or without.
void isal_inflate(const std::string& stream, bool checked);

}  // namespace walkbake::bench
