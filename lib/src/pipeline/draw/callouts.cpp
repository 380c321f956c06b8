#include <walkbake/draw/art.hpp>
#include <walkbake/draw/callouts.hpp>
#include <walkbake/draw/overlay.hpp>

#include <array>

namespace walkbake {
namespace {

/// A view of four by three round `area` that stays inside the map where it can.
Rect view_round(Rect area, const Level& level) {
    constexpr int least_pixels = 96;  // Down the view.
    constexpr int least_cells = 11;
    const Size map = level.size();
    const int least = level.lattice().has_tiles() ? least_cells * level.lattice().bit_size().h : least_pixels;
    const int margin = std::min(std::max(area.w, area.h), 64);
    const int height = std::max({least, area.h + 2 * margin, (area.w + 2 * margin) * 3 / 4});
    const Size size{std::min(height * 4 / 3, map.w), std::min(height, map.h)};
    return Rect::at({std::clamp(area.x + (area.w - size.w) / 2, 0, map.w - size.w),
                     std::clamp(area.y + (area.h - size.h) / 2, 0, map.h - size.h)},
                    size);
}

void draw_walls(Picture& picture, const Level& level) {
    draw_obstacles(picture, level);
    if (level.lattice().has_tiles()) return;
    draw_gates(picture, level);
    draw_links(picture, level);
}

void draw_route(Picture& picture, std::span<const Point> route) {
    if (route.size() >= 2) draw_way(picture, route, jumps_in(picture, route), palette::route, 2);
}

/// The body, with what it runs into in red.
void draw_figure(Picture& picture, const Level& level, const Body& body, Point position) {
    draw_body(picture, body, position);
    if (level.lattice().has_tiles()) return;
    const Rect box = body.box_at(position);
    Bitmap overlap = cropped(level.walls(), box);
    blend(overlap, body.mask().solid, {}, Blend::intersect);
    picture.tint(overlap, box.corner(), palette::blocked);
    if (picture.zoom() >= 3) picture.trace_edges(overlap, box.corner(), palette::white);
}

/// Under tile movement a mark goes round its cell, so that what stands there can still be seen.
void outline_cell(Picture& picture, Point pixel, Rgba colour) {
    const Rect cell = picture.lattice().pixels_of(picture.lattice().bit_at(pixel));
    picture.outline(cell, palette::ink, 4);
    picture.outline(cell, colour, 3);
}

void draw_related(Picture& picture, const Callout& callout) {
    picture.line(std::array{callout.at, *callout.related}, palette::goal, 2);
    if (picture.lattice().has_tiles()) return outline_cell(picture, *callout.related, palette::goal);
    picture.ring(*callout.related, 10, palette::goal, 3);
}

double ring_radius(const Picture& picture, const Callout& callout) {
    const Size size = picture.lattice().has_tiles() ? picture.bit_size() : callout.subject;
    return std::clamp(0.72 * std::max(size.w, size.h) * picture.zoom() + 6, 18.0, 160.0);
}

void draw_callouts(Picture& picture, const Level& level, std::span<const Callout> callouts,
                   std::size_t first_number) {
    for (const Callout& callout : callouts) {
        draw_route(picture, callout.route);
        if (callout.related) draw_related(picture, callout);
        if (callout.figure != nullptr) draw_figure(picture, level, *callout.figure, callout.figure_at);
    }
    // The first matter most, so they lie on top, and only they have room for words.
    constexpr std::size_t most_captions = 8;
    std::vector<std::size_t> ringed;
    for (std::size_t i = callouts.size(); i-- > 0;) {
        const auto earlier = callouts.first(i);
        const auto is_here = [&](const Callout& other) { return other.at == callouts[i].at; };
        if (std::any_of(earlier.begin(), earlier.end(), is_here)) continue;
        ringed.push_back(i);
        const double radius = ring_radius(picture, callouts[i]);
        picture.ring(callouts[i].at, radius, palette::ink.with_alpha(170), 6);
        picture.ring(callouts[i].at, radius, callouts[i].colour, 3);
    }

    // Words come last, so that no ring runs through them.
    const Lattice& lattice = picture.lattice();
    const double clearance = lattice.has_tiles() ? lattice.bit_size().h * picture.zoom() / 2 : 4;
    for (const Callout& callout : callouts)
        if (callout.related)
            picture.label(*callout.related, callout.related_caption, palette::goal, clearance);
    draw_points(picture, level);
    for (const std::size_t i : ringed) {
        const std::string number = std::to_string(first_number + i);
        picture.label(callouts[i].at, i < most_captions ? number + ": " + callouts[i].caption : number,
                      palette::white, ring_radius(picture, callouts[i]));
    }
}

void draw_close_up(Picture& picture, const Level& level, const Callout& callout, std::size_t number) {
    const bool has_tiles = level.lattice().has_tiles();
    if (callout.grid != nullptr && !has_tiles) {
        draw_blocked_cells(picture, *callout.grid);
        picture.trace_edges(level.walls(), {}, palette::white);
    } else {
        draw_walls(picture, level);
    }
    if (callout.tints_solid && !has_tiles)
        draw_area(picture, level.lattice(), {{cropped(level.walls(), callout.area)}, callout.area.corner()},
                  palette::blocked, palette::white);
    if (callout.marks_spot && has_tiles) {
        outline_cell(picture, callout.at, palette::goal);
    } else if (callout.marks_spot) {
        picture.marker(callout.at, palette::blocked);
    }
    draw_callouts(picture, level, {&callout, 1}, number);
}

Image revision_image(const Revised& revised, Rgba colour) {
    const Level& level = revised.level;
    Picture picture(level.lattice(), revised.view, 800, 1400);
    draw_art(level, {&picture, 1});
    draw_obstacles(picture, level);
    if (!level.lattice().has_tiles()) draw_gates(picture, level);
    draw_area(picture, level.lattice(), revised.changed, colour.with_alpha(220), {});
    for (const Rect area : revised.areas)
        picture.outline(area.grown(static_cast<int>(3 / picture.zoom()) + 1), colour, 2);
    draw_route(picture, revised.route);
    draw_callouts(picture, level, revised.callouts, 1);
    picture.label(revised.view.corner(), revised.title);
    return picture.image();
}

/// In a row or a column, as the step `along` says.
Image laid_out(std::span<const Image> images, Point along) {
    constexpr int gutter = 8;
    std::vector<Point> places;
    Rect all;
    for (const Image& image : images) {
        const Point next{along.x * (all.w + gutter), along.y * (all.h + gutter)};
        all = hull(all, Rect::at(places.emplace_back(all.empty() ? Point{} : next), image.size));
    }
    Image sheet = Image::filled(all.size(), palette::ink);
    for (std::size_t i = 0; i < images.size(); ++i)
        for (int y = 0; y < images[i].size.h; ++y)
            std::copy(images[i].row(y).begin(), images[i].row(y).end(),
                      sheet.edit_row(places[i].y + y).begin() + places[i].x);
    return sheet;
}

}  // namespace

Picture overview_picture(const Level& level, std::span<const Callout> callouts) {
    Picture picture(level.lattice(), Rect::at({}, level.size()));
    draw_art(level, {&picture, 1});
    draw_walls(picture, level);
    draw_callouts(picture, level, callouts, 1);
    return picture;
}

void draw_close_ups(const Level& level, std::span<const Callout> callouts,
                    const std::function<void(std::size_t, const Picture&)>& take) {
    constexpr std::size_t batch_size = 16;  // Each pass over the art fills this many.
    for (std::size_t first = 0; first < callouts.size(); first += batch_size) {
        const auto batch = callouts.subspan(first, std::min(batch_size, callouts.size() - first));
        std::vector<Picture> pictures;
        for (const Callout& callout : batch)
            pictures.emplace_back(level.lattice(), view_round(callout.area, level), 720, 1024);
        draw_art(level, pictures);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            draw_close_up(pictures[i], level, batch[i], first + i + 1);
            take(first + i, pictures[i]);
        }
    }
}

Image revisions_image(const Revised& before, const Revised& after) {
    const std::array both{revision_image(before, palette::start), revision_image(after, palette::blocked)};
    const bool is_wide = both[0].size.w > 2 * both[0].size.h;
    return laid_out(both, is_wide ? Point{0, 1} : Point{1, 0});
}

Image stacked(std::span<const Image> images) {
    return laid_out(images, {0, 1});
}

}  // namespace walkbake
