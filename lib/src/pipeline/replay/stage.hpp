#pragma once

#include "zone_edges.hpp"

#include <walkbake/replay/trace.hpp>

#include <map>

namespace walkbake {

/// A copy of a map in which some gates and links are walls, to plan a way round them.
struct Detour {
    Map map;
    Router router;
};

/// One map while a trace plays on it: its crowd, and the copies of the map that the play changes.
class Stage {
public:
    /// `index` is the map's in `play`. Without `locks_gates` no gate is a wall for want of a key.
    Stage(std::shared_ptr<const Level> level, std::size_t index, const Play& play, const Trace& trace,
          bool is_edited, bool locks_gates);

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] std::size_t index() const { return index_; }
    /// As the actors meet it.
    [[nodiscard]] const Map& map() const { return locked_ ? *locked_ : unlocked(); }
    /// Null under pixel movement.
    [[nodiscard]] const Grid* tiles() const { return tiles_; }
    [[nodiscard]] int cell_size() const { return cell_size_; }
    [[nodiscard]] Crowd& crowd() { return crowd_; }
    [[nodiscard]] const Crowd& crowd() const { return crowd_; }
    /// Whether it has a gate or a touch link.
    [[nodiscard]] bool has_obstacles() const { return has_obstacles_; }

    // `body` is an actor's `body_in` the level.
    [[nodiscard]] const ZoneEdges& edges(const NamedBody& body);
    // These three know nothing of keys.
    [[nodiscard]] bool fits(const NamedBody& body, Point pixel);
    [[nodiscard]] const Router& router(const NamedBody& body);
    /// Where `actor` stands once it is put down at `pixel`: there if it can, else at the nearest free
    /// position.
    [[nodiscard]] std::optional<Point> landing_for(const TraceActor& actor, const NamedBody& body,
                                                   Point pixel);
    /// `avoided` has a flag for each gate, and then for each link.
    [[nodiscard]] std::shared_ptr<const Detour> detour(const NamedBody& body, std::vector<bool> avoided);

    /// Puts the trace's actor `id` on the stage, at what `landing_for` gave. Returns its number in the crowd.
    [[nodiscard]] Result<ActorId> enter(ActorId id, const TraceActor& actor, const NamedBody& body, Point at);
    /// The reverse of that.
    [[nodiscard]] ActorId actor_of(ActorId in_crowd) const { return actors_[in_crowd]; }

    /// Whether keys open and shut any of its gates.
    [[nodiscard]] bool has_locks() const { return locked_.has_value(); }
    /// The gates that a script has set, and whether it shut them. Keys have no say over these.
    [[nodiscard]] const std::map<std::size_t, bool>& held_gates() const { return held_gates_; }

    // Each says whether the map has changed. The crowd has yet to be told.
    bool lock(std::size_t gate, bool shut) { return !locked_->set_gate(gate, shut).empty(); }
    bool edit(const step::SetGate& step);
    bool edit(const step::Paint& step, Point at);

private:
    /// With the scripts' edits alone.
    [[nodiscard]] const Map& unlocked() const { return edited_ ? *edited_ : level_->map(); }
    [[nodiscard]] const MapBody& on_map(const NamedBody& body);
    [[nodiscard]] const MapBody& on_unlocked(const NamedBody& body);
    [[nodiscard]] const MapBody& add_body(Map& map, const NamedBody& body) const;
    [[nodiscard]] Crowd make_crowd(const Trace& trace);
    [[nodiscard]] Map with_walls(const std::vector<bool>& avoided);
    template <class T>
    [[nodiscard]] T sound(Result<T> result) const {
        return value_or_throw(std::move(result), {level_->scene().file}, "bake it again");
    }

    std::shared_ptr<const Level> level_;
    std::size_t index_;
    const PlayRules& rules_;
    bool has_obstacles_;
    bool follows_index_;
    std::optional<Map> edited_;
    std::optional<Map> locked_;  ///< With those edits too.
    std::map<std::size_t, bool> held_gates_;
    std::map<const NamedBody*, const MapBody*> bodies_;
    std::map<const NamedBody*, const MapBody*> unlocked_bodies_;
    std::map<const NamedBody*, Router> routers_;
    std::map<const NamedBody*, ZoneEdges> edges_;
    std::map<std::pair<const NamedBody*, std::vector<bool>>, std::weak_ptr<const Detour>> detours_;
    const Grid* tiles_ = nullptr;
    int cell_size_;
    std::vector<ActorId> actors_;
    Crowd crowd_;
};

}  // namespace walkbake
