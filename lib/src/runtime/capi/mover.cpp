#include "player.hpp"

#include <walkbake/move/watched.hpp>

struct walkbake_mover {
    std::shared_ptr<const wb::capi::OpenBody> body;
    wb::Mover state;
    wb::Motion last = {};
    wb::Course course = {};
    std::shared_ptr<wb::capi::SharedPlayer> player = {};  ///< Whose steps it takes, if anybody's.
    std::uint64_t entry = 0;                              ///< His `entries` when it was made.
    std::vector<walkbake_point> listed = {};              ///< What the last call handed out.
};

namespace {

wb::Result<wb::Mover> mover_at(const wb::capi::OpenBody& body, wb::Point start,
                               const wb::SlideOptions& options) {
    return body.on_floor([&](const auto& floor) { return make_mover(floor, start, options); });
}

/// The mover's state; or, if an edit has buried it, at rest at the nearest free position.
wb::Mover above_ground(const walkbake_mover& mover) {
    const wb::capi::OpenBody& body = *mover.body;
    const wb::Mover& state = mover.state;
    const bool stands =
        body.grid.tiling ? body.grid.allows(cell_of(state, body.grid)) : body.space.allows(state.position);
    if (stands) return state;
    const auto free = body.on_map.nearest_free(state.position);
    return free ? *mover_at(body, *free, state.options) : state;
}

wb::Point step_end(const wb::Mover& state, const wb::Grid& grid) {
    return grid.tiling ? grid.tiling->centre_of(cell_of(state, grid)) : state.position;
}

/// One frame, in which `action` is given what the body moves on.
template <class Action>
auto play_frame(walkbake_mover& mover, Action action) {
    if (mover.body->owner->edits > 0) mover.state = above_ground(mover);
    const wb::capi::OpenBody& body = *mover.body;
    if (!mover.player || mover.player->entries != mover.entry) return body.on_floor(action);

    // It may have been placed or unburied, or be a clone that rolls the game back.
    wb::capi::SharedPlayer& player = *mover.player;
    const wb::Point at = step_end(mover.state, body.grid);
    if (std::exchange(player.stance.at, at) != at) player.set_gates();
    const auto admits = [&player](wb::Point, wb::Point to) { return player.walk(to); };
    const auto done = body.on_floor([&]<class Floor>(const Floor& floor) {
        return action(wb::Watched<Floor>{floor, admits});
    });
    player.is_mid_step = mover.state.to_go != wb::Point{};
    return done;
}

void end_course(walkbake_mover& mover) {
    if (!mover.course.waypoints().empty()) mover.course = {};
}

walkbake_contact contact_of(wb::ContactKind kind) {
    switch (kind) {
    case wb::ContactKind::graze: return WALKBAKE_CONTACT_GRAZE;
    case wb::ContactKind::slide: return WALKBAKE_CONTACT_SLIDE;
    case wb::ContactKind::stop: return WALKBAKE_CONTACT_STOP;
    case wb::ContactKind::wedge: return WALKBAKE_CONTACT_WEDGE;
    }
    return WALKBAKE_CONTACT_NONE;
}

/// Applies `change` to the mover's options if the runtime accepts the result.
template <class Change>
walkbake_status change_options(walkbake_mover* mover, Change change) {
    if (mover == nullptr) return WALKBAKE_INVALID_ARGUMENT;
    wb::SlideOptions options = mover->state.options;
    change(options);
    if (fault_of(options)) return WALKBAKE_INVALID_ARGUMENT;
    mover->state.options = options;
    return WALKBAKE_OK;
}

walkbake_status move_by(walkbake_mover& mover, wb::Displacement by, uint32_t flags, walkbake_travel* travel) {
    const auto response = wb::capi::response_of(flags);
    if (!response) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        end_course(mover);
        const wb::Travel done =
            play_frame(mover, [&](const auto& floor) { return wb::move(mover.state, floor, by, *response); });
        mover.last = done.motion;
        if (travel != nullptr) *travel = to_c(done, mover.state.position);
        return WALKBAKE_OK;
    });
}

}  // namespace

walkbake_mover* wb::capi::mover_of(std::shared_ptr<SharedPlayer> player, const walkbake_body& body) {
    const std::uint64_t entry = player->entries;
    return new walkbake_mover{body.data, {player->stance.at}, {}, {}, std::move(player), entry};
}

walkbake_status walkbake_mover_create(const walkbake_body* body, int32_t x, int32_t y,
                                      walkbake_mover** mover) {
    return creating(mover, [&]() -> walkbake_status {
        if (body == nullptr || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
        const auto state = mover_at(*body->data, {x, y}, {});
        if (!state) return WALKBAKE_BLOCKED;
        *mover = new walkbake_mover{body->data, *state};
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mover_clone(const walkbake_mover* mover, walkbake_mover** copy) {
    return creating(copy, [&]() -> walkbake_status {
        if (mover == nullptr) return WALKBAKE_INVALID_ARGUMENT;
        *copy = new walkbake_mover(*mover);
        return WALKBAKE_OK;
    });
}

void walkbake_mover_free(walkbake_mover* mover) {
    delete mover;
}

walkbake_status walkbake_mover_set_speed(walkbake_mover* mover, double speed) {
    return change_options(mover,
                          [&](wb::SlideOptions& options) { options.speed = wb::Speed::pixels(speed); });
}

walkbake_status walkbake_mover_set_slide(walkbake_mover* mover, int32_t reach) {
    return change_options(mover, [&](wb::SlideOptions& options) {
        options.reach = reach == WALKBAKE_SLIDE_DEFAULT ? std::nullopt : std::optional<int>(reach);
    });
}

walkbake_status walkbake_mover_set_full_diagonal(walkbake_mover* mover, bool full) {
    return change_options(mover, [&](wb::SlideOptions& options) {
        options.diagonal = full ? wb::Diagonal::full : wb::Diagonal::normalized;
    });
}

walkbake_status walkbake_mover_place(walkbake_mover* mover, int32_t x, int32_t y) {
    if (mover == nullptr || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    const auto state = mover_at(*mover->body, {x, y}, mover->state.options);
    if (!state) return WALKBAKE_BLOCKED;
    return guarded([&] {
        *mover = {mover->body, *state, {}, {}, mover->player, mover->entry};
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mover_position(const walkbake_mover* mover, walkbake_point* position) {
    if (any_null(mover, position)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        *position = to_c(above_ground(*mover).position);
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mover_step_end(const walkbake_mover* mover, walkbake_point* position) {
    if (any_null(mover, position)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        *position = to_c(step_end(above_ground(*mover), mover->body->grid));
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mover_move(walkbake_mover* mover, double dx, double dy, uint32_t flags,
                                    walkbake_travel* travel) {
    const auto by = wb::Displacement::pixels(dx, dy);
    if (mover == nullptr || !by) return WALKBAKE_INVALID_ARGUMENT;
    return move_by(*mover, *by, flags, travel);
}

walkbake_status walkbake_mover_move_keys(walkbake_mover* mover, int32_t dx, int32_t dy, uint32_t flags,
                                         walkbake_travel* travel) {
    if (mover == nullptr) return WALKBAKE_INVALID_ARGUMENT;
    return move_by(*mover, wb::Displacement::of_keys({dx, dy}, mover->state.options), flags, travel);
}

walkbake_status walkbake_mover_hold(walkbake_mover* mover, int32_t dx, int32_t dy, uint32_t* motion) {
    if (mover == nullptr || !in_range(dx, dy)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        end_course(*mover);
        mover->last = play_frame(*mover, [&](const auto& floor) {
            return hold(mover->state, floor, {dx, dy});
        });
        if (motion != nullptr) *motion = wb::capi::flags_of(mover->last);
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mover_set_course(walkbake_mover* mover, const walkbake_point* points, size_t count) {
    return guarded([&]() -> walkbake_status {
        auto waypoints = wb::capi::from_c(points, count);
        if (mover == nullptr || !waypoints) return WALKBAKE_INVALID_ARGUMENT;
        mover->course = wb::Course(*std::move(waypoints));
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mover_course(walkbake_mover* mover, const walkbake_point** points, size_t* count) {
    if (any_null(mover, points, count)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        mover->listed.clear();
        for (const wb::Point point : mover->course.ahead())
            mover->listed.push_back(to_c(point));
        *points = mover->listed.data();
        *count = mover->listed.size();
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mover_follow(walkbake_mover* mover, uint32_t* motion) {
    if (mover == nullptr) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        mover->last =
            play_frame(*mover, [&](const auto& floor) { return follow(mover->state, floor, mover->course); });
        uint32_t flags = wb::capi::flags_of(mover->last);
        if (mover->course.arrived()) flags |= WALKBAKE_MOTION_ARRIVED;
        if (mover->course.finished()) flags |= WALKBAKE_MOTION_FINISHED;
        if (motion != nullptr) *motion = flags;
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mover_contact(const walkbake_mover* mover, walkbake_contact* kind,
                                       walkbake_rect* probe, walkbake_rect* touched) {
    if (any_null(mover, kind, probe, touched)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        const wb::capi::OpenBody& open = *mover->body;
        const wb::Body& body = open.on_map.body();
        const wb::Mover state = above_ground(*mover);
        const auto contact = open.grid.tiling
                                 ? find_contact(open.grid, state, mover->last)
                                 : find_contact(open.owner->map.mask(), body, state, mover->last);
        *kind = contact ? contact_of(contact->kind) : WALKBAKE_CONTACT_NONE;
        *probe =
            to_c(open.grid.tiling ? open.grid.rect_of(cell_of(state, open.grid)) : probe_of(state, body));
        *touched = to_c(contact ? contact->rect : wb::Rect{});
        return WALKBAKE_OK;
    });
}
