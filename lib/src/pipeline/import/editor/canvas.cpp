#include "canvas.hpp"

#include <walkbake/core/limits.hpp>

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace walkbake {
namespace {

/// Four bytes each are held at once. A larger map shows its mask in pictures.
constexpr std::int64_t max_art_pixels = limits::map_pixels / 16;

/// Enough to draw the whole map a pixel at a time 8 times, or a word at a time 500 times.
std::int64_t allowance_for(Size size) {
    return limits::map_pixels + 8 * size.area();
}

std::int64_t words_in(Rect area) {
    return std::int64_t{area.w / word_bits + 1} * area.h + 1;
}

std::string cache_key(const Sheet& sheet) {
    const Rgba key = sheet.key.value_or(Rgba{});
    const void* embedded = sheet.embedded.empty() ? nullptr : sheet.embedded.data();
    return fmt::format("{},{},{},{} {} {}", key.r, key.g, key.b, key.a, embedded, sheet.path);
}

/// The common tile: one word wide, and wholly inside the map.
void unite_narrow(Bitmap& target, const Bitmap& source, Point at) {
    const int shift = at.x % word_bits;
    const bool spills = shift + source.width() > word_bits;
    Word* first = &target.edit_row(at.y)[at.x / word_bits];
    std::size_t offset = 0;
    for (const Word bits : source.words()) {
        first[offset] |= bits << shift;
        if (spills) first[offset + 1] |= bits >> (word_bits - shift);
        offset += target.stride();
    }
}

}  // namespace

Canvas::Canvas(Session& session, std::int64_t width, std::int64_t height, SolidChoice solid, Place place)
    : session_(session), solid_(solid), place_(std::move(place)) {
    require_map_size(width, height, place_);
    mask_.solid = Bitmap({static_cast<int>(width), static_cast<int>(height)});
    allowance_ = allowance_for(mask_.size());
}

void Canvas::charge(std::int64_t steps) {
    allowance_ -= steps;
    if (allowance_ < 0) {
        throw Error(place_, "drawing this map would cover it hundreds of times over",
                    "look for a tile, an object or a layer whose size is wrong");
    }
}

InputFile Canvas::open(const Sheet& sheet) {
    if (!sheet.embedded.empty()) return InputFile::from_memory(sheet.path, sheet.embedded);
    return session_.open(sheet.path, sheet.named_at());
}

const ImageMask& Canvas::pixels_of(const Sheet& sheet) {
    std::string key = cache_key(sheet);
    if (const auto known = solid_sheets_.find(key); known != solid_sheets_.end()) return known->second;

    const InputFile file = open(sheet);
    ImageMask pixels = read_mask(file, {solid_.rule(), session_.threads(), /*keep_faint=*/!solid_.tolerance});
    if (sheet.key) {
        const SolidRule is_key{.mode = SolidRule::Mode::colour, .colour = *sheet.key};
        const Bitmap keyed = read_mask(file, {is_key, session_.threads()}).mask.solid;
        blend(pixels.mask.solid, keyed, {}, Blend::subtract);
        blend(pixels.faint, keyed, {}, Blend::subtract);
    }
    charge(words_in(pixels.mask.solid.rect()));
    return solid_sheets_[std::move(key)] = std::move(pixels);
}

Tally Canvas::tally_of(const Sheet& sheet, Rect part) {
    const ImageMask& pixels = pixels_of(sheet);
    charge(words_in(part));
    const auto count = [part](const Bitmap& bits) {
        const Rect inside = intersection(part, bits.rect());
        std::int64_t sum = 0;
        for (int y = inside.y; y < inside.bottom(); ++y)
            sum += count_run(bits.row(y), inside.x, inside.right());
        return sum;
    };
    return {count(pixels.mask.solid), count(pixels.faint)};
}

const Image& Canvas::art_of(const Sheet& sheet) {
    std::string key = cache_key(sheet);
    if (const auto known = art_sheets_.find(key); known != art_sheets_.end()) return known->second;

    const InputFile file = open(sheet);
    const Size size = read_image_size(file);
    if (size.area() > max_art_pixels) {
        throw Error({sheet.path}, fmt::format("{}x{} pixels is too large to hold", size.w, size.h), "");
    }
    charge(size.area());
    Image image = read_image(file);
    for (Rgba& pixel : image.pixels) {
        if (sheet.key == pixel.with_alpha(255)) pixel = {};
    }
    return art_sheets_[std::move(key)] = std::move(image);
}

Patch Canvas::patch_of(const Figure& figure, Rect clip) {
    const Rect area = intersection(reach_of(figure), clip);
    const bool by_pixel = figure.kind == Figure::Kind::ellipse || figure.kind == Figure::Kind::capsule;
    const auto edges = static_cast<std::int64_t>(figure.points.size());
    charge(by_pixel ? area.size().area() : 8 * words_in(area) + edges * (area.h + 1));
    return rasterize(figure, clip);
}

Patch Canvas::patch_of(const Bitmap& source, Rect part, const Affine& place, Rect clip) {
    const Rect area = intersection(reach_of(Figure::box(part.size(), place)), clip);
    charge(place.whole_shift() ? 8 * words_in(area) : area.size().area());
    return rasterize(source, part, place, clip);
}

void Canvas::block(const Patch& patch, Point moved_by) {
    const Rect area = patch.rect().moved(moved_by);
    const Rect inside = intersection(area, rect());
    charge(words_in(inside));
    if (inside.empty()) return;
    if (inside == area && area.w <= word_bits) {
        unite_narrow(mask_.solid, patch.mask.solid, area.corner());
    } else {
        blend(mask_.solid, patch.mask.solid, area.corner(), Blend::unite);
    }
}

void Canvas::block(Rect area) {
    charge(words_in(intersection(area, rect())));
    fill(mask_.solid, area);
}

void Canvas::clear(Rect area) {
    charge(words_in(intersection(area, rect())));
    fill(mask_.solid, area, false);
}

void Canvas::try_art(const std::function<void()>& draw) {
    const std::int64_t for_mask = std::exchange(allowance_, allowance_for(mask_.size()));
    try {
        draw();
    } catch (const Error& error) {
        if (!std::exchange(art_failed_, true)) {
            session_.note(error.place(), "the picture lacks some art: " + error.problem());
        }
    }
    allowance_ = for_mask;
}

Image& Canvas::art() {
    if (mask_.size().area() > max_art_pixels)
        throw Error(place_, "the map is too large to draw in colour", "");
    if (art_.pixels.empty()) art_ = Image::filled(mask_.size());
    return art_;
}

void Canvas::show(const Image& source, Rect part, const Affine& place, Rgba tint) {
    part = intersection(part, Rect::at({}, source.size));
    const Rect area = intersection(reach_of(Figure::box(part.size(), place)), rect());
    charge(area.size().area() + 1);
    Image& target = art();
    for_each_sample(area, place, [&](Point pixel, Vec at) {
        const auto from = pixel_in(part, at);
        if (!from) return;
        const Rgba top = tinted(source.row(from->y)[from->x], tint);
        Rgba& below = target.edit_row(pixel.y)[pixel.x];
        if (top.a != 0) below = top.a == 255 ? top : over(top, below);
    });
}

void Canvas::show(Rect area, Rgba colour) {
    area = intersection(area, rect());
    charge(area.size().area() + 1);
    Image& target = art();
    for (int y = area.y; y < area.bottom(); ++y) {
        for (Rgba& below : target.edit_row(y).subspan(area.x, area.w))
            below = over(colour, below);
    }
}

void Canvas::finish(Scene& scene) {
    constexpr int notable_percent = 5;  // Smoothed edges alone stay below it.
    if (used_.faint > 0 && used_.faint * 100 >= used_.solid * notable_percent) {
        session_.warn(
            place_,
            fmt::format("{}% of the tiles' solid pixels are faint, like shadows or glows; "
                        "--tolerance {} drops them, and --tolerance 0 keeps them without this warning",
                        (used_.faint * 100 + used_.solid / 2) / used_.solid, faint_alpha));
    }
    scene.size = mask_.size();
    if (!art_.pixels.empty()) {
        scene.layers.push_back({.source = std::make_shared<const Image>(std::move(art_)),
                                .op = Layer::Op::art,
                                .place = place_});
    }
    scene.layers.push_back({.source = std::make_shared<const Mask>(std::move(mask_)), .place = place_});
}

std::optional<Rgba> parse_editor_colour(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 6 && text.size() != 8) return std::nullopt;
    std::uint32_t value = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, value, 16).ptr != end) return std::nullopt;
    if (text.size() == 6) value |= 0xff000000;
    const auto byte = [value](int shift) { return static_cast<std::uint8_t>(value >> shift); };
    return Rgba{byte(16), byte(8), byte(0), byte(24)};
}

Rgba tinted(Rgba colour, Rgba tint) {
    const auto times = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
    return {times(colour.r, tint.r), times(colour.g, tint.g), times(colour.b, tint.b),
            times(colour.a, tint.a)};
}

Rgba opacity_tint(double opacity) {
    return {255, 255, 255, static_cast<std::uint8_t>(std::lround(std::clamp(opacity, 0.0, 1.0) * 255))};
}

}  // namespace walkbake
