#include <walkbake/draw/art.hpp>
#include <walkbake/draw/overlay.hpp>
#include <walkbake/grid/parts.hpp>
#include <walkbake/image/colour_runs.hpp>
#include <walkbake/image/stretch.hpp>
#include <walkbake/scene/legend.hpp>
#include <walkbake/scene/scene.hpp>

#include <algorithm>

namespace walkbake {
namespace {

/// Which pixels of an image do not show. Art that is read by its colours is opaque, and its ground would hide
/// the layers below.
std::function<bool(Rgba)> hidden_in(const ImageFile& file, bool covers_others) {
    const SolidRule rule = file.solid.rule();
    if (covers_others && file.legend)
        return [&file, table = ColourTable(file.legend->colours, rule)](Rgba pixel) {
            const Legend::Meaning& meaning = file.legend->meanings[table.find(pixel).colour];
            return meaning.is_plain() && meaning.is_solid == file.invert;
        };
    if (covers_others && rule.mode != SolidRule::Mode::alpha)
        return [rule](Rgba pixel) { return !rule.is_solid(pixel); };
    if (rule.background) return [rule](Rgba pixel) { return rule.is_background(pixel); };
    return {};
}

void draw_image_file(Session& session, const Layer& layer, bool is_lowest, std::span<Picture> pictures) {
    const auto& file = std::get<ImageFile>(layer.source);
    const InputFile input = session.open(file.path, layer.place);
    const Size source = read_image_size(input);
    const Size size = size_from(source, layer);
    const auto is_hidden = hidden_in(file, !is_lowest && layer.op != Layer::Op::art);
    std::vector<int> columns;  // The source's, for each of the layer's.
    for (int x = 0; x < source.w; ++x)
        columns.resize(stretched(x + 1, source.w, size.w), x);
    std::vector<Rgba> shown(columns.size());
    read_rows(input, [&](int source_y, std::span<const Rgba> row) {
        if (is_hidden || size.w != source.w) {
            std::transform(columns.begin(), columns.end(), shown.begin(),
                           [&](int x) { return is_hidden && is_hidden(row[x]) ? Rgba{} : row[x]; });
            row = shown;
        }
        for (int y = stretched(source_y, source.h, size.h); y < stretched(source_y + 1, source.h, size.h);
             ++y)
            for (Picture& picture : pictures)
                picture.draw_row(row, layer.offset + Point{0, y}, 1);
    });
}

/// Null unless the layer is an image that pictures can show. An isometric map's art is on the
/// screen's axes, while its other layers are on those of the map.
const ImageFile* image_to_show(const Level& level, const Layer& layer) {
    const bool lines_up = !level.lattice().diamond() || layer.op == Layer::Op::art;
    return lines_up ? std::get_if<ImageFile>(&layer.source) : nullptr;
}

void draw_layer(const Level& level, const Layer& layer, bool is_lowest, std::span<Picture> pictures) {
    const ImageFile* file = image_to_show(level, layer);
    // The costs of a legend show with its walls.
    if (file != nullptr && (!file->legend || layer.op == Layer::Op::solid))
        draw_image_file(level.session(), layer, is_lowest, pictures);
}

void draw_own_layers(const Level& level, std::span<Picture> pictures) {
    const Scene& scene = level.scene();
    for (const Layer& layer : scene.layers)
        draw_layer(level, layer, !scene.art && &layer == &scene.layers.front(), pictures);
}

void draw_gate_layers(const Level& level, std::span<Picture> pictures) {
    for (const GateSpec& gate : level.scene().gates)
        if (const auto* layer = std::get_if<Layer>(&gate.area)) draw_layer(level, *layer, false, pictures);
}

void draw_pieces(Session& session, const Art& art, Picture& picture) {
    constexpr std::int64_t max_pixels = 1 << 24;  // Four bytes each are held at once.
    const Rect view = picture.view();
    int step = 1;
    while (Size{ceil_div(view.w, step), ceil_div(view.h, step)}.area() > max_pixels)
        step *= 2;
    picture.draw_image(paint_art(session, art, view, step), view.corner(), step);
}

}  // namespace

void draw_art(const Level& level, std::span<Picture> pictures) {
    const Scene& scene = level.scene();
    for (Picture& picture : pictures)
        if (scene.art) draw_pieces(level.session(), *scene.art, picture);
    draw_own_layers(level, pictures);
    const auto shows_obstacles = [&](const Layer& layer) {
        return image_to_show(level, layer) && (layer.op == Layer::Op::solid || layer.op == Layer::Op::art);
    };
    if (!scene.art && std::none_of(scene.layers.begin(), scene.layers.end(), shows_obstacles)) {
        const Patch walls{{borrowed(level.walls())}, {}};
        for (Picture& picture : pictures) {
            if (picture.is_isometric()) picture.fill(Rect::at({}, level.size()), palette::white);
            draw_area(picture, level.lattice(), walls, palette::solid, {});
        }
    }
    draw_gate_layers(level, pictures);
}

void draw_image_layers(const Level& level, std::span<Picture> pictures) {
    draw_own_layers(level, pictures);
    draw_gate_layers(level, pictures);
}

Picture picture_of(const Level& level) {
    Picture picture(level.lattice(), Rect::at({}, level.size()));
    draw_art(level, {&picture, 1});
    draw_obstacles(picture, level);
    return picture;
}

Picture grid_picture(const Level& level, const NamedBody& body) {
    if (level.lattice().has_tiles()) return picture_of(level);
    Picture picture(level.lattice(), Rect::at({}, level.size()));
    draw_art(level, {&picture, 1});
    draw_blocked_cells(picture, level.grid(body));
    draw_links(picture, level);
    return picture;
}

void draw_blocked_cells(Picture& picture, const Grid& grid) {
    Bitmap blocked = grid.walkable;
    invert(blocked);
    picture.hatch(blocked, {}, {grid.cell_size, grid.cell_size});
}

void draw_body(Picture& picture, const Body& body, Point position, Rgba colour) {
    const Rect box = body.box_at(picture.lattice().bit_at(position).index());
    draw_area(picture, picture.lattice(), {{borrowed(body.mask().solid)}, box.corner()},
              colour.with_alpha(static_cast<std::uint8_t>(colour.a * 3 / 5)), colour);
}

}  // namespace walkbake
