#include <walkbake/draw/art.hpp>
#include <walkbake/draw/overlay.hpp>
#include <walkbake/draw/results.hpp>

#include <array>
#include <cmath>

namespace walkbake {
namespace {

/// From bright at 0 to dark at 1, so that it also reads in grey.
Rgba heat(double share) {
    constexpr std::array<Rgba, 5> ramp{{{255, 244, 140, 255},
                                        {252, 160, 60, 255},
                                        {214, 68, 98, 255},
                                        {118, 36, 138, 255},
                                        {30, 22, 92, 255}}};
    const double place = share * (ramp.size() - 1);
    const std::size_t low = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
    const auto mix = [&](std::uint8_t Rgba::*channel) {
        const double part = place - static_cast<double>(low);
        return static_cast<std::uint8_t>(std::lerp(ramp[low].*channel, ramp[low + 1].*channel, part));
    };
    return {mix(&Rgba::r), mix(&Rgba::g), mix(&Rgba::b), 215};
}

/// How many cells span at least `length` pixels of the picture.
int cells_across(double length, const Picture& picture, const Grid& grid) {
    const Size cell = grid.rect_of({0, 0}).size();
    return static_cast<int>(std::ceil(length / (std::min(cell.w, cell.h) * picture.zoom())));
}

void draw_heat(Picture& picture, const DistanceField& field, const Grid& grid) {
    // Neighbouring pixels mostly share a cell.
    std::optional<Cell> last;
    Rgba colour;
    picture.shade(picture.map_view(), [&](Point pixel) {
        const Cell cell = grid.cell_at(pixel);
        if (last == cell) return colour;
        last = cell;
        const auto distance = field.distance(cell);
        colour = distance ? heat(*distance > 0 ? *distance / field.max_distance() : 0) : Rgba{};
        return colour;
    });
}

/// Each mark is a stroke from a cell the way that it flows, with a dot for a head.
void draw_flow(Picture& picture, const DistanceField& field, const Grid& grid) {
    const int step = std::max(cells_across(22, picture, grid), ceil_div(2, grid.cell_size));
    const Size cell = grid.rect_of({0, 0}).size();
    const Point centre{cell.w / 2, cell.h / 2};
    for (int y = step / 2; y < grid.rows(); y += step) {
        for (int x = step / 2; x < grid.columns(); x += step) {
            const auto flow = field.flow({x, y});
            if (!flow) continue;
            const int reach =
                std::max(1, step * std::min(cell.w, cell.h) / (flow->x != 0 && flow->y != 0 ? 3 : 2));
            const Point from = grid.rect_of({x, y}).corner() + centre;
            const bool on_bright = *field.distance({x, y}) < field.max_distance() * 0.4;
            const Rgba colour = (on_bright ? palette::ink : palette::white).with_alpha(170);
            const Point to = from + Point{flow->x * reach, flow->y * reach};
            picture.line(std::array{from, to}, colour, 1.2);
            picture.disc(to, 1.8, colour);
        }
    }
}

}  // namespace

Picture field_picture(const Level& level, const DistanceField& field, const Grid& grid,
                      std::span<const Point> goals) {
    Picture picture(level.lattice(), Rect::at({}, level.size()));
    draw_art(level, {&picture, 1});
    draw_heat(picture, field, grid);
    draw_flow(picture, field, grid);
    if (level.lattice().has_tiles()) {
        draw_obstacles(picture, level);
    } else {
        draw_blocked_cells(picture, grid);
    }
    for (const Point goal : goals)
        picture.marker(goal, palette::start, 7);
    return picture;
}

}  // namespace walkbake
