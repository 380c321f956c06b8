#include <walkbake/draw/overlay.hpp>
#include <walkbake/draw/results.hpp>
#include <walkbake/draw/world_route.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

Image frame_of(const World& world, std::size_t map, const DrawnWalk& walk) {
    const std::shared_ptr<const Level> level = world.level_with_art(map);
    std::vector<Point> goals;
    for (const WorldPoint& goal : walk.goals)
        if (goal.map == map) goals.push_back(goal.at);
    std::vector<Route> routes;
    for (const DrawnWalk::Leg& leg : walk.legs)
        if (leg.map == map) routes.push_back(leg.route);
    const auto from = walk.from.map == map ? std::optional(walk.from.at) : std::nullopt;
    Picture picture = route_picture(*level, level->default_body(), routes, from, goals);

    if (!world.source().is_lone) picture.label({}, world.map(map).name);
    if (world.options().gates == GateMode::keys && !level->lattice().has_tiles()) draw_gates(picture, *level);
    int fetched = 0;
    for (std::size_t i = 0; i < walk.legs.size(); ++i) {
        const DrawnWalk::Leg& leg = walk.legs[i];
        if (leg.map == map && walk.legs.size() > 1)
            picture.label(leg.route.waypoints.front(), fmt::format("leg {}", i + 1));
        for (const WorldPoint& key : leg.fetched) {
            ++fetched;
            if (leg.map != map) continue;
            picture.marker(key.at, palette::warning);
            picture.label(key.at, fmt::format("{}. {}", fetched, world.own_name(key)));
        }
    }
    for (std::size_t i = 0; i < walk.vias.size(); ++i) {
        if (walk.vias[i].map != map) continue;
        picture.marker(walk.vias[i].at, palette::warning);
        picture.label(walk.vias[i].at, fmt::format("via {}", i + 1));
    }
    if (walk.reason && walk.end().map == map) picture.label(walk.end().at, name_of(*walk.reason));
    return picture.image();
}

/// Every `factor`th pixel along both axes.
Image thinned(const Image& frame, int factor) {
    Image small = Image::filled({ceil_div(frame.size.w, factor), ceil_div(frame.size.h, factor)});
    for (int y = 0; y < small.size.h; ++y)
        for (int x = 0; x < small.size.w; ++x)
            small.edit_row(y)[x] = frame.row(y * factor)[static_cast<std::size_t>(x) * factor];
    return small;
}

}  // namespace

Image walk_picture(const World& world, const DrawnWalk& walk) {
    constexpr int gutter = 8;
    constexpr int columns_at_full_size = 5;
    std::vector<std::size_t> maps{walk.from.map};
    const auto add = [&maps](std::size_t map) {
        if (std::find(maps.begin(), maps.end(), map) == maps.end()) maps.push_back(map);
    };
    for (const DrawnWalk::Leg& leg : walk.legs)
        add(leg.map);
    add(walk.goals[walk.goal].map);
    add(walk.end().map);
    if (maps.size() == 1) return frame_of(world, maps.front(), walk);

    int columns = 1;
    while (columns * columns < static_cast<int>(maps.size()))
        ++columns;
    std::vector<Image> frames;
    std::vector<Point> corners;
    Rect all;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        frames.push_back(thinned(frame_of(world, maps[i], walk), ceil_div(columns, columns_at_full_size)));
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
