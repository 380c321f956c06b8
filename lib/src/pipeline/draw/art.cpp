#include <walkbake/draw/art.hpp>
#include <walkbake/image/read.hpp>

namespace walkbake {
namespace {

/// False if the layer has no art.
bool draw_layer(Session& session, const Layer& layer, bool is_lowest, std::span<Picture> pictures) {
    if (const auto* file = std::get_if<ImageFile>(&layer.source)) {
        // Art that is read by its colours is opaque, and its background would hide the layers below.
        const SolidRule rule = file->solid.rule();
        const bool cut_out = !is_lowest && layer.op != Layer::Op::art && rule.mode != SolidRule::Mode::alpha;
        std::vector<Rgba> cut;
        read_rows(session.open(file->path, layer.place), [&](int y, std::span<const Rgba> row) {
            if (cut_out) {
                cut.assign(row.begin(), row.end());
                std::replace_if(
                    cut.begin(), cut.end(), [&](Rgba pixel) { return !rule.is_solid(pixel); }, Rgba{});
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
    bool shows_obstacles = false;
    for (const Layer& layer : level.scene().layers)
        if (draw_layer(level.session(), layer, &layer == &level.scene().layers.front(), pictures))
            shows_obstacles = shows_obstacles || layer.op == Layer::Op::solid || layer.op == Layer::Op::art;
    if (!shows_obstacles)
        for (Picture& picture : pictures)
            picture.tint(level.mask().solid, {}, palette::solid);
    for (const GateSpec& gate : level.scene().gates)
        if (const auto* layer = std::get_if<Layer>(&gate.area))
            draw_layer(level.session(), *layer, false, pictures);
}

Picture picture_of(const Level& level) {
    Picture picture(Rect::at({}, level.size()));
    draw_art(level, {&picture, 1});
    return picture;
}

void draw_blocked_cells(Picture& picture, const Grid& grid) {
    Bitmap blocked = grid.walkable;
    invert(blocked);
    constexpr double least_outlined = 3;  // Picture pixels a cell; below it, edges would hide the art.
    if (grid.cell_size * picture.zoom() < least_outlined)
        return picture.tint(blocked, {}, palette::blocked.with_alpha(96), grid.cell_size);
    constexpr Rgba dusk{48, 8, 40, 100};  // Keeps the art's own hues, where red would muddy them.
    picture.tint(blocked, {}, dusk, grid.cell_size);
    picture.trace_edges(blocked, {}, palette::blocked, grid.cell_size);
}

void draw_body(Picture& picture, const Body& body, Point position, Rgba colour) {
    const Point corner = body.box_at(position).corner();
    picture.tint(body.mask().solid, corner, colour.with_alpha(static_cast<std::uint8_t>(colour.a * 3 / 5)));
    picture.trace_edges(body.mask().solid, corner, colour);
}

}  // namespace walkbake
