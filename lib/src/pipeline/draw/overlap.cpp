#include <walkbake/draw/results.hpp>

namespace walkbake {

Picture overlap_picture(Placed a, Placed b, Precision precision) {
    constexpr Rgba black{0, 0, 0, 255};
    constexpr Rgba red{255, 0, 0, 255};
    constexpr Rgba cyan{0, 255, 255, 255};
    constexpr Rgba green{0, 255, 0, 255};

    const Rect both = hull(a.rect(), b.rect());
    Picture picture(both.grown(2 + std::max(both.w, both.h) / 32), black, 512);
    for (const auto& [shape, colour] : {std::pair(a, red), std::pair(b, palette::white)}) {
        const auto box = precision == Precision::bounds ? bounds(shape.mask.solid) : std::nullopt;
        if (box) picture.fill(box->moved(shape.at), colour.with_alpha(110));
        picture.tint(shape.mask.solid, shape.at, colour);
    }
    const auto rect = overlap_rect(a, b, precision);
    if (!rect) return picture;
    if (precision == Precision::bounds) {
        picture.fill(*rect, cyan);
    } else {
        Bitmap shared = cropped(a.mask.solid, rect->moved(Point{} - a.at));
        blend(shared, b.mask.solid, b.at - rect->corner(), Blend::intersect);
        picture.tint(shared, rect->corner(), cyan);
    }
    picture.outline(*rect, green, 2);
    return picture;
}

}  // namespace walkbake
