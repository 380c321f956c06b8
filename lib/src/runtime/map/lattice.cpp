#include <walkbake/grid/parts.hpp>
#include <walkbake/map/lattice.hpp>

namespace walkbake {

Lattice::Lattice(const Tiling& tiling, Size pixels)
    : size_(pixels), bits_(tiling.cells), bit_size_(tiling.cell_size), offset_(tiling.offset),
      has_tiles_(true), wraps_x_(tiling.wraps_x), wraps_y_(tiling.wraps_y) {}

Rect Lattice::pixels_in(Rect box) const {
    if (box.empty()) return box;
    return hull(pixels_of({box.x, box.y}), pixels_of({box.right() - 1, box.bottom() - 1}));
}

Radius Lattice::radius_of(double x, double y) const {
    // Nothing lies further off than this, and it bounds the work.
    const double across = bits_.w + bits_.h;
    return {std::min(x / bit_size_.w, across), std::min(y / bit_size_.h, across)};
}

BitArea Lattice::bits_under(Rect pixels) const {
    if (has_tiles_) return BitArea::of(cells_under(pixels, tiling()));
    return {intersection(pixels, Rect::at({}, size_))};
}

BitArea Lattice::bits_under(const Patch& pixels) const {
    return BitArea::of(has_tiles_ ? cells_under(pixels, tiling()) : trimmed(pixels, Rect::at({}, size_)));
}

}  // namespace walkbake
