#pragma once

#include <walkbake.h>
#include <walkbake/core/limits.hpp>
#include <walkbake/map/map.hpp>
#include <walkbake/move/travel.hpp>

#include <memory>

/// What the C API's files share.
namespace walkbake::capi {

/// A map, which its handles keep alive between them.
struct SharedMap {
    std::vector<Word> copy;  ///< What the map borrows from, unless the caller's bytes are used in place.
    Map map;
    std::uint64_t edits = 0;  ///< How many have changed it. Movers and crowds catch up when next called.
};

/// What a map gave out for one of its bodies, checked once so that later calls cannot fail.
struct OpenBody {
    std::shared_ptr<const SharedMap> owner;
    const MapBody& on_map;
    const FreeSpace& space;
    const Grid& grid;
    Router router;

    /// Calls `action` with what the body moves on: the grid under tile movement, else the free space.
    template <class Action>
    auto on_floor(Action action) const {
        return grid.tiling ? action(grid) : action(space);
    }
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

[[nodiscard]] inline bool has_area(Size size, size_t count) {
    return static_cast<size_t>(size.area()) == count;
}

[[nodiscard]] inline walkbake_point to_c(Point point) {
    return {point.x, point.y};
}

[[nodiscard]] inline walkbake_rect to_c(Rect rect) {
    return {rect.x, rect.y, rect.w, rect.h};
}

[[nodiscard]] inline walkbake_vector to_c(Vector vector) {
    return {vector.x, vector.y};
}

/// Nothing if `points` is null though there are some, or one is out of range.
[[nodiscard]] std::optional<std::vector<Point>> from_c(const walkbake_point* points, size_t count);

/// `bytes` on the 8-byte boundary that a `.wbk` needs, kept in `copy`.
[[nodiscard]] std::span<const std::byte> aligned_copy(std::span<const std::byte> bytes,
                                                      std::vector<Word>& copy);

/// WALKBAKE_MOTION flags.
[[nodiscard]] uint32_t flags_of(Motion motion);
[[nodiscard]] walkbake_travel to_c(const Travel& travel, Point position);
/// Nothing for an unknown flag.
[[nodiscard]] std::optional<OnContact> response_of(uint32_t flags);

}  // namespace walkbake::capi

struct walkbake_map {
    std::shared_ptr<walkbake::capi::SharedMap> data;
};

struct walkbake_body {
    std::shared_ptr<const walkbake::capi::OpenBody> data;
};

struct walkbake_mask {
    std::shared_ptr<const walkbake::Mask> data;
};

// The API's functions are global, and all of them need these.
namespace wb = walkbake;
using walkbake::capi::any_null;
using walkbake::capi::creating;
using walkbake::capi::guarded;
using walkbake::capi::has_area;
using walkbake::capi::in_range;
using walkbake::capi::status_of;
using walkbake::capi::to_c;
