// What a walker shows to others.
#include "walker.hpp"

namespace walkbake::crowd_state {
namespace {

Lane lane_along(const Walker& walker, Point spot, const std::vector<Point>& path) {
    const std::size_t piece = std::max(walker.span() / 2, 1);
    const std::size_t length = std::min<std::size_t>(path.size(), Lane::spans * walker.span());
    Lane lane;
    bool is_narrow = false;
    for (std::size_t begin = 0; begin < length && lane.count < Lane::most_boxes; begin += piece) {
        const Point first = path[path.size() - 1 - begin];
        const Point last = path[path.size() - std::min(begin + piece, length)];
        // Beyond the edge of a map that wraps, its neighbours would not see it.
        if (line_steps(spot, last) > static_cast<int>(length)) break;
        lane.boxes[lane.count++] = hull(walker.box_at(first), walker.box_at(last));
        is_narrow = is_narrow || walker.is_hemmed_in(last);
    }
    // In the open there is room to pass at short notice, and long lanes would only hold a crowd up.
    if (!is_narrow) lane.count = std::min(lane.count, Lane::short_boxes);
    for (int i = 0; i < lane.count; ++i)
        lane.bounds = hull(lane.bounds, lane.boxes[i]);
    return lane;
}

}  // namespace

void show_signals(const Walker& walker) {
    Errand& errand = walker.errand();
    Signals& signals = errand.signals;
    const Mover& mover = walker.actor().mover;
    const Point spot = walker.crowd().spot_of(mover);
    if (signals.progress != Progress::no_route) {
        const bool rests = errand.escape.empty() && walker.is_at_goal(spot) && mover.to_go == Point{};
        signals.progress = rests ? Progress::arrived : Progress::walking;
    }
    if (signals.progress == Progress::arrived) {
        if (!std::exchange(signals.settled, true)) errand.ticket = -++walker.crowd().tickets;
        signals.insists = signals.solo = false;
        errand.way.clear();
        errand.strayed = 0;
        signals.heard = signals.stirred = walker.now();
    }
    signals.lane = lane_along(walker, spot, signals.yields ? errand.escape : errand.way);
    const std::size_t ahead = std::min(errand.way.size(), errand.strayed + Lane::spans * walker.span());
    signals.heading = ahead == 0 ? Point{} : errand.way[errand.way.size() - ahead] - spot;
    // Only its direction counts, and comparing two takes the fourth power of its length.
    while (line_steps({}, signals.heading) > limits::body_side)
        signals.heading = {signals.heading.x / 2, signals.heading.y / 2};
}

}  // namespace walkbake::crowd_state
