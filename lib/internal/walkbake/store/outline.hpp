#pragma once

#include <walkbake/store/write.hpp>

namespace walkbake {

/// The parts of a map that the rules of play read. It only refers to the data.
struct MapOutline {
    const std::string& name;
    Size size;             ///< In pixels.
    const Tiling* tiling;  ///< Null under pixel movement. Its sides are not read.
    std::span<const NamedPoint> points;
    std::span<const Gate> gates;
    std::span<const Link> links;
    Radius key_reach;
};

/// A `.wbk` without the sections of its walls, costs and bodies: enough for `read_play_map`, but no `Map`.
void write_outline(const MapOutline& outline, const ByteSink& sink);

}  // namespace walkbake
