#include "handles.hpp"

#include <walkbake/move/crowd.hpp>

struct walkbake_crowd {
    std::shared_ptr<const wb::capi::SharedMap> owner;
    wb::Crowd actors;
    std::uint64_t edits = 0;  ///< Those of the map that it has caught up with.
    std::vector<std::shared_ptr<const wb::capi::OpenBody>> bodies = {};  ///< By actor.
    std::vector<walkbake_point> positions = {};
};

namespace {

/// Runs `action` once the crowd has caught up with its map.
template <class Action>
walkbake_status on_crowd(walkbake_crowd* crowd, Action action) {
    if (crowd == nullptr) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&]() -> walkbake_status {
        if (crowd->edits != crowd->owner->edits) crowd->actors.map_changed(crowd->owner->map.mask());
        crowd->edits = crowd->owner->edits;
        return action(crowd->actors);
    });
}

template <class Action>
walkbake_status on_actor(walkbake_crowd* crowd, uint32_t actor, Action action) {
    return on_crowd(crowd, [&](wb::Crowd& actors) -> walkbake_status {
        if (!actors.contains(actor)) return WALKBAKE_MISSING;
        return action(actors);
    });
}

wb::Result<wb::Crowd> crowd_on(const wb::Map& map) {
    if (map.tiling() == nullptr) return wb::Crowd::make(map.mask(), {.on_contact = wb::Response::avoid});
    const auto tiles = map.body().grid();
    if (!tiles) return tiles.failure();
    return wb::Crowd::on_tiles(**tiles, wb::Response::avoid);
}

walkbake_progress progress_of(wb::Progress progress) {
    switch (progress) {
    case wb::Progress::idle: return WALKBAKE_PROGRESS_IDLE;
    case wb::Progress::walking: return WALKBAKE_PROGRESS_WALKING;
    case wb::Progress::arrived: return WALKBAKE_PROGRESS_ARRIVED;
    case wb::Progress::no_route: return WALKBAKE_PROGRESS_NO_ROUTE;
    }
    return WALKBAKE_PROGRESS_IDLE;
}

}  // namespace

walkbake_status walkbake_crowd_create(const walkbake_map* map, walkbake_crowd** crowd) {
    return creating(crowd, [&]() -> walkbake_status {
        if (map == nullptr) return WALKBAKE_INVALID_ARGUMENT;
        auto actors = crowd_on(map->data->map);
        if (actors) *crowd = new walkbake_crowd{map->data, std::move(*actors), map->data->edits};
        return status_of(actors.status());
    });
}

void walkbake_crowd_free(walkbake_crowd* crowd) {
    delete crowd;
}

walkbake_status walkbake_crowd_add(walkbake_crowd* crowd, const walkbake_body* body, int32_t x, int32_t y,
                                   double speed, uint32_t* actor) {
    const wb::SlideOptions options{wb::Speed::pixels(speed)};
    if (any_null(body, actor) || !in_range(x, y) || options.speed.units == 0)
        return WALKBAKE_INVALID_ARGUMENT;
    return on_crowd(crowd, [&](wb::Crowd& actors) -> walkbake_status {
        const wb::capi::OpenBody& open = *body->data;
        if (open.owner != crowd->owner) return WALKBAKE_INVALID_ARGUMENT;
        crowd->bodies.resize(actors.size() + 1);
        const auto added = open.grid.tiling ? actors.add({x, y}, options)
                                            : actors.add(open.on_map.body(), open.space, {x, y}, options);
        if (!added) return WALKBAKE_BLOCKED;
        crowd->bodies[*added] = body->data;
        *actor = *added;
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_crowd_remove(walkbake_crowd* crowd, uint32_t actor) {
    return on_actor(crowd, actor, [&](wb::Crowd& actors) {
        actors.remove(actor);
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_crowd_place(walkbake_crowd* crowd, uint32_t actor, int32_t x, int32_t y) {
    if (!in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    return on_actor(crowd, actor, [&](wb::Crowd& actors) {
        return actors.place(actor, {x, y}) ? WALKBAKE_OK : WALKBAKE_BLOCKED;
    });
}

walkbake_status walkbake_crowd_set_speed(walkbake_crowd* crowd, uint32_t actor, double speed) {
    return on_actor(crowd, actor, [&](wb::Crowd& actors) {
        return actors.configure(actor, {wb::Speed::pixels(speed)}) ? WALKBAKE_OK : WALKBAKE_INVALID_ARGUMENT;
    });
}

walkbake_status walkbake_crowd_go_to(walkbake_crowd* crowd, uint32_t actor, int32_t x, int32_t y,
                                     double within) {
    if (!in_range(x, y) || !(within >= 0 && within <= wb::limits::coordinate))
        return WALKBAKE_INVALID_ARGUMENT;
    return on_actor(crowd, actor, [&](wb::Crowd& actors) {
        actors.go_to(actor, crowd->bodies[actor]->router, {x, y}, {within});
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_crowd_halt(walkbake_crowd* crowd, uint32_t actor) {
    return on_actor(crowd, actor, [&](wb::Crowd& actors) {
        actors.halt(actor);
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_crowd_move(walkbake_crowd* crowd, uint32_t actor, double dx, double dy,
                                    uint32_t flags, walkbake_travel* travel) {
    const auto by = wb::Displacement::pixels(dx, dy);
    const auto response = wb::capi::response_of(flags);
    if (!by || !response) return WALKBAKE_INVALID_ARGUMENT;
    return on_actor(crowd, actor, [&](wb::Crowd& actors) {
        const wb::Turn turn = actors.move(actor, *by, *response);
        if (travel != nullptr) *travel = to_c(turn.travel, actors.mover(actor).position);
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_crowd_step(walkbake_crowd* crowd) {
    return on_crowd(crowd, [](wb::Crowd& actors) {
        actors.step();
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_crowd_progress(walkbake_crowd* crowd, uint32_t actor, walkbake_progress* progress) {
    if (progress == nullptr) return WALKBAKE_INVALID_ARGUMENT;
    return on_actor(crowd, actor, [&](const wb::Crowd& actors) {
        *progress = progress_of(actors.progress(actor));
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_crowd_positions(walkbake_crowd* crowd, const walkbake_point** positions,
                                         size_t* count) {
    if (any_null(positions, count)) return WALKBAKE_INVALID_ARGUMENT;
    return on_crowd(crowd, [&](const wb::Crowd& actors) {
        crowd->positions.resize(actors.size());
        for (wb::ActorId id = 0; id < actors.size(); ++id)
            crowd->positions[id] = to_c(actors.contains(id) ? actors.mover(id).position : wb::Point{-1, -1});
        *positions = crowd->positions.data();
        *count = crowd->positions.size();
        return WALKBAKE_OK;
    });
}
