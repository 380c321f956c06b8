#pragma once

#include <walkbake/image/image.hpp>
#include <walkbake/path/route.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

struct DrawnLeg {
    std::size_t map = 0;
    Route route;
    Point from;
    Point to;
};

/// Each leg over its map's art, numbered, in rows like the frames of a comic. Of a way with more than
/// sixteen, the first and last eight.
[[nodiscard]] Image legs_picture(const World& world, std::span<const DrawnLeg> legs);

}  // namespace walkbake
