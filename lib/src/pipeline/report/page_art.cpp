#include "page_art.hpp"

#include "page_packing.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/io/parallel.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/scene/notation.hpp>
#include <walkbake/scene/scene.hpp>

#include <cmath>

namespace walkbake::page {
namespace {

constexpr int piece_side = 1024;  // Pixels, well within any texture limit.

/// A browser holds four bytes for each, so more are reduced.
constexpr std::int64_t most_painted_pixels = 1 << 26;

bool has_painted_art(const Scene& scene) {
    const auto is_painted = [](const GateSpec& gate) {
        const auto* layer = std::get_if<Layer>(&gate.area);
        return layer != nullptr && std::holds_alternative<ImageFile>(layer->source);
    };
    return has_image_layers(scene) ||
           (scene.art && std::any_of(scene.gates.begin(), scene.gates.end(), is_painted));
}

Picture art_of(const Level& level) {
    const Rect whole = Rect::at({}, level.size());
    const Size size = Picture(level.lattice(), whole, 1, 1).view().size();
    int reduce = 1;
    while (size.area() / reduce / reduce > most_painted_pixels)
        reduce *= 2;
    const int side = ceil_div(std::max(size.w, size.h), reduce);
    if (level.scene().art) {
        // The browser draws its tiles, which must show through.
        Picture picture(level.lattice(), whole, 1, side, Rgba{});
        draw_image_layers(level, {&picture, 1});
        return picture;
    }
    Picture picture(level.lattice(), whole, 1, side);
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

void write_painted_art(JsonWriter& json, const Level& level) {
    json.begin_array();
    if (has_painted_art(level.scene())) {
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
            json.begin_object().field(
                "rect", Rect{x * scale, y * scale, w * scale, h * scale}.moved(picture.view().corner()));
            json.field("png", pngs[i]).end_object();
        }
    }
    json.end_array();
}

void write_patch(JsonWriter& json, const Patch& patch) {
    write_bits(json.begin_object().field("at", patch.at).key("bits"), patch.mask.solid);
    json.end_object();
}

void write_shape(JsonWriter& json, const Body& body) {
    write_bits(json.key("pixels"), body.mask().solid);
    json.field("anchor", body.anchor());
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
        if (parse_shape(spec.spec, spec.place)) break;  // A capsule is a sprite that has no file.
        // A sprite with an anchor was cut to its solid pixels.
        const auto [path, anchor] = split_anchor(spec.spec);
        const Point corner = anchor ? *anchor - entry.body->anchor() : Point{};
        const Image image = read_image(level_.session().open(std::string(path), spec.place));
        return png_base64(
            piece_of(image, intersection(Rect::at({}, image.size), Rect::at(corner, entry.body->size()))));
    }
    return std::nullopt;
}

void Shapes::write(JsonWriter& json) const {
    json.begin_array();
    for (const Entry& entry : entries_) {
        write_shape(json.begin_object(), *entry.body);
        json.field("sprite", sprite_of(entry)).end_object();
    }
    json.end_array();
}

}  // namespace walkbake::page
