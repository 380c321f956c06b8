#include <walkbake/draw/art.hpp>
#include <walkbake/replay/present.hpp>

namespace walkbake {
namespace {

Rgba colour_of(ContactKind kind) {
    return kind == ContactKind::slide ? palette::warning : palette::blocked;
}

void draw_trail(Picture& picture, Point start, const Track& track, Rgba colour, double width) {
    constexpr std::size_t points_at_once = 4096;
    std::vector<Point> points{start};
    std::size_t cursor = 0;
    for (bool more = true; more; points = {points.back()}) {
        while (more && points.size() < points_at_once) {
            const Track::Stay stay = track.next(cursor);
            more = stay.frames > 0;
            if (more) points.push_back(stay.position);
        }
        picture.line(points, palette::ink.with_alpha(150), width + 2);
        picture.line(points, colour, width);
    }
}

/// The body's outline at each place where it slid or stopped, unless there are too many to make out.
void draw_ghosts(Picture& picture, const Trace& trace, const Replay& run) {
    const auto is_marked = [](const ReplayEvent& event) { return event.contact.kind != ContactKind::graze; };
    if (std::count_if(run.events.begin(), run.events.end(), is_marked) > 24) return;
    for (const ReplayEvent& event : run.events) {
        if (!is_marked(event)) continue;
        const Body& body = trace.actors[event.actor].body->body;
        const Point corner = body.box_at(event.contact.position).corner();
        picture.tint(body.mask().solid, corner, colour_of(event.contact.kind).with_alpha(45));
        picture.trace_edges(body.mask().solid, corner, colour_of(event.contact.kind));
    }
}

}  // namespace

void draw_trails(Picture& picture, const Trace& trace, const Replay& run) {
    const bool alone = run.actors.size() == 1;
    const bool few = run.actors.size() <= 8;
    draw_ghosts(picture, trace, run);
    for (std::size_t i = 0; i < run.actors.size(); ++i) {
        const Rgba colour = alone ? palette::body : palette::series(i);
        draw_body(picture, trace.actors[i].body->body, run.actors[i].end, colour);
        draw_trail(picture, trace.actors[i].start, run.actors[i].track, alone ? palette::route : colour,
                   few ? 3 : 1.5);
    }
    for (const TraceActor& actor : trace.actors)
        picture.marker(actor.start, palette::start, few ? 6 : 3);
    // Stops go on top, since a slide often ends in one.
    for (const bool stops : {false, true}) {
        for (const ReplayEvent& event : run.events) {
            const ContactKind kind = event.contact.kind;
            if (kind != ContactKind::graze && (kind != ContactKind::slide) == stops)
                picture.marker(event.contact.position, colour_of(kind), few ? 5 : 2.5);
        }
    }
    for (const ReplayFailure& failure : run.failures)
        picture.ring(failure.position, 14, palette::goal, 3);
    if (alone || !few) return;
    for (std::size_t i = 0; i < run.actors.size(); ++i) {
        const Point end = run.actors[i].end;
        picture.label({end.x, trace.actors[i].body->body.box_at(end).y}, trace.actors[i].name);
    }
}

}  // namespace walkbake
