// Holds each step of an actor to the rules of play, and keeps the maps' gates as those rules have them.
#include "playback.hpp"

#include <walkbake/move/tile_mover.hpp>

namespace walkbake {

Stance Playback::stance_of(ActorId id) const {
    const Player& player = players_[id];
    const Grid* tiles = player.stage->tiles();
    const Point at =
        tiles != nullptr ? tiles->tiling->centre_of(cell_of(mover_of(id), *tiles)) : position(id);
    return {player.stage->index(), player.body->body, at};
}

/// As `Play::walk`, but a gate that a script has opened needs no key.
PlayEvents Playback::walk(PlayProgress& progress, ActorId id, Point from, Point to) const {
    const Player& player = players_[id];
    const PlayRules& rules = play_.rules();
    const LockId first_gate = rules.parts[player.stage->index()].first_gate;
    for (const auto& [gate, is_shut] : player.stage->held_gates())
        Locks::set(rules.lock_state(progress),
                   rules.locks.bit_of_lock(first_gate + static_cast<LockId>(gate)), !is_shut);
    return play_.walk(progress, {player.stage->index(), player.body->body, from}, to);
}

bool Playback::admits(ActorId id, Point from, Point to) {
    const Player& player = players_[id];
    if (!player.touched.empty() && !player.aims_at_link) return false;
    return !player.edges->may_cross(from, to) || cross(id, from, to);
}

bool Playback::cross(ActorId id, Point from, Point to) {
    Player& player = players_[id];
    // Most maps have only points, which bar nobody and which the progress need not know of.
    const bool matters = play_.rules().locks.key_count() > 0;
    if (!crossing_) crossing_ = {matters ? progress_ : PlayProgress()};
    const bool keeps_off_links = player.trip || has_ended(id);
    const PlayProgress before = matters && keeps_off_links ? progress_ : PlayProgress();
    const PlayEvents events = walk(progress_, id, from, to);
    const bool aims = player.aims_at_link || aims_at(id, events.links);
    if (events.is_barred || (keeps_off_links && !events.links.empty() && !aims)) {
        if (!before.words.empty()) progress_ = before;
        has_hoped_in_vain_ = has_hoped_in_vain_ || (events.is_barred && outlook_ == Outlook::hopeful);
        if (Trip* trip = player.trip.get()) {
            trip->doubt = Doubt::walls;
            trip->shuns_locks = trip->shuns_locks || (events.is_barred && trip->is_detour);
            trip->shunned_links.insert(events.links.begin(), events.links.end());
        }
        crossing_->is_refused = true;
        return false;
    }
    crossing_->points.insert(crossing_->points.end(), events.points.begin(), events.points.end());
    const Stance stance{player.stage->index(), player.body->body, to};
    std::erase_if(player.touched, [&](std::size_t link) { return !play_.is_at_link(stance, link); });
    player.touched.insert(player.touched.end(), events.links.begin(), events.links.end());
    player.aims_at_link = aims && !player.touched.empty();
    if (events.gates_changed) {
        // A fast body may pick up a key and pass its gate in one frame.
        lock_gates(*player.stage, id, stance);
        crossing_->gates_changed = true;
    }
    return true;
}

void Playback::finish_crossing(ActorId id, Turn& turn) {
    Player& player = players_[id];
    Crossing crossing = *std::exchange(crossing_, std::nullopt);
    if (turn.rolled_back) {
        if (!crossing.before.words.empty()) progress_ = std::move(crossing.before);
        const Stance stance = stance_of(id);
        // Only one that aimed at a link can have been on it when its frame began.
        std::erase_if(player.touched, [&](std::size_t link) {
            return !player.aims_at_link || !play_.is_at_link(stance, link);
        });
        player.aims_at_link = !player.touched.empty();
        if (crossing.gates_changed) lock_gates(*player.stage, id, stance);
    } else {
        note_reached(id, crossing.points);
    }
    if (crossing.is_refused) turn.motion.blocked = true;
    if (crossing.gates_changed) take_in_progress(id);
}

/// The actor starts or lands there. Call `take_in_progress` next.
void Playback::enter(ActorId id, Stage& stage, const NamedBody& body, Point at) {
    Player& player = players_[id];
    const TraceActor& actor = trace_.actors[id];
    if (player.stage != &stage)
        run_.actors[id].visits.push_back({run_.frames, world_.map(stage.index()).name});
    if (player.stage != nullptr) {
        player.stage->crowd().remove(player.in_crowd);
        // It may land in a gate that is shut.
        lock_gates(stage, id, {stage.index(), body.body, at});
    }
    player.stage = &stage;
    player.body = &body;
    player.edges = &stage.edges(body);
    player.in_crowd = value_or_throw(stage.enter(id, actor, body, at), {trace_.file, actor.line},
                                     "change the actor's options");
    arrive(id);
}

void Playback::arrive(ActorId id) {
    players_[id].touched.clear();
    players_[id].aims_at_link = false;
    note_reached(id, play_.arrive(progress_, stance_of(id)).points);
}

bool Playback::goes_on(ActorId id, const step::Give& give) {
    const PlayRules& rules = play_.rules();
    for (const Mention& name : give.keys) {
        for (const WorldPoint& point : world_.find_namesakes(name, players_[id].stage->index())) {
            std::vector<KeyId> keys = rules.parts[point.map].keys;
            std::erase_if(keys, [&](KeyId key) { return rules.keys[key].at != point.at; });
            rules.locks.come_onto(rules.lock_state(progress_), keys);
        }
    }
    take_in_progress(std::nullopt);
    return false;
}

void Playback::note_reached(ActorId id, std::span<const std::size_t> points) {
    auto& reached = run_.actors[id].reached;
    for (const std::size_t number : points) {
        const std::pair point(players_[id].stage->index(), number);
        const auto place = std::lower_bound(reached.begin(), reached.end(), point);
        if (place == reached.end() || *place != point) reached.insert(place, point);
    }
}

/// Shuts just the gates that bar everybody. `stance` is that of `mover`, whom the crowd may have elsewhere
/// yet.
void Playback::lock_gates(Stage& stage, std::optional<ActorId> mover, const Stance& stance) {
    const auto bars_others = [&](std::size_t gate) {
        for (ActorId id = 0; id < players_.size(); ++id)
            if (id != mover && players_[id].stage == &stage && !play_.bars(progress_, stance_of(id), gate))
                return false;
        return true;
    };
    for (std::size_t gate = 0; stage.has_locks() && gate < stage.map().gates().size(); ++gate) {
        if (stage.held_gates().contains(gate)) continue;
        const bool shut =
            play_.bars(progress_, stance, gate) && (stage.map().is_shut(gate) || bars_others(gate));
        if (stage.lock(gate, shut)) relocked_.insert(&stage);
    }
}

/// Brings every map's gates and every route up to date, after a turn of `mover` or an arrival.
void Playback::take_in_progress(std::optional<ActorId> mover) {
    const Locks::View locks = play_.rules().lock_state(std::as_const(progress_));
    const bool is_news = !std::equal(locks.begin(), locks.end(), known_locks_.begin(), known_locks_.end());
    known_locks_.assign(locks.begin(), locks.end());
    if (is_news && keeps_changes()) run_.changes.push_back({run_.frames, 0, progress_});
    for (auto& [map, stage] : stages_)
        if (is_news || !mover)
            lock_gates(stage, std::nullopt, {map, Body(), {-limits::coordinate, -limits::coordinate}});
    if (!is_news && relocked_.empty()) return;

    for (ActorId id = 0; id < players_.size(); ++id) {
        Player& player = players_[id];
        const bool is_relocked = relocked_.contains(player.stage);
        if (is_relocked) player.walls.forget_mask();
        if (!player.trip || !(is_news || is_relocked)) continue;
        // A route that was clear had the keys and switches on it counted in.
        if (id != mover || player.trip->is_detour)
            player.trip->doubt = std::max(player.trip->doubt, Doubt::rules);
    }
    // Nobody is buried, so the crowd has only its blocked cells to learn.
    for (Stage* stage : std::exchange(relocked_, {}))
        if (trace_.contact == ContactMode::cell && stage->tiles() == nullptr)
            stage->crowd().map_changed(stage->map().mask());
}

}  // namespace walkbake
