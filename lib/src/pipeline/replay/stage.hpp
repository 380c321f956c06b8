#pragma once

#include <walkbake/replay/trace.hpp>

#include <map>

namespace walkbake {

/// One map while a trace plays on it: its crowd, and its own copy of the map if the trace edits.
class Stage {
public:
    /// `index` is the map's in the trace's world, if that has one.
    Stage(std::shared_ptr<const Level> level, std::size_t index, const Trace& trace, bool is_edited);

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] std::size_t index() const { return index_; }
    [[nodiscard]] const Map& map() const { return own_ ? *own_ : level_->map(); }
    /// Null under pixel movement.
    [[nodiscard]] const Grid* tiles() const { return tiles_; }
    [[nodiscard]] int cell_size() const { return cell_size_; }
    [[nodiscard]] Crowd& crowd() { return crowd_; }
    [[nodiscard]] const Crowd& crowd() const { return crowd_; }

    // `body` is one that the level gave out.
    [[nodiscard]] const FreeSpace& space(const NamedBody& body);
    [[nodiscard]] const Router& router(const NamedBody& body);
    /// `pixel` if the body fits there, else the nearest position where it does.
    [[nodiscard]] std::optional<Point> nearest_free(const NamedBody& body, Point pixel);

    /// Puts the trace's actor `actor` on the stage, and returns its number in the crowd.
    [[nodiscard]] Result<ActorId> enter(ActorId actor, const NamedBody& body, Point at,
                                        const SlideOptions& options);
    /// The reverse of that.
    [[nodiscard]] ActorId actor_of(ActorId in_crowd) const { return actors_[in_crowd]; }

    // Each says whether the map has changed.
    bool edit(const step::SetGate& gate);
    bool edit(const step::Paint& paint);

private:
    [[nodiscard]] const MapBody& on_map(const NamedBody& body);
    [[nodiscard]] Crowd make_crowd(const Trace& trace);
    bool take_in(Rect changed);
    template <class T>
    [[nodiscard]] T sound(Result<T> result) const {
        return value_or_throw(std::move(result), {level_->scene().file}, "bake it again");
    }

    std::shared_ptr<const Level> level_;
    std::size_t index_;
    std::optional<Map> own_;
    std::map<const NamedBody*, const MapBody*> bodies_;
    std::map<const NamedBody*, Router> routers_;
    const Grid* tiles_ = nullptr;
    int cell_size_;
    std::vector<ActorId> actors_;
    Crowd crowd_;
};

}  // namespace walkbake
