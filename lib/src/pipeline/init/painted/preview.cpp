// The picture that shows what `init` took for wall.
#include "../output_file.hpp"
#include "steps.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/draw/overlay.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/image/write.hpp>

#include <algorithm>
#include <cmath>

namespace walkbake::init {
namespace {

constexpr std::string_view preview_signature = "walkbake init";
constexpr std::size_t most_previewed_rooms = 64;
// Pixels of the picture.
constexpr int room_preview_side = 512;
constexpr int room_preview_margin = 8;

Image room_preview(const Level& level, const std::string& name) {
    Picture picture(Rect::at({}, level.size()), palette::ground, room_preview_side,
                    room_preview_side * 3 / 2);
    draw_art(level, {&picture, 1});
    draw_blocked_cells(picture, level.grid(level.default_body()));
    picture.label({level.size().w / 2, level.size().h / 2}, name);
    draw_links(picture, level);
    return picture.image();
}

Image contact_sheet(std::span<const Image> images) {
    Size slot;
    for (const Image& image : images)
        slot = {std::max(slot.w, image.size.w + room_preview_margin),
                std::max(slot.h, image.size.h + room_preview_margin)};
    const int count = static_cast<int>(images.size());
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
    Image sheet = Image::filled(
        {columns * slot.w + room_preview_margin, ceil_div(count, columns) * slot.h + room_preview_margin},
        palette::ink);
    for (int i = 0; i < count; ++i) {
        const Point corner{i % columns * slot.w + room_preview_margin,
                           i / columns * slot.h + room_preview_margin};
        for (int y = 0; y < images[i].size.h; ++y)
            std::copy_n(images[i].row(y).begin(), images[i].size.w, &sheet.edit_row(corner.y + y)[corner.x]);
    }
    return sheet;
}

Image preview_of(const World& world, const ArtPlan& plan) {
    if (!plan.is_world()) {
        const auto level = world.level(0);
        Picture picture = grid_picture(*level, level->default_body());
        draw_body(picture, level->default_body().body, plan.points.front().at);
        draw_points(picture, *level);
        return picture.image();
    }
    std::vector<Image> rooms;
    for (std::size_t i = 0; i < std::min(plan.rooms.size(), most_previewed_rooms); ++i)
        rooms.push_back(room_preview(*world.level(i), plan.rooms[i].name));
    return contact_sheet(rooms);
}

}  // namespace

std::string preview_path(const std::string& file, bool is_world, const Choices& choices) {
    std::string path = file.substr(0, file.size() - extension_of(file).size());
    // Without that ending, `-o cave.json` would give the name of the art itself.
    if (!path.ends_with(".level") && !path.ends_with(".world")) path += is_world ? ".world" : ".level";
    path += ".png";
    const bool is_own = platform::kind_of(path) == platform::PathKind::file &&
                        read_png_comment(InputFile::open(path)) == preview_signature;
    if (!is_own) require_room_for(path, choices);
    return path;
}

void write_preview(Session& session, const World& world, const ArtPlan& plan) {
    const Image preview = preview_of(world, plan);
    session.write(plan.picture, [&](Output& out) { write_png(out, preview, preview_signature); });
}

}  // namespace walkbake::init
