#pragma once

#include <walkbake/core/bitmap.hpp>

/// An image at another size. Each of its pixels has the source pixel under its centre.
namespace walkbake {

/// Where `source` pixels become `target`: the first whose centre lies on source pixel `index` or past it.
[[nodiscard]] constexpr int stretched(int index, int source, int target) {
    return static_cast<int>((std::int64_t{2} * index * target + source - 1) / (std::int64_t{2} * source));
}

/// The source pixel under the centre of pixel `index` of the target.
[[nodiscard]] constexpr int source_under(int index, int source, int target) {
    return static_cast<int>((std::int64_t{2} * index + 1) * source / (std::int64_t{2} * target));
}

/// The pixels that `part` of the source becomes. In a smaller image that may be none.
[[nodiscard]] constexpr Rect stretched(Rect part, Size source, Size target) {
    const int x = stretched(part.x, source.w, target.w);
    const int y = stretched(part.y, source.h, target.h);
    return {x, y, stretched(part.right(), source.w, target.w) - x,
            stretched(part.bottom(), source.h, target.h) - y};
}

[[nodiscard]] Bitmap stretched(const Bitmap& source, Size target);

}  // namespace walkbake
