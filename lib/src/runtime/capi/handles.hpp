#pragma once

#include <walkbake.h>
#include <walkbake/core/limits.hpp>
#include <walkbake/path/route.hpp>
#include <walkbake/store/baked_map.hpp>

#include <memory>

/// What the C API's files share.
namespace walkbake::capi {

struct MapData {
    std::vector<Word> copy;  ///< What the rest borrows from, unless the caller's bytes are used in place.
    BakedMap baked;
    Mask mask;
    std::vector<NamedPoint> points;
    std::vector<NamedBody> bodies;
};

struct BodyData {
    std::shared_ptr<const MapData> map;
    const Body* body = nullptr;  ///< One of the map's.
    FreeSpace space;
    Grid grid;
    std::optional<Router> router;  ///< Refers to the two above, so it is made last.
};

[[nodiscard]] walkbake_status status_of(Status status);

/// Runs `action`, which returns a status. The runtime itself never throws, so an exception can only come from
/// the standard library, which could not get memory.
template <class Action>
walkbake_status guarded(Action action) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        return action();
    } catch (...) {
        return WALKBAKE_OUT_OF_MEMORY;
    }
#else
    return action();
#endif
}

/// `guarded`, for an action that makes `*handle`.
template <class Handle, class Action>
walkbake_status creating(Handle** handle, Action action) noexcept {
    if (handle == nullptr) return WALKBAKE_INVALID_ARGUMENT;
    *handle = nullptr;
    return guarded(action);
}

template <class... Pointers>
[[nodiscard]] bool any_null(Pointers... pointers) {
    return ((pointers == nullptr) || ...);
}

template <class... Coordinates>
[[nodiscard]] bool in_range(Coordinates... coordinates) {
    return ((coordinates >= -limits::coordinate && coordinates <= limits::coordinate) && ...);
}

[[nodiscard]] inline walkbake_point to_c(Point point) {
    return {point.x, point.y};
}

[[nodiscard]] inline walkbake_rect to_c(Rect rect) {
    return {rect.x, rect.y, rect.w, rect.h};
}

}  // namespace walkbake::capi

struct walkbake_map {
    std::shared_ptr<const walkbake::capi::MapData> data;
};

struct walkbake_body {
    std::shared_ptr<const walkbake::capi::BodyData> data;
};
