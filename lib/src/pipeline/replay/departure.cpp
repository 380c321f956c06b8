#include "departure.hpp"

#include "expect.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace walkbake {
namespace {

/// `lag` is 0 for positions after their frame's move, and 1 for those before it.
std::optional<Departure> departure_with_lag(const World& world, const Trace& trace, const ActorRun& run,
                                            double within, int lag) {
    std::size_t cursor = 0;
    Track::Stay stay{trace.actors.front().start, 1};
    std::int64_t stay_end = 1;  // The first frame after it.
    std::size_t map = trace.actors.front().map;
    auto visit = run.visits.begin();
    for (const InputLog::Row& row : trace.log->rows) {
        const int frame = row.frame - lag;
        for (; stay_end <= frame; stay_end += stay.frames)
            stay = run.track.next(cursor);
        for (; visit != run.visits.end() && visit->frame < frame; ++visit)
            map = *world.map_called(visit->map);
        // In the frame of a link, one game logs its door and another its landing.
        if (!row.position || std::binary_search(run.link_frames.begin(), run.link_frames.end(), frame))
            continue;
        const Lattice& lattice = world.map(map).lattice;
        const Point logged = world.map(map).coordinates.read(logged_pixel(*row.position));
        const Point apart = logged - stay.position;
        if (lattice.bit_at(logged) != lattice.bit_at(stay.position) && std::hypot(apart.x, apart.y) > within)
            return Departure{&row, stay.position, map, lag == 1};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Departure> first_departure(const World& world, const Trace& trace, const Replay& run,
                                         std::optional<double> within) {
    // A replay has whole pixels, so it may be one off along each axis from a game that keeps fractions.
    const double slack = within.value_or(trace.log->has_fractions ? 1.5 : 0);
    const auto after = departure_with_lag(world, trace, run.actors.front(), slack, 0);
    if (!after) return std::nullopt;
    const auto before = departure_with_lag(world, trace, run.actors.front(), slack, 1);
    return !before || before->row > after->row ? before : after;
}

std::optional<ReplayFailure> log_failure(const World& world, const Trace& trace, const Replay& run) {
    const std::optional<Departure> departure = first_departure(world, trace, run, trace.manner.within);
    if (!departure) return std::nullopt;
    const InputLog::Row& row = *departure->row;
    const TraceActor& actor = trace.actors.front();
    const Coordinates& coordinates = world.map(departure->map).coordinates;
    std::string message = fmt::format("{}, frame {}", quote(actor.name), row.frame);
    if (trace.log->counts_from_zero) message += fmt::format(" (the log's frame {})", row.frame - 1);
    message += fmt::format(": the log has it at ({}, {}){}, but the replay has it at {}", row.position->x,
                           row.position->y, departure->is_before_move ? " before the move" : "",
                           describe(coordinates.shown(departure->actual)));
    if (const std::string flags = flags_that_fit(world, trace, run); !flags.empty())
        message += "; the whole log holds with " + flags;
    const auto has_begun = [&row](const Step& step) { return step.line <= row.line; };
    return ReplayFailure{.step = std::find_if(actor.script.rbegin(), actor.script.rend(), has_begun)->number,
                         .frame = row.frame,
                         .check = "at",
                         .expected = coordinates.read(logged_pixel(*row.position)),
                         .actual = departure->actual,
                         .position = departure->actual,
                         .place = {trace.file, row.line},
                         .message = std::move(message),
                         .map = departure->map};
}

}  // namespace walkbake
