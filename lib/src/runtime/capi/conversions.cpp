// Values on their way into and out of the C API.

#include "handles.hpp"

#include <cstring>

namespace walkbake::capi {

std::optional<std::vector<Point>> from_c(const walkbake_point* points, size_t count) {
    if (points == nullptr && count > 0) return std::nullopt;
    std::vector<Point> pixels;
    pixels.reserve(count);
    for (const auto [x, y] : std::span(points, count)) {
        if (!in_range(x, y)) return std::nullopt;
        pixels.push_back({x, y});
    }
    return pixels;
}

std::span<const std::byte> aligned_copy(std::span<const std::byte> bytes, std::vector<Word>& copy) {
    copy.resize(bytes.size() / sizeof(Word) + 1);
    std::memcpy(copy.data(), bytes.data(), bytes.size());
    return std::as_bytes(std::span(copy)).first(bytes.size());
}

uint32_t flags_of(Motion motion) {
    uint32_t flags = 0;
    if (motion.moved()) flags |= WALKBAKE_MOTION_MOVED;
    if (motion.deflected) flags |= WALKBAKE_MOTION_DEFLECTED;
    if (motion.blocked) flags |= WALKBAKE_MOTION_BLOCKED;
    return flags;
}

walkbake_travel to_c(const Travel& travel, Point position) {
    return {.exact = to_c(travel.exact),
            .left = to_c(travel.left),
            .normal = to_c(travel.normal.value_or(Vector{})),
            .distance = travel.distance,
            .position = to_c(position),
            .motion = flags_of(travel.motion)};
}

std::optional<OnContact> response_of(uint32_t flags) {
    if ((flags & ~WALKBAKE_MOVE_STOP) != 0) return std::nullopt;
    return flags != 0 ? OnContact::stop : OnContact::slide;
}

}  // namespace walkbake::capi
