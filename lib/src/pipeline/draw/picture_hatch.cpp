// The one look of all that blocks. Any tint is lost on art of its own colour, and any hue on some eyes, but
// no art is both light and dark.

#include <walkbake/draw/picture.hpp>
#include <walkbake/image/solid_rule.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace walkbake {
namespace {

/// `across` counts stripes' widths. Between the stripes the art keeps its hues.
Rgba hatch_colour(int across) {
    constexpr int period = 6;
    if (across % period == 0) return palette::white.with_alpha(185);
    return palette::ink.with_alpha(across % period == 1 ? 185 : 50);
}

/// A red that is far from `art` in lightness.
Rgba edge_colour_on(Rgba art) {
    return SolidRule::luma(art) < 120 ? Rgba{255, 176, 176, 255} : Rgba{128, 0, 24, 255};
}

/// For a pixel that is covered by `share` of 255. Small shares count for more, so that thin walls stay.
Rgba by_share(Rgba colour, int share) {
    return colour.with_alpha(static_cast<std::uint8_t>(colour.a * std::sqrt(share / 255.0)));
}

}  // namespace

void Picture::hatch(const Bitmap& bits, Point at, Size scale) {
    Image cover = std::exchange(image_, Image::filled(image_.size, {0, 0, 0, 255}));
    tint(bits, at, palette::white, scale);
    std::swap(cover, image_);
    const Size size = image_.size;
    const auto share_at = [&](int x, int y) -> int {
        return cover.row(std::clamp(y, 0, size.h - 1))[std::clamp(x, 0, size.w - 1)].r;
    };
    // A large picture is looked at reduced, and there thin stripes would run together.
    const int stripe = std::max(2, (std::max(size.w, size.h) + 256) / 512);
    for (int y = 0; y < size.h; ++y) {
        const std::span<const Rgba> shares = cover.row(y);
        const std::span<Rgba> row = image_.edit_row(y);
        for (int x = 0; x < size.w; ++x) {
            const int share = shares[x].r;
            if (share == 0) continue;
            const int least =
                std::min({share_at(x - 1, y), share_at(x + 1, y), share_at(x, y - 1), share_at(x, y + 1)});
            const Rgba colour = least == 0 ? edge_colour_on(row[x]) : hatch_colour((x + y) / stripe);
            row[x] = over(by_share(colour, share), row[x]);
        }
    }
}

}  // namespace walkbake
