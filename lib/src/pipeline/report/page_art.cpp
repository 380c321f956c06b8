#include "page_art.hpp"

#include "page_packing.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/io/parallel.hpp>
#include <walkbake/io/path.hpp>

#include <cmath>

namespace walkbake::page {
namespace {

constexpr std::int64_t most_art_pixels = std::int64_t{1} << 26;  // A browser holds four bytes for each.
constexpr int piece_side = 1024;                                 // Pixels, well within any texture limit.

bool has_art(const Scene& scene) {
    return std::any_of(scene.layers.begin(), scene.layers.end(), [](const Layer& layer) {
        return !std::holds_alternative<std::shared_ptr<const Mask>>(layer.source);
    });
}

Picture art_of(const Level& level) {
    const Size size = level.size();
    int reduce = 1;
    while (size.area() / reduce / reduce > most_art_pixels)
        reduce *= 2;
    Picture picture(Rect::at({}, size), palette::ground, 1, ceil_div(std::max(size.w, size.h), reduce));
    draw_art(level, {&picture, 1});
    return picture;
}

Image piece_of(const Image& image, Rect rect) {
    Image piece = Image::filled(rect.size());
    for (int y = 0; y < rect.h; ++y)
        std::copy_n(image.row(rect.y + y).begin() + rect.x, rect.w, piece.edit_row(y).begin());
    return piece;
}

}  // namespace

void write_art(JsonWriter& json, const Level& level) {
    json.begin_array();
    if (has_art(level.scene())) {
        const Picture picture = art_of(level);
        const Rect whole = Rect::at({}, picture.image().size);
        std::vector<Rect> rects;
        for (int y = 0; y < whole.h; y += piece_side)
            for (int x = 0; x < whole.w; x += piece_side)
                rects.push_back(intersection(whole, {x, y, piece_side, piece_side}));

        std::vector<std::string> pngs(rects.size());
        parallel_for(rects.size(), level.session().threads(),
                     [&](std::size_t i, int) { pngs[i] = png_base64(piece_of(picture.image(), rects[i])); });

        const auto scale = static_cast<int>(std::lround(1 / picture.zoom()));
        for (std::size_t i = 0; i < rects.size(); ++i) {
            const auto [x, y, w, h] = rects[i];
            json.begin_object().field("rect", Rect{x * scale, y * scale, w * scale, h * scale});
            json.field("png", pngs[i]).end_object();
        }
    }
    json.end_array();
}

std::size_t Shapes::index_of(const Body& body, const std::string& name) {
    const auto [known, is_new] = indices_.emplace(&body, entries_.size());
    if (is_new) entries_.push_back({&body, name});
    return known->second;
}

std::optional<std::string> Shapes::sprite_of(const Entry& entry) const {
    if (entry.body->shape() != Body::Shape::sprite) return std::nullopt;
    for (const BodySpec& spec : level_.scene().bodies) {
        // A flag may have given the name to another body.
        if (spec.name != entry.name || file_name(spec.spec) != level_.body(spec.name, spec.place).spec)
            continue;
        return png_base64(read_image(level_.session().open(spec.spec, spec.place)));
    }
    return std::nullopt;
}

void Shapes::write(JsonWriter& json) const {
    json.begin_array();
    for (const Entry& entry : entries_) {
        write_bits(json.begin_object().key("pixels"), entry.body->mask().solid);
        json.field("sprite", sprite_of(entry)).end_object();
    }
    json.end_array();
}

}  // namespace walkbake::page
