#pragma once

#include <walkbake/core/mask.hpp>
#include <walkbake/space/body.hpp>

#include <initializer_list>
#include <string_view>

namespace walkbake::test {

/// SplitMix64 (Steele, Lea and Flood, 2014). Unlike <random>'s distributions, the same everywhere.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
        return z ^ (z >> 31);
    }
    /// From `low` to `high`, both included.
    int between(int low, int high) { return low + static_cast<int>(next() % (high - low + 1)); }
    bool percent(int chance) { return between(0, 99) < chance; }
    Point point_in(Rect r) { return {between(r.x, r.right() - 1), between(r.y, r.bottom() - 1)}; }
    Size size_up_to(int w, int h) { return {between(1, w), between(1, h)}; }

private:
    std::uint64_t state_;
};

/// Each bit set with the given chance.
Bitmap noise(Random& random, Size size, int percent);
/// `count` obstacles: boxes, ellipses, thin walls and specks.
Mask random_map(Random& random, Size size, int count);
/// A box, an ellipse or a ragged sprite.
Body random_body(Random& random, int max_side);
/// A bitmap drawn as text, with `#` for a set bit.
Bitmap drawn(std::initializer_list<std::string_view> rows);
/// The per-pixel twin of free space.
bool can_stand(const Mask& mask, const Body& body, Point position);

}  // namespace walkbake::test
