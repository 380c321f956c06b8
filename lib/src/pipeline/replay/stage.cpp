#include "stage.hpp"

#include <walkbake/map/walls.hpp>
#include <walkbake/replay/replay.hpp>

namespace walkbake {
namespace {

bool has_gate_or_touch_link(const PlayRules& rules, std::size_t map) {
    const PlayRules::Part& part = rules.parts[map];
    const auto doors = std::span(rules.doors).subspan(part.first_link, part.map.links.size());
    return !part.map.gates.empty() ||
           std::any_of(doors.begin(), doors.end(),
                       [](const PlayRules::Door& door) { return door.fires_on_touch; });
}

bool has_keyed_gate(const Level& level, const PlayMap& map) {
    const auto has_keys = [](const Gate& gate) { return !gate.opened_by.empty() || !gate.shut_by.empty(); };
    return !level.gates_are_shut() && std::any_of(map.gates.begin(), map.gates.end(), has_keys);
}

std::optional<Map> fork_if(bool is_needed, const Level& level) {
    return is_needed ? std::optional(level.map().fork()) : std::nullopt;
}

}  // namespace

Stage::Stage(std::shared_ptr<const Level> level, std::size_t index, const Play& play, const Trace& trace,
             bool is_edited, bool locks_gates)
    : level_(std::move(level)), index_(index), rules_(play.rules()),
      has_obstacles_(has_gate_or_touch_link(rules_, index)), follows_index_(trace.follows_index),
      edited_(fork_if(is_edited, *level_)),
      locked_(fork_if(locks_gates && has_keyed_gate(*level_, play.map(index)), *level_)),
      cell_size_(occupancy_cell_size(*level_)), crowd_(make_crowd(trace)) {}

Crowd Stage::make_crowd(const Trace& trace) {
    if (map().tiling() != nullptr) {
        tiles_ = sound(on_map(level_->default_body()).grid());
        return Crowd::on_tiles(*tiles_, trace.on_contact);
    }
    const CrowdOptions options{trace.contact, trace.on_contact, cell_size_};
    return value_or_throw(Crowd::make(map().mask(), options), {trace.file}, "choose another cell size");
}

const MapBody& Stage::add_body(Map& map, const NamedBody& body) const {
    return *sound(map.add_body(body, level_->grid_options(body)));
}

const MapBody& Stage::on_map(const NamedBody& body) {
    const auto [known, is_new] = bodies_.try_emplace(&body);
    if (is_new) known->second = locked_ ? &add_body(*locked_, body) : &on_unlocked(body);
    return *known->second;
}

const MapBody& Stage::on_unlocked(const NamedBody& body) {
    const auto [known, is_new] = unlocked_bodies_.try_emplace(&body);
    if (is_new) known->second = edited_ ? &add_body(*edited_, body) : &level_->on_map(body);
    return *known->second;
}

const ZoneEdges& Stage::edges(const NamedBody& body) {
    return edges_.try_emplace(&body, rules_, index_, body.body).first->second;
}

bool Stage::fits(const NamedBody& body, Point pixel) {
    return sound(on_unlocked(body).fits(pixel));
}

const Router& Stage::router(const NamedBody& body) {
    if (const auto known = routers_.find(&body); known != routers_.end()) return known->second;
    const MapBody& baked = on_unlocked(body);
    Router router = sound(baked.router({.pinned = true}));
    if (follows_index_ && baked.has_baked_index())
        router = Router(router.search().grid(), router.space(), sound(baked.index()).for_old_records());
    return routers_.emplace(&body, router).first->second;
}

std::optional<Point> Stage::landing_for(const TraceActor& actor, const NamedBody& body, Point pixel) {
    const Lattice& lattice = map().lattice();
    const bool stays =
        actor.stays_on_blocked && lattice.has_tiles() && lattice.contains(lattice.bit_at(pixel));
    if (stays || fits(body, pixel)) return pixel;
    const Result<Point> free = on_unlocked(body).nearest_free(pixel);
    return free ? std::optional(*free) : std::nullopt;
}

std::shared_ptr<const Detour> Stage::detour(const NamedBody& body, std::vector<bool> avoided) {
    const auto key = std::pair(&body, std::move(avoided));
    if (auto known = detours_[key].lock()) return known;
    std::erase_if(detours_, [](const auto& entry) { return entry.second.expired(); });
    Map walled = with_walls(key.second);
    Router router = sound(add_body(walled, body).router({.pinned = true}));
    auto made = std::make_shared<const Detour>(Detour{std::move(walled), std::move(router)});
    detours_[key] = made;
    return made;
}

Map Stage::with_walls(const std::vector<bool>& avoided) {
    const PlayRules::Part& part = rules_.parts[index_];
    const std::size_t gates = part.gate_zones.size();
    std::vector<const Zone*> zones;
    for (std::size_t i = 0; i < avoided.size(); ++i)
        if (avoided[i])
            zones.push_back(i < gates ? &part.gate_zones[i]
                                      : &rules_.doors[part.first_link + i - gates].zone);
    return sound(walkbake::with_walls(unlocked(), tiles_, zones));
}

Result<ActorId> Stage::enter(ActorId id, const TraceActor& actor, const NamedBody& body, Point at) {
    const Result<ActorId> added =
        tiles_ != nullptr ? crowd_.add_on_any_tile(at, actor.options)
                          : crowd_.add(body.body, *sound(on_map(body).free_space()), at, actor.options);
    actors_.resize(crowd_.size());
    if (added) actors_[*added] = id;
    return added;
}

bool Stage::edit(const step::SetGate& step) {
    bool has_changed = false;
    for (std::size_t gate = 0; gate < map().gates().size(); ++gate) {
        if (map().gates()[gate].name != step.name) continue;
        held_gates_[gate] = step.shut;
        has_changed = !edited_->set_gate(gate, step.shut).empty() || has_changed;
        if (locked_) lock(gate, step.shut);
    }
    if (has_changed) detours_.clear();
    return has_changed;
}

bool Stage::edit(const step::Paint& step, Point at) {
    const auto paint = [&](Map& own) {
        return step.solid ? own.fill(step.shape, at) : own.carve(step.shape, at);
    };
    if (locked_) paint(*locked_);
    if (paint(*edited_).empty()) return false;
    detours_.clear();
    return true;
}

}  // namespace walkbake
