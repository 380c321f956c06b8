#pragma once

#include <walkbake/io/session.hpp>
#include <walkbake/scene/scene.hpp>

#include <map>

namespace walkbake {

/// Pixels of one colour that join along their sides.
struct Blob {
    std::size_t colour = 0;  ///< An index into its legend's meanings.
    std::vector<Rect> runs;  ///< One pixel high, in reading order.
};

/// What a legend makes of a layer, at the layer's size and not yet moved by its offset.
struct PaintedImage {
    Bitmap walls;
    std::map<double, Bitmap> costs;  ///< Those that some pixel has.
    std::vector<Blob> blobs;         ///< In the reading order of their first pixels.
    std::vector<bool> is_used;       ///< For each meaning, whether some pixel has it.
};

/// `layer` is an image file with a legend. It is read once, as a stream.
[[nodiscard]] PaintedImage read_painted(Session& session, const Layer& layer);

}  // namespace walkbake
