#include "open_floor.hpp"
#include "traveller.hpp"

namespace walkbake {

std::optional<Displacement> Displacement::pixels(double dx, double dy) {
    if (!(std::abs(dx) <= limits::speed && std::abs(dy) <= limits::speed)) return std::nullopt;
    const auto units = [](double part) {
        return static_cast<std::int32_t>(std::lround(part * Speed::one_pixel));
    };
    return Displacement{units(dx), units(dy)};
}

Displacement Displacement::of_keys(Point direction, const SlideOptions& options) {
    const Point signs = signs_of(direction);
    std::int64_t each = options.speed.units;
    if (is_slanted(signs) && options.diagonal == Diagonal::normalized)
        each = (each * straight_cost + diagonal_cost / 2) / diagonal_cost;
    return {static_cast<std::int32_t>(signs.x * each), static_cast<std::int32_t>(signs.y * each)};
}

Vector exact_position(const Mover& mover) {
    const Vector fraction = in_pixels(mover.fraction.x, mover.fraction.y);
    return {mover.position.x + fraction.x, mover.position.y + fraction.y};
}

Travel move(Mover& mover, const FreeSpace& space, Displacement by, OnContact response) {
    const OpenFloor floor(space);
    return Traveller(mover, floor, space.body, by, response).run();
}

}  // namespace walkbake
