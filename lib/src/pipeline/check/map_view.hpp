#pragma once

#include "graph/spaces.hpp"

#include <walkbake/world/world.hpp>

namespace walkbake::check {

/// One map of a world while it is being looked at. Not thread-safe.
struct MapView {
    MapView(const World& world, std::size_t map)
        : index(map), info(world.map(map)), level(world.level(map)), spaces(level->map()) {}

    /// What `body` is here: this map's own of that name, if it has one.
    [[nodiscard]] const NamedBody& own(const NamedBody& body) const {
        if (body.spec.empty() || info.lattice.has_tiles()) return level->default_body();
        for (const NamedBody* each : level->bodies())
            if (each->name == body.name) return *each;
        return body;
    }

    std::size_t index;
    const WorldMap& info;
    std::shared_ptr<const Level> level;
    Spaces spaces;
};

/// Gives out the views of a world's maps, and keeps the one that was asked for last.
class MapViews {
public:
    explicit MapViews(const World& world) : world_(world) {}

    [[nodiscard]] const World& world() const { return world_; }

    [[nodiscard]] std::shared_ptr<MapView> of(std::size_t map) {
        if (!last_ || last_->index != map) last_ = std::make_shared<MapView>(world_, map);
        return last_;
    }

    /// Calls `job` for each readable map, in parallel.
    void for_each(const std::function<void(MapView&)>& job) {
        if (world_.maps().size() == 1 && !last_ && !world_.map(0).error) last_ = of(0);
        world_.for_each_map([&](std::size_t map) {
            job(*(last_ && last_->index == map ? last_ : std::make_shared<MapView>(world_, map)));
        });
    }

private:
    const World& world_;
    std::shared_ptr<MapView> last_;
};

}  // namespace walkbake::check
