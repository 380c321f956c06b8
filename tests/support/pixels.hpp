#pragma once

#include <walkbake/core/bitmap.hpp>
#include <walkbake/image/image.hpp>

#include <functional>

namespace walkbake::test {

inline constexpr Rgba black{0, 0, 0, 255};
inline constexpr Rgba white{255, 255, 255, 255};

inline Bitmap pixels_where(const Image& image, const std::function<bool(Rgba)>& test) {
    Bitmap bits(image.size);
    for (int y = 0; y < image.size.h; ++y) {
        for (int x = 0; x < image.size.w; ++x)
            bits.set(x, y, test(image.row(y)[x]));
    }
    return bits;
}

}  // namespace walkbake::test
