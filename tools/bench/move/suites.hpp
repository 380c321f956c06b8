#pragma once

#include <walkbake/core/mask.hpp>

namespace walkbake::bench {

/// SplitMix64 (Steele, Lea and Flood, 2014), so that every machine does the same work.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    /// From `low` to `high`, both included.
    int between(int low, int high) {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
        return low + static_cast<int>((z ^ (z >> 31)) % (high - low + 1));
    }
    Point point_in(Rect r) { return {between(r.x, r.right() - 1), between(r.y, r.bottom() - 1)}; }
    /// One of the eight directions.
    Point direction() {
        const int key = (between(0, 7) + 5) % 9;
        return {key % 3 - 1, key / 3 - 1};
    }

private:
    std::uint64_t state_;
};

/// A square map with a wall or a round obstacle for about every `spacing` by `spacing` pixels.
[[nodiscard]] Mask scattered_map(int side, int spacing);

void bench_resolver();
void bench_crowd();
void bench_pairs();
void bench_avoid();

}  // namespace walkbake::bench
