#include "steering.hpp"

namespace walkbake::crowd_state {
namespace {

constexpr int farthest_hop = 24;  ///< A ticket whose holder has left dies out within that many frames.

/// Within 60 degrees.
bool agree(Point a, Point b) {
    const std::int64_t product = dot(a, b);
    return product > 0 && 4 * product * product > dot(a, a) * dot(b, b);
}

bool runs_over(const Lane& lane, Rect box) {
    const auto meets = [box](Rect part) { return !intersection(part, box).empty(); };
    return meets(lane.bounds) && std::any_of(lane.boxes.begin(), lane.boxes.begin() + lane.count, meets);
}

/// The signals of one who is on its way or yields; null for one who stands.
const Signals* signals_of(const Actor& actor) {
    if (!actor.errand) return nullptr;
    const Signals& signals = actor.errand->signals;
    return signals.progress == Progress::walking ? &signals : nullptr;
}

bool has_arrived(const Actor& actor) {
    return actor.errand && actor.errand->signals.progress == Progress::arrived;
}

}  // namespace

Steering::Steering(CrowdData& crowd, ActorId id)
    : walker_(crowd, id), crowd_(crowd), errand_(walker_.errand()), own_(errand_.signals),
      spot_(crowd.spot_of(walker_.actor().mover)) {
    const int travel = walker_.on_tiles() ? 0 : walker_.actor().mover.options.speed.whole_pixels();
    find_neighbours(Lane::spans * crowd.longest_span + travel + 1);
    join_group();
    sort_neighbours();

    // Of the lanes that it is in, that of the highest rank counts.
    const Hindrance* threat = nullptr;
    const auto rank_of = [&crowd](const Hindrance* lane) {
        return crowd.actors[lane->id].errand->signals.rank;
    };
    for (const Hindrance& lane : crowd.lanes)
        if (!intersection(lane.box, walker_.box_at(spot_)).empty() &&
            (threat == nullptr || rank_of(&lane).beats(rank_of(threat))))
            threat = &lane;
    own_.rank = own_.group;
    if (threat != nullptr) {
        yield_to(threat->id);
    } else if (std::exchange(own_.yields, false)) {
        errand_.escape.clear();
        if (own_.settled) plan_route(crowd, id);
        errand_.retry_at = 0;
        errand_.failures = 0;
    }
    end_deadlock();
}

void Steering::find_neighbours(int radius) {
    crowd_.found.clear();
    if (crowd_.options.on_contact == Response::report) return;
    crowd_.footprints.query(walker_.box_at(spot_).grown(radius), crowd_.found);
    std::erase(crowd_.found, walker_.id());
}

void Steering::join_group() {
    own_.group = {errand_.ticket, 0};
    if (own_.settled) return;
    const Rect own = walker_.box_at(spot_);
    for (const ActorId id : crowd_.found) {
        const Signals* other = signals_of(crowd_.actors[id]);
        if (other == nullptr || other->solo || other->group.hops >= farthest_hop) continue;
        const Rank shared{other->group.ticket, other->group.hops + 1};
        if (!shared.beats(own_.group) || !agree(own_.heading, other->heading)) continue;
        if (runs_over(other->lane, own) || runs_over(own_.lane, crowd_.footprints.box(id)))
            own_.group = shared;
    }
}

bool Steering::goes_first(ActorId id) const {
    const Signals& other = crowd_.actors[id].errand->signals;
    if (own_.progress == Progress::arrived) return other.insists || other.yields;
    if (own_.settled != other.settled && !own_.solo && !other.solo) return own_.settled;
    // Those who walk back to their places in a tight formation would only stir each other up by their lanes.
    if (own_.settled && other.settled && !other.solo && !other.yields) return false;
    if (own_.rank.ticket != other.rank.ticket) {
        // Two that have only just met would share a rank in a frame or two.
        const bool is_plain = !own_.solo && !other.solo && !own_.yields && !other.yields;
        if (!is_plain || !agree(own_.heading, other.heading)) return other.rank.ticket > own_.rank.ticket;
    }
    if (own_.solo != other.solo) return other.solo;
    if (agree(own_.heading, other.heading)) {
        const Point gap = crowd_.spot_of(crowd_.actors[id].mover) - spot_;
        if (const std::int64_t lead = dot(gap, own_.heading + other.heading); lead != 0) return lead > 0;
    } else if (own_.yields != other.yields) {
        return own_.yields;
    } else if (own_.rank.hops != other.rank.hops) {
        return other.rank.hops < own_.rank.hops;
    }
    return id < walker_.id();
}

/// Fills the crowd's `bodies` and `lanes` from its `found`.
void Steering::sort_neighbours() {
    constexpr int walker_toll = 4 * SideSearch::straight;
    constexpr int resting_toll = 3 * walker_toll;
    crowd_.bodies.clear();
    crowd_.lanes.clear();
    const Rect own = walker_.box_at(spot_);
    for (const ActorId id : crowd_.found) {
        const Actor& actor = crowd_.actors[id];
        Hindrance body{id, crowd_.footprints.box(id), has_arrived(actor) ? resting_toll : 0};
        if (const Signals* other = signals_of(actor); other != nullptr && goes_first(id)) {
            // Behind another, a length is gap enough.
            const bool leads = !other->yields && agree(own_.heading, other->heading);
            const int boxes = std::min(other->lane.count, leads ? Lane::short_boxes : Lane::most_boxes);
            for (int i = 0; i < boxes; ++i)
                crowd_.lanes.push_back({id, other->lane.boxes[i]});
        } else if (other != nullptr) {
            body.toll = walker_toll;
        }
        // Actors that were put on each other can part.
        if (!walker_.touches(own, body)) crowd_.bodies.push_back(body);
    }
}

/// Takes in all that a search could meet.
void Steering::look_farther() {
    const int travel = walker_.actor().mover.options.speed.whole_pixels();
    const int window = SideSearch::radius * std::max(walker_.span() / 4, 1);
    find_neighbours(
        std::max(window, Lane::spans * crowd_.longest_span + (walker_.on_tiles() ? 0 : travel) + 1));
    sort_neighbours();
}

const Hindrance* Steering::lane_over(Point spot) const {
    const Rect own = walker_.box_at(spot);
    for (const Hindrance& lane : crowd_.lanes)
        if (!intersection(lane.box, own).empty()) return &lane;
    return nullptr;
}

const Hindrance* Steering::body_over(Point spot) const {
    const Rect own = walker_.box_at(spot);
    for (const Hindrance& body : crowd_.bodies)
        if (!intersection(body.box, own).empty() && walker_.touches(own, body)) return &body;
    return nullptr;
}

void Steering::wait_for(ActorId id) {
    const Signals* other = signals_of(crowd_.actors[id]);
    if (other == nullptr || other->settled) return;
    own_.heard = std::max(own_.heard, other->heard);
    own_.stirred = std::max(own_.stirred, other->stirred);
}

/// Most searches end within a few nodes or not at all, so only a later try looks everywhere.
int Steering::search_budget() const {
    constexpr int quick = 120;
    constexpr int long_wait = 3;  // Beats.
    if (walker_.now() - own_.heard < long_wait * walker_.beat()) return quick;
    return errand_.failures % 4 >= 2 ? SideSearch::all_nodes : quick;
}

void Steering::note_search(bool found) {
    constexpr int longest_wait = 4;  // Half beats.
    errand_.failures = found ? 0 : errand_.failures + 1;
    errand_.retry_at = walker_.now() + std::clamp(errand_.failures, 1, longest_wait) * walker_.beat() / 2;
}

void Steering::yield_to(ActorId id) {
    wait_for(id);
    const Rank lent = crowd_.actors[id].errand->signals.rank;
    if (lent.ticket > own_.rank.ticket && lent.hops < farthest_hop) own_.rank = {lent.ticket, lent.hops + 1};
    if (!std::exchange(own_.yields, true)) {
        errand_.retry_at = 0;
        errand_.failures = 0;
    }
    const std::vector<Point>& escape = errand_.escape;
    const bool is_due = walker_.now() >= errand_.retry_at;
    if (escape.empty() ? !is_due && errand_.trapped : !is_due || !body_over(escape.back())) return;
    look_farther();
    const Signals& other = crowd_.actors[id].errand->signals;
    const int budget = errand_.failures > 0 ? SideSearch::all_nodes : 2 * search_budget();
    errand_.trapped = !plan_escape(walker_, spot_, other.yields ? Point{} : other.heading, budget);
    note_search(!errand_.trapped);
}

/// `obstacle` is what stops its next step, or null if it has only strayed from its route.
void Steering::go_round(const Hindrance* obstacle, Point at) {
    if (walker_.now() < errand_.retry_at) return;
    const Actor* other = obstacle != nullptr ? &crowd_.actors[obstacle->id] : nullptr;
    if (const Signals* signals = other != nullptr ? signals_of(*other) : nullptr;
        signals && errand_.strayed == 0) {
        const bool keeps_up = other->mover.options.speed.units >= walker_.actor().mover.options.speed.units;
        const bool will_clear =
            !goes_first(obstacle->id) || (keeps_up && agree(own_.heading, signals->heading));
        if (will_clear && walker_.now() - own_.heard < 2 * walker_.beat()) return;
        // One who crosses its way has soon passed.
        constexpr int moment = 4;  // Frames.
        if (!agree(own_.heading, Point{} - signals->heading) && walker_.now() - errand_.stepped < moment)
            return;
    }
    look_farther();
    const bool was_thorough = search_budget() == SideSearch::all_nodes;
    const bool found = plan_way_round(walker_, at, search_budget());
    note_search(found);
    // From where it has been pushed to, a new route may be free though the way back is not.
    if (!found && at == spot_ && errand_.strayed >= static_cast<std::size_t>((walker_.span() + 1) / 2)) {
        const std::size_t closest = errand_.closest;
        plan_route(crowd_, walker_.id());
        errand_.closest = closest;
    }
    if (found || !was_thorough || other == nullptr || !has_arrived(*other)) return;
    if (own_.settled && !own_.solo) return;
    own_.insists = true;
    errand_.pressing = Lane::spans * walker_.span();
}

void Steering::end_deadlock() {
    constexpr int patience = 12;  // Beats.
    if (own_.progress != Progress::walking || walker_.now() - own_.stirred < 2 * walker_.beat()) return;
    // Each takes its own time, in no rhythm, so that one draws and the others hear of it.
    const std::uint32_t mixed = (walker_.id() + static_cast<std::uint32_t>(own_.stirred)) * 0x9E3779B9;
    const std::int64_t jitter = (mixed >> 16) % (3 * walker_.beat());
    const bool is_cornered = own_.yields && errand_.trapped;
    if (walker_.now() - own_.stirred < (is_cornered ? 2 : patience) * walker_.beat() + jitter) return;
    errand_.ticket = ++crowd_.tickets;
    errand_.pressing = Lane::spans * walker_.span();
    own_.rank = own_.group = {errand_.ticket, 0};
    own_.solo = true;
    own_.stirred = walker_.now();
}

Choice Steering::next_step(Point at) {
    if (!own_.yields && (errand_.way.empty() || walker_.is_at_goal(at))) return {};
    const std::vector<Point>& path = own_.yields ? errand_.escape : errand_.way;
    if (path.empty()) return {};
    const auto obstacle = [&] {
        const Hindrance* body = body_over(path.back());
        return body != nullptr || own_.yields ? body : lane_over(path.back());
    };
    if (!own_.yields && (errand_.strayed > 0 || obstacle() != nullptr)) go_round(obstacle(), at);

    if (path.empty()) return {};

    const Point step = walker_.step_to(at, path.back());
    if (!walker_.can_step(at, step)) {
        if (walker_.now() >= errand_.retry_at && at == spot_) {
            plan_route(crowd_, walker_.id());
            note_search(false);
        }
        return {step, {}};
    }
    if (const Hindrance* other = obstacle()) {
        wait_for(other->id);
        return {step, {}};
    }
    const bool turns_back = dot(step, errand_.last_step) < 0;
    if (turns_back && walker_.now() - errand_.stepped <= walker_.beat() / (walker_.on_tiles() ? 1 : 2) + 1)
        return {step, {}};
    return {step, step};
}

void Steering::took(Point from, Choice choice) {
    errand_.last_step = choice.step;
    errand_.stepped = walker_.now();
    if (own_.yields) {
        errand_.escape.pop_back();
        errand_.way.push_back(from);
        ++errand_.strayed;
        return;
    }
    errand_.way.pop_back();
    errand_.strayed -= errand_.strayed > 0 ? 1 : 0;
    if (errand_.pressing > 0 && --errand_.pressing == 0) own_.insists = own_.solo = false;
    if (errand_.way.size() >= errand_.closest) return;
    errand_.closest = errand_.way.size();
    own_.heard = own_.stirred = walker_.now();
}

}  // namespace walkbake::crowd_state
