#include <walkbake/draw/results.hpp>
#include <walkbake/draw/world_route.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

Image frame_of(const Level& level, const DrawnLeg& leg, const std::string& caption) {
    Picture picture = route_picture(level, level.default_body(), leg.route, leg.from, {&leg.to, 1});
    picture.label({}, caption);
    return picture.image();
}

}  // namespace

Image legs_picture(const World& world, std::span<const DrawnLeg> legs) {
    constexpr std::size_t shown_at_each_end = 8;
    constexpr int gutter = 8;
    std::vector<Image> frames;
    for (std::size_t i = 0; i < legs.size(); ++i) {
        if (i >= shown_at_each_end && i + shown_at_each_end < legs.size()) continue;
        const DrawnLeg& leg = legs[i];
        const std::string caption = fmt::format("{}: {}", i + 1, world.map(leg.map).name);
        frames.push_back(frame_of(*world.level_with_art(leg.map), leg, caption));
    }
    std::size_t columns = 1;
    while (columns * columns < frames.size())
        ++columns;
    std::vector<Point> corners;
    Rect all;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const bool starts_row = i % columns == 0;
        corners.push_back(starts_row ? Point{0, i == 0 ? 0 : all.bottom() + gutter}
                                     : corners.back() + Point{frames[i - 1].size.w + gutter, 0});
        all = hull(all, Rect::at(corners.back(), frames[i].size));
    }
    Image sheet = Image::filled(all.size(), palette::ink);
    for (std::size_t i = 0; i < frames.size(); ++i)
        for (int y = 0; y < frames[i].size.h; ++y)
            std::copy_n(frames[i].row(y).begin(), frames[i].size.w,
                        sheet.edit_row(corners[i].y + y).begin() + corners[i].x);
    return sheet;
}

}  // namespace walkbake
