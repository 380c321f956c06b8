#include "decoder.hpp"

namespace walkbake::image {
namespace {

void look_up_colours(const PixelFormat& format, const Row& row, Rgba* __restrict out) {
    const Byte* const bytes = row.lanes[0];
    const int count = row.count;
    const int depth = format.depth;
    for (int x = 0; x < count; ++x) {
        const int bit = x * depth;
        out[x] = format.palette[(bytes[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1)];
    }
}

void join_lanes(const PixelFormat& format, const Row& row, Rgba* __restrict out) {
    const Byte* const r = row.lanes[format.colour_lane(0)];
    const Byte* const g = row.lanes[format.colour_lane(1)];
    const Byte* const b = row.lanes[format.colour_lane(2)];
    const Byte* const a = format.has_alpha() ? row.lanes[format.alpha_lane()] : r;
    const Byte opaque = format.has_alpha() ? 0 : 255;
    const int count = row.count;
    for (int x = 0; x < count; ++x)
        out[x] = {r[x], g[x], b[x], static_cast<Byte>(a[x] | opaque)};
    if (!format.key) return;
    for (int x = 0; x < count; ++x)
        if (format.is_key(row.lanes, x)) out[x].a = 0;
}

}  // namespace

Lanes PixelFormat::colour_lanes() const {
    Lanes wanted;
    if (key) return wanted.set();
    for (int colour = 0; colour < 3; ++colour)
        wanted.set(colour_lane(colour));
    if (has_alpha()) wanted.set(alpha_lane());
    return wanted;
}

void decode_colours(Decoder& decoder, const Engine& engine,
                    const std::function<void(int y, std::span<const Rgba> row)>& visit) {
    const PixelFormat& format = decoder.format;
    std::vector<Rgba> pixels(decoder.size.w);
    // Interlacing stores all the even rows first, in several passes, and then the odd rows whole.
    Image even = Image::filled({decoder.size.w, decoder.interlaced ? ceil_div(decoder.size.h, 2) : 0});
    decoder.decode(format.colour_lanes(), engine, [&](const Row& row) {
        (format.indexed() ? look_up_colours : join_lanes)(format, row, pixels.data());
        if (decoder.interlaced && row.y % 2 == 0) {
            const std::span<Rgba> out = even.edit_row(row.y / 2);
            for (int i = 0; i < row.count; ++i)
                out[row.x + i * row.step] = pixels[i];
            return;
        }
        if (decoder.interlaced) visit(row.y - 1, even.row(row.y / 2));
        visit(row.y, pixels);
    });
    if (decoder.interlaced && decoder.size.h % 2 == 1) visit(decoder.size.h - 1, even.row(even.size.h - 1));
}

}  // namespace walkbake::image

namespace walkbake {

void read_rows(const InputFile& file, const std::function<void(int y, std::span<const Rgba> row)>& visit) {
    image::decode_colours(*image::open_image(file), {}, visit);
}

Image read_image(const InputFile& file) {
    const std::unique_ptr<image::Decoder> decoder = image::open_image(file);
    Image art{decoder->size, {}};
    art.pixels.reserve(static_cast<std::size_t>(art.size.area()));
    image::decode_colours(*decoder, {}, [&art](int /*y*/, std::span<const Rgba> row) {
        art.pixels.insert(art.pixels.end(), row.begin(), row.end());
    });
    return art;
}

std::optional<Rgba> nearest_to_solid(const InputFile& file, const SolidRule& rule) {
    const auto shortfall = [&rule](Rgba p) {
        const auto squared = [](int n) { return n * n; };
        const int faintness = squared(std::max(0, rule.tolerance + 1 - p.a));
        switch (rule.mode) {
        case SolidRule::Mode::dark:
            return faintness + squared(std::max(0, SolidRule::luma(p) + 1 - rule.threshold));
        case SolidRule::Mode::light:
            return faintness + squared(std::max(0, rule.threshold - SolidRule::luma(p)));
        case SolidRule::Mode::colour: return faintness + squared(rule.distance(p));
        default: return faintness;
        }
    };
    std::optional<Rgba> nearest;
    int least = 0;
    read_rows(file, [&](int /*y*/, std::span<const Rgba> row) {
        for (const Rgba pixel : row) {
            if (pixel.a == 0 || rule.is_background(pixel) || (nearest && shortfall(pixel) >= least)) continue;
            nearest = pixel;
            least = shortfall(pixel);
        }
    });
    return nearest;
}

Rgba over(Rgba top, Rgba below) {
    if (top.a == 0) return below;
    if (top.a == 255 || below.a == 0) return top;
    // Both weights count 255ths of an alpha step.
    const int upper = top.a * 255;
    const int lower = below.a * (255 - top.a);
    const int total = upper + lower;
    const auto mix = [&](int a, int b) {
        return static_cast<std::uint8_t>((a * upper + b * lower + total / 2) / total);
    };
    return {mix(top.r, below.r), mix(top.g, below.g), mix(top.b, below.b),
            static_cast<std::uint8_t>((total + 127) / 255)};
}

}  // namespace walkbake
