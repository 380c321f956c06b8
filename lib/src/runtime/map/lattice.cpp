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

BitArea Lattice::tiles_along_middle(Rect pixels) const {
    if (!has_tiles_) return {};
    Bit first = bit_at({pixels.x + pixels.w / 2, pixels.y + pixels.h / 2});
    Bit last = first;
    const Bit top_left = bit_at(pixels.corner());
    const Bit bottom_right = bit_at({pixels.right() - 1, pixels.bottom() - 1});
    if (pixels.w > pixels.h) {
        first.x = top_left.x;
        last.x = bottom_right.x;
    } else if (pixels.h > pixels.w) {
        first.y = top_left.y;
        last.y = bottom_right.y;
    }
    const Rect line =
        intersection({first.x, first.y, last.x - first.x + 1, last.y - first.y + 1}, Rect::at({}, bits_));
    return line.empty() ? BitArea() : BitArea{line};
}

BitArea Lattice::bits_under(Rect pixels) const {
    return centres_in(pixels).empty() ? tiles_along_middle(pixels) : BitArea{bits_in(pixels)};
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
    return tiles.rect().empty() ? tiles_along_middle(used->moved(pixels.at)) : BitArea::of(std::move(tiles));
}

}  // namespace walkbake
