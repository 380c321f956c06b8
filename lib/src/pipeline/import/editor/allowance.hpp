#pragma once

#include <walkbake/core/bitmap.hpp>
#include <walkbake/core/limits.hpp>
#include <walkbake/io/error.hpp>

namespace walkbake {

/// A few bytes of a map can ask for any amount of drawing. So all of it is charged against an allowance that
/// grows with the map's size: enough to draw the whole map a pixel at a time 8 times, or a word at a time
/// 500.
class Allowance {
public:
    Allowance(Size map, Place place) : left_(limits::map_pixels + 8 * map.area()), place_(std::move(place)) {}

    /// `steps` are each about the work of one pixel drawn alone. Throws once the allowance is spent.
    void charge(std::int64_t steps) {
        left_ -= steps;
        if (left_ < 0) {
            throw Error(place_, "drawing this map would cover it hundreds of times over",
                        "look for a tile, an object or a layer whose size is wrong");
        }
    }

    /// What it costs to draw `area` a word at a time.
    [[nodiscard]] static std::int64_t words_in(Rect area) {
        return std::int64_t{area.w / word_bits + 1} * area.h + 1;
    }

private:
    std::int64_t left_;
    Place place_;
};

}  // namespace walkbake
