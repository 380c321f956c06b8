#include <walkbake/draw/art.hpp>
#include <walkbake/draw/overlay.hpp>
#include <walkbake/draw/trails.hpp>

namespace walkbake {
namespace {

Rgba colour_of(const Trails::Bump& bump) {
    return bump.is_stop ? palette::blocked : palette::warning;
}

void draw_trail(Picture& picture, const Trails::Walker& walker, Rgba colour, double width) {
    constexpr std::size_t points_at_once = 4096;
    std::vector<Point> points{walker.start};
    for (bool more = true; more; points = {points.back()}) {
        while (more && points.size() < points_at_once) {
            const std::optional<Point> position = walker.next();
            more = position.has_value();
            if (more) points.push_back(*position);
        }
        draw_way(picture, points, jumps_in(picture, points), colour, width);
    }
}

/// The body's outline at each bump, unless there are too many to make out.
void draw_ghosts(Picture& picture, const Trails& trails) {
    constexpr std::size_t most_ghosts = 24;
    if (trails.bumps.size() > most_ghosts || picture.lattice().has_tiles()) return;
    for (const Trails::Bump& bump : trails.bumps) {
        const Body& body = trails.walkers[bump.walker].body;
        const Point corner = body.box_at(bump.at).corner();
        picture.tint(body.mask().solid, corner, colour_of(bump).with_alpha(45));
        picture.trace_edges(body.mask().solid, corner, colour_of(bump));
    }
}

}  // namespace

void draw_trails(Picture& picture, const Trails& trails) {
    const bool alone = trails.walkers.size() == 1;
    const bool few = trails.walkers.size() <= 8;
    draw_ghosts(picture, trails);
    for (std::size_t i = 0; i < trails.walkers.size(); ++i) {
        const Trails::Walker& walker = trails.walkers[i];
        const Rgba colour = alone ? palette::body : palette::series(i);
        draw_body(picture, walker.body, walker.end, colour);
        draw_trail(picture, walker, alone ? palette::route : colour, few ? 3 : 1.5);
    }
    for (const Trails::Walker& walker : trails.walkers)
        picture.marker(walker.start, palette::start, few ? 6 : 3);
    // Stops go on top, since a slide often ends in one.
    for (const bool stops : {false, true})
        for (const Trails::Bump& bump : trails.bumps)
            if (bump.is_stop == stops) picture.marker(bump.at, colour_of(bump), few ? 5 : 2.5);
    for (const Point failure : trails.failures)
        picture.ring(failure, 14, palette::goal, 3);
    if (alone || !few) return;
    for (const Trails::Walker& walker : trails.walkers)
        picture.label({walker.end.x, walker.body.box_at(walker.end).y}, walker.name);
}

}  // namespace walkbake
