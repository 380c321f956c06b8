#include <walkbake/draw/trails.hpp>
#include <walkbake/replay/present.hpp>

namespace walkbake {

void draw_trails(Picture& picture, const Trace& trace, const Replay& run) {
    Trails trails;
    for (std::size_t i = 0; i < run.actors.size(); ++i) {
        const TraceActor& actor = trace.actors[i];
        auto next = [&track = run.actors[i].track, cursor = std::size_t{0}]() mutable {
            const Track::Stay stay = track.next(cursor);
            return stay.frames > 0 ? std::optional(stay.position) : std::nullopt;
        };
        trails.walkers.push_back({actor.name, actor.body->body, actor.start, run.actors[i].end, next});
    }
    for (const ReplayEvent& event : run.events) {
        const Contact& contact = event.contact;
        if (contact.kind != ContactKind::graze)
            trails.bumps.push_back({event.actor, contact.position, contact.kind != ContactKind::slide});
    }
    for (const ReplayFailure& failure : run.failures)
        trails.failures.push_back(failure.position);
    draw_trails(picture, trails);
}

}  // namespace walkbake
