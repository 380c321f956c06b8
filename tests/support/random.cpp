#include "random.hpp"

namespace walkbake::test {

Bitmap noise(Random& random, Size size, int percent) {
    Bitmap bits(size);
    for (int y = 0; y < size.h; ++y)
        for (int x = 0; x < size.w; ++x)
            bits.set(x, y, random.percent(percent));
    return bits;
}

Mask random_map(Random& random, Size size, int count) {
    Bitmap solid(size);
    for (int i = 0; i < count; ++i) {
        const Point at = random.point_in(solid.rect().grown(2));
        const Size extent = random.size_up_to(size.w / 4 + 1, size.h / 4 + 1);
        const int thin = random.between(1, 3);
        switch (random.between(0, 4)) {
        case 0: fill(solid, Rect::at(at, extent)); break;
        case 1: blend(solid, Body::ellipse(extent)->mask().solid, at, Blend::unite); break;
        case 2: fill(solid, Rect::at(at, {extent.w * 2, thin})); break;
        case 3: fill(solid, Rect::at(at, {thin, extent.h * 2})); break;
        default: fill(solid, Rect::at(at, {1, 1}));
        }
    }
    return {solid};
}

Body random_body(Random& random, int max_side) {
    const Size size = random.size_up_to(max_side, max_side);
    const int shape = random.between(0, 2);
    if (shape == 0) return *Body::box(size);
    if (shape == 1) return *Body::ellipse(size);
    Bitmap pixels = noise(random, size, random.between(10, 90));
    const Point sure = random.point_in(pixels.rect());
    pixels.set(sure.x, sure.y);
    return *Body::sprite({pixels});
}

Bitmap drawn(std::initializer_list<std::string_view> rows) {
    Bitmap bits({static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())});
    for (int y = 0; y < bits.height(); ++y)
        for (int x = 0; x < bits.width(); ++x)
            bits.set(x, y, rows.begin()[y].at(x) == '#');
    return bits;
}

bool can_stand(const Mask& mask, const Body& body, Point position) {
    if (!mask.solid.rect().contains(position)) return false;
    const Size size = body.size();
    for (int y = 0; y < size.h; ++y) {
        for (int x = 0; x < size.w; ++x) {
            const Point pixel{position.x - size.w / 2 + x, position.y - size.h / 2 + y};
            if (body.mask().solid.test(x, y) &&
                (!mask.solid.rect().contains(pixel) || mask.solid.test(pixel)))
                return false;
        }
    }
    return true;
}

}  // namespace walkbake::test
