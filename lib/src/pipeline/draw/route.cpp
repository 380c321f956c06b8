#include <walkbake/draw/art.hpp>
#include <walkbake/draw/overlay.hpp>
#include <walkbake/draw/results.hpp>

namespace walkbake {

Picture route_picture(const Level& level, const NamedBody& body, const Route& route, Point from,
                      std::span<const Point> goals) {
    Picture picture = grid_picture(level, body);
    draw_way(picture, route.waypoints, route.wraps, palette::route, 3);
    for (const Point turn : route.waypoints)
        picture.marker(turn, palette::route, 2.5);
    draw_body(picture, body.body, from);
    if (route.found) draw_body(picture, body.body, route.waypoints.back());
    picture.marker(from, palette::start);
    for (const Point goal : goals)
        picture.marker(goal, palette::goal);
    if (route.reason)
        picture.label(route.reason == NoRoute::start_blocked ? from : goals[route.goal],
                      name_of(*route.reason));
    return picture;
}

}  // namespace walkbake
