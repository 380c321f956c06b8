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

/// False if the layer has no art.
bool draw_layer(Session& session, const Layer& layer, bool is_lowest, std::span<Picture> pictures) {
    if (const auto* file = std::get_if<ImageFile>(&layer.source)) {
        // The costs of a legend show with its walls.
        if (!file->legend || layer.op == Layer::Op::solid)
            draw_image_file(session, layer, is_lowest, pictures);
        return true;
    }
    const auto* image = std::get_if<std::shared_ptr<const Image>>(&layer.source);
    if (image == nullptr) return false;
    for (Picture& picture : pictures)
        picture.draw_image(**image, layer.offset, static_cast<int>(layer.scale));
    return true;
}

}  // namespace

void draw_art(const Level& level, std::span<Picture> pictures) {
    // An isometric map's art is on the screen's axes, while its other layers are on those of the map.
    const bool is_isometric = level.lattice().diamond().has_value();
    const bool is_projected = !pictures.empty() && pictures.front().is_isometric();
    const auto lines_up = [&](const Layer& layer) {
        return is_projected == (is_isometric && layer.op == Layer::Op::art);
    };

    const std::vector<Layer>& layers = level.scene().layers;
    bool shows_obstacles = false;
    for (const Layer& layer : layers) {
        if (!lines_up(layer) || !draw_layer(level.session(), layer, &layer == &layers.front(), pictures))
            continue;
        shows_obstacles = shows_obstacles || layer.op == Layer::Op::solid || layer.op == Layer::Op::art;
    }
    if (!shows_obstacles) {
        const Patch walls{{borrowed(level.walls())}, {}};
        for (Picture& picture : pictures) {
            if (is_projected) picture.fill(Rect::at({}, level.size()), palette::white);
            draw_area(picture, level.lattice(), walls, palette::solid, {});
        }
    }
    for (const GateSpec& gate : level.scene().gates)
        if (const auto* layer = std::get_if<Layer>(&gate.area); layer != nullptr && lines_up(*layer))
            draw_layer(level.session(), *layer, false, pictures);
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
