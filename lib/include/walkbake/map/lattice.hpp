#pragma once

#include <walkbake/grid/tiling.hpp>
#include <walkbake/store/contents.hpp>

namespace walkbake {

/// Turns pixels into a map's own bits and back. Under pixel movement a bit is a pixel, so code that counts
/// in bits serves both kinds of movement. Cheap to copy.
class Lattice {
public:
    /// For pixel movement.
    explicit Lattice(Size pixels = {}) : size_(pixels), bits_(pixels) {}
    /// For tile movement, in a map of that many pixels.
    Lattice(const Tiling& tiling, Size pixels);

    [[nodiscard]] bool has_tiles() const { return has_tiles_; }
    /// In pixels.
    [[nodiscard]] Size size() const { return size_; }
    /// Columns and rows.
    [[nodiscard]] Size bits() const { return bits_; }
    /// The pixels of one bit.
    [[nodiscard]] Size bit_size() const { return bit_size_; }
    /// Whether a step off one edge comes in at the other.
    [[nodiscard]] bool wraps_x() const { return wraps_x_; }
    [[nodiscard]] bool wraps_y() const { return wraps_y_; }
    /// Set for an isometric map: the pixels of the diamond that a tile is drawn as.
    [[nodiscard]] std::optional<Size> diamond() const { return diamond_; }

    [[nodiscard]] bool contains(Bit bit) const { return Rect::at({}, bits_).contains(bit.index()); }
    [[nodiscard]] Bit bit_at(Point pixel) const {
        return {floor_div(pixel.x - offset_.x, bit_size_.w), floor_div(pixel.y - offset_.y, bit_size_.h)};
    }
    /// The pixel that stands for `bit`: its centre.
    [[nodiscard]] Point pixel_of(Bit bit) const {
        return pixels_of(bit).corner() + Point{bit_size_.w / 2, bit_size_.h / 2};
    }
    [[nodiscard]] Rect pixels_of(Bit bit) const {
        return Rect::at(offset_ + Point{bit.x * bit_size_.w, bit.y * bit_size_.h}, bit_size_);
    }
    /// `box` counts in bits.
    [[nodiscard]] Rect pixels_in(Rect box) const;
    /// Calls `visit(rect)` with the map's pixels under each run of set bits.
    template <class Visit>
    void for_each_rect(const Bitmap& bits, Visit visit) const {
        for (int y = 0; y < bits.height(); ++y)
            for_each_run(bits.row(y), [&](int begin, int end) {
                visit(intersection(pixels_in({begin, y, end - begin, 1}), Rect::at({}, size_)));
            });
    }
    /// How many bits a distance covers that is `x` pixels across and `y` down.
    [[nodiscard]] Radius radius_of(double x, double y) const;

    /// The map's bits whose centres lie in `pixels`.
    [[nodiscard]] Rect bits_in(Rect pixels) const {
        return intersection(centres_in(pixels), Rect::at({}, bits_));
    }
    /// The same, cut to the box round them. If it holds no centre, the tiles along its longer middle line
    /// stand in, or for a square the one under its own centre. Empty if it lies outside the map.
    [[nodiscard]] BitArea bits_under(Rect pixels) const;
    [[nodiscard]] BitArea bits_under(const Patch& pixels) const;

private:
    /// Inside the map or not.
    [[nodiscard]] Rect centres_in(Rect pixels) const;
    [[nodiscard]] BitArea tiles_along_middle(Rect pixels) const;

    Size size_;
    Size bits_;
    Size bit_size_ = {1, 1};
    Point offset_ = {};  ///< The top-left pixel of bit (0,0).
    std::optional<Size> diamond_ = {};
    bool has_tiles_ = false;
    bool wraps_x_ = false;
    bool wraps_y_ = false;
};

}  // namespace walkbake
