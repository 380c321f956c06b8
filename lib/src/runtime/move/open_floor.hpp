#pragma once

#include <walkbake/space/free_space.hpp>

namespace walkbake {

/// Free space with nobody else in it. It copies what a test needs, which keeps that in registers.
class OpenFloor {
public:
    explicit OpenFloor(const FreeSpace& space)
        : words_(space.open.words().data()), stride_(space.open.stride()), width_(space.size().w),
          height_(space.size().h) {}

    [[nodiscard]] bool allows(Point p) const {
        const auto x = static_cast<unsigned>(p.x);
        const auto y = static_cast<unsigned>(p.y);
        return x < width_ && y < height_ &&
               ((words_[y * stride_ + x / word_bits] >> (x % word_bits)) & 1) != 0;
    }
    void refused(Point, Point) const {}
    [[nodiscard]] bool admits(Point, Point) const { return true; }
    [[nodiscard]] bool enter(Point) const { return true; }

private:
    const Word* words_;
    unsigned stride_;
    unsigned width_;
    unsigned height_;
};

}  // namespace walkbake
