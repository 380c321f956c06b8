#include <walkbake/draw/art.hpp>
#include <walkbake/draw/overlay.hpp>
#include <walkbake/grid/parts.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/scene/scene.hpp>

namespace walkbake {
namespace {

/// False if the layer has no art.
bool draw_layer(Session& session, const Layer& layer, bool is_lowest, std::span<Picture> pictures) {
    if (const auto* file = std::get_if<ImageFile>(&layer.source)) {
        // Art that is read by its colours is opaque, and its background would hide the layers below.
        const SolidRule rule = file->solid.rule();
        const bool cut_out = !is_lowest && layer.op != Layer::Op::art && rule.mode != SolidRule::Mode::alpha;
        const auto is_hidden = [&](Rgba pixel) {
            return cut_out ? !rule.is_solid(pixel) : rule.is_background(pixel);
        };
        std::vector<Rgba> cut;
        read_rows(session.open(file->path, layer.place), [&](int y, std::span<const Rgba> row) {
            if (cut_out || rule.background) {
                cut.assign(row.begin(), row.end());
                std::replace_if(cut.begin(), cut.end(), is_hidden, Rgba{});
                row = cut;
            }
            for (Picture& picture : pictures)
                picture.draw_row(row, layer.offset + Point{0, y * layer.scale}, layer.scale);
        });
        return true;
    }
    const auto* image = std::get_if<std::shared_ptr<const Image>>(&layer.source);
    if (image == nullptr) return false;
    for (Picture& picture : pictures)
        picture.draw_image(**image, layer.offset, layer.scale);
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
    draw_tile_rules(picture, level);
    return picture;
}

Picture grid_picture(const Level& level, const NamedBody& body) {
    Picture picture = picture_of(level);
    if (level.lattice().has_tiles()) return picture;
    draw_blocked_cells(picture, level.grid(body));
    draw_links(picture, level);
    return picture;
}

void draw_blocked_cells(Picture& picture, const Grid& grid) {
    Bitmap blocked = grid.walkable;
    invert(blocked);
    const Size cell{grid.cell_size, grid.cell_size};
    if (cell.w * picture.zoom() < least_outlined_cell)
        return picture.tint(blocked, {}, palette::blocked.with_alpha(96), cell);
    picture.tint(blocked, {}, palette::dusk, cell);
    picture.trace_edges(blocked, {}, palette::blocked, cell);
}

void draw_body(Picture& picture, const Body& body, Point position, Rgba colour) {
    const Rect box = body.box_at(picture.lattice().bit_at(position).index());
    draw_area(picture, picture.lattice(), {{borrowed(body.mask().solid)}, box.corner()},
              colour.with_alpha(static_cast<std::uint8_t>(colour.a * 3 / 5)), colour);
}

}  // namespace walkbake
