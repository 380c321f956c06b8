#include <walkbake/draw/art.hpp>
#include <walkbake/draw/overlay.hpp>
#include <walkbake/draw/results.hpp>

namespace walkbake {

Picture route_picture(const Level& level, const NamedBody& body, std::span<const Route> routes,
                      std::optional<Point> from, std::span<const Point> goals) {
    Picture picture = grid_picture(level, body);
    for (const Route& route : routes) {
        draw_way(picture, route.waypoints, route.wraps, palette::route, 3);
        for (const Point turn : route.waypoints)
            picture.marker(turn, palette::route, 2.5);
        draw_body(picture, body.body, route.waypoints.back());
    }
    if (from) {
        draw_body(picture, body.body, *from);
        picture.marker(*from, palette::start);
    }
    for (const Point goal : goals)
        picture.marker(goal, palette::goal);
    return picture;
}

}  // namespace walkbake
