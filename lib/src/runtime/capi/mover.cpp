#include "handles.hpp"

#include <walkbake/move/contact.hpp>
#include <walkbake/move/course.hpp>

using namespace walkbake;
using namespace walkbake::capi;

struct walkbake_mover {
    std::shared_ptr<const BodyData> body;
    Mover state;
    Motion last = {};
    Course course = {};
};

namespace {

uint32_t flags_of(Motion motion) {
    return (motion.moved() ? WALKBAKE_MOTION_MOVED : 0) | (motion.deflected ? WALKBAKE_MOTION_DEFLECTED : 0) |
           (motion.blocked ? WALKBAKE_MOTION_BLOCKED : 0);
}

uint32_t flags_of(const Course& course) {
    return (course.arrived() ? WALKBAKE_MOTION_ARRIVED : 0) |
           (course.finished() ? WALKBAKE_MOTION_FINISHED : 0);
}

walkbake_contact contact_of(ContactKind kind) {
    switch (kind) {
    case ContactKind::graze: return WALKBAKE_CONTACT_GRAZE;
    case ContactKind::slide: return WALKBAKE_CONTACT_SLIDE;
    case ContactKind::stop: return WALKBAKE_CONTACT_STOP;
    case ContactKind::wedge: return WALKBAKE_CONTACT_WEDGE;
    }
    return WALKBAKE_CONTACT_NONE;
}

/// Applies `change` to the mover's options if the runtime accepts the result.
template <class Change>
walkbake_status change_options(walkbake_mover* mover, Change change) {
    if (mover == nullptr) return WALKBAKE_INVALID_ARGUMENT;
    SlideOptions options = mover->state.options;
    change(options);
    const auto checked = make_mover(mover->body->space, mover->state.position, options);
    if (!checked) return WALKBAKE_INVALID_ARGUMENT;
    mover->state.options = options;
    return WALKBAKE_OK;
}

}  // namespace

walkbake_status walkbake_mover_create(const walkbake_body* body, int32_t x, int32_t y,
                                      walkbake_mover** mover) {
    return creating(mover, [&]() -> walkbake_status {
        if (body == nullptr || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
        const auto state = make_mover(body->data->space, {x, y});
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
    return change_options(mover, [&](SlideOptions& options) { options.speed = Speed::pixels(speed); });
}

walkbake_status walkbake_mover_set_slide(walkbake_mover* mover, int32_t reach) {
    return change_options(mover, [&](SlideOptions& options) {
        options.reach = reach == WALKBAKE_SLIDE_DEFAULT ? std::nullopt : std::optional<int>(reach);
    });
}

walkbake_status walkbake_mover_set_full_diagonal(walkbake_mover* mover, bool full) {
    return change_options(mover, [&](SlideOptions& options) {
        options.diagonal = full ? Diagonal::full : Diagonal::normalized;
    });
}

walkbake_status walkbake_mover_place(walkbake_mover* mover, int32_t x, int32_t y) {
    if (mover == nullptr || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    const auto state = make_mover(mover->body->space, {x, y}, mover->state.options);
    if (!state) return WALKBAKE_BLOCKED;
    return guarded([&] {
        *mover = {mover->body, *state};
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mover_position(const walkbake_mover* mover, walkbake_point* position) {
    if (any_null(mover, position)) return WALKBAKE_INVALID_ARGUMENT;
    *position = to_c(mover->state.position);
    return WALKBAKE_OK;
}

walkbake_status walkbake_mover_hold(walkbake_mover* mover, int32_t dx, int32_t dy, uint32_t* motion) {
    if (mover == nullptr || !in_range(dx, dy)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        if (!mover->course.waypoints().empty()) mover->course = {};
        mover->last = hold(mover->state, mover->body->space, {dx, dy});
        if (motion != nullptr) *motion = flags_of(mover->last);
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mover_set_course(walkbake_mover* mover, const walkbake_point* points, size_t count) {
    if (mover == nullptr || (points == nullptr && count > 0)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&]() -> walkbake_status {
        std::vector<Point> waypoints;
        waypoints.reserve(count);
        for (const auto [x, y] : std::span(points, count)) {
            if (!in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
            waypoints.push_back({x, y});
        }
        mover->course = Course(std::move(waypoints));
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mover_follow(walkbake_mover* mover, uint32_t* motion) {
    if (mover == nullptr) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        mover->last = follow(mover->state, mover->body->space, mover->course);
        if (motion != nullptr) *motion = flags_of(mover->last) | flags_of(mover->course);
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mover_contact(const walkbake_mover* mover, walkbake_contact* kind,
                                       walkbake_rect* probe, walkbake_rect* touched) {
    if (any_null(mover, kind, probe, touched)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        const Body& body = *mover->body->body;
        const auto contact = find_contact(mover->body->map->mask, body, mover->state, mover->last);
        *kind = contact ? contact_of(contact->kind) : WALKBAKE_CONTACT_NONE;
        *probe = to_c(probe_of(mover->state, body));
        *touched = to_c(contact ? contact->rect : Rect{});
        return WALKBAKE_OK;
    });
}
