#include <walkbake/grid/parts.hpp>
#include <walkbake/map/lattice.hpp>

namespace walkbake {

Lattice::Lattice(const Tiling& tiling, Size pixels)
    : size_(pixels), bits_(tiling.cells), bit_size_(tiling.cell_size), offset_(tiling.offset),
      diamond_(tiling.diamond), has_tiles_(true), wraps_x_(tiling.wraps_x), wraps_y_(tiling.wraps_y) {}

Rect Lattice::pixels_in(Rect box) const {
    if (box.empty()) return box;
    return hull(pixels_of({box.x, box.y}), pixels_of({box.right() - 1, box.bottom() - 1}));
}

Radius Lattice::radius_of(double x, double y) const {
    // Nothing lies further off than this, and it bounds the work.
    const double across = bits_.w + bits_.h;
    return {std::min(x / bit_size_.w, across), std::min(y / bit_size_.h, across)};
}

Rect Lattice::centres_in(Rect pixels) const {
    const Rect from_centre = pixels.moved(Point{} - pixel_of({}));
    const Point first{ceil_div(from_centre.x, bit_size_.w), ceil_div(from_centre.y, bit_size_.h)};
    const Point end{ceil_div(from_centre.right(), bit_size_.w), ceil_div(from_centre.bottom(), bit_size_.h)};
    return {first.x, first.y, end.x - first.x, end.y - first.y};
}

BitArea Lattice::tile_under_centre(Rect pixels) const {
    const Bit bit = bit_at({pixels.x + pixels.w / 2, pixels.y + pixels.h / 2});
    return has_tiles_ && contains(bit) ? BitArea::of(bit) : BitArea();
}

BitArea Lattice::bits_under(Rect pixels) const {
    return centres_in(pixels).empty() ? tile_under_centre(pixels) : BitArea{bits_in(pixels)};
}

BitArea Lattice::bits_under(const Patch& pixels) const {
    if (!has_tiles_) return BitArea::of(trimmed(pixels, Rect::at({}, size_)));
    const std::optional<Rect> used = bounds(pixels.mask.solid);
    if (!used) return {};
    const Rect box = bits_in(used->moved(pixels.at));
    Patch tiles{{Bitmap(box.size())}, box.corner()};
    for (int y = 0; y < box.h; ++y)
        for (int x = 0; x < box.w; ++x)
            if (pixels.mask.solid.test(pixel_of({box.x + x, box.y + y}) - pixels.at))
                tiles.mask.solid.set(x, y);
    tiles = trimmed(tiles, box);
    return tiles.rect().empty() ? tile_under_centre(used->moved(pixels.at)) : BitArea::of(std::move(tiles));
}

}  // namespace walkbake
