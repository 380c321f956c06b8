#include <walkbake/collide/transform.hpp>
#include <walkbake/core/limits.hpp>

#include <cmath>
#include <numbers>

namespace walkbake {
namespace {

/// Pixels are sampled this far right of and below their centres. That settles which side of an edge a centre
/// exactly on it belongs to, and is far more than rounding can move it.
constexpr double nudge_x = 1.0 / (1 << 22);
constexpr double nudge_y = nudge_x * 0.7;  // Unequal, for edges at 45 degrees.

struct Rotation {
    double cos = 1;
    double sin = 0;
};

/// Exact for quarter turns.
Rotation rotation_by(double degrees) {
    const double turn = std::fmod(degrees, 360);
    const double rest = std::fmod(turn, 90);
    Rotation rotation{std::cos(rest * std::numbers::pi / 180), std::sin(rest * std::numbers::pi / 180)};
    for (long quarters = (std::lround((turn - rest) / 90) + 4) % 4; quarters > 0; --quarters)
        rotation = {-rotation.sin, rotation.cos};
    return rotation;
}

/// The first pixel whose sample lies at or beyond `edge`.
int first_pixel(double edge, double nudge) {
    return static_cast<int>(std::ceil(edge - 0.5 - nudge));
}

}  // namespace

Result<Patch> transformed(Placed shape, const Transform& transform) {
    if (!std::isfinite(transform.degrees) || !(transform.scale_x > 0 && transform.scale_y > 0))
        return Failure{Status::invalid_argument, "a transform needs a finite angle and scales above 0"};
    if (transform == Transform{}) return Patch{shape.mask, shape.at};

    const Failure too_large{Status::too_large,
                            "a transformed image is at most 65535 pixels a side and 2^30 in all"};
    const Size size = shape.mask.size();
    const auto [cos, sin] = rotation_by(transform.degrees);
    const Centre centre = Centre::of(Rect::at({}, size));
    const Centre half{centre.x * transform.scale_x, centre.y * transform.scale_y};
    const Centre extent{half.x * std::abs(cos) + half.y * std::abs(sin),
                        half.x * std::abs(sin) + half.y * std::abs(cos)};
    if (!(extent.x <= limits::map_side && extent.y <= limits::map_side)) return too_large;

    const Point corner{first_pixel(centre.x - extent.x, nudge_x), first_pixel(centre.y - extent.y, nudge_y)};
    const Size result{std::max(first_pixel(centre.x + extent.x, nudge_x) - corner.x, 1),
                      std::max(first_pixel(centre.y + extent.y, nudge_y) - corner.y, 1)};
    if (!limits::allows_map(result.w, result.h)) return too_large;

    const double unscale_x = (transform.flip_x ? -1 : 1) / transform.scale_x;
    const double unscale_y = (transform.flip_y ? -1 : 1) / transform.scale_y;
    Bitmap solid(result);
    for (int y = 0; y < result.h; ++y) {
        const auto row = solid.edit_row(y);
        const double down = corner.y + y + 0.5 + nudge_y - centre.y;
        for (int x = 0; x < result.w; ++x) {
            const double across = corner.x + x + 0.5 + nudge_x - centre.x;
            const double u = (across * cos + down * sin) * unscale_x + centre.x;
            const double v = (down * cos - across * sin) * unscale_y + centre.y;
            const bool inside = u >= 0 && v >= 0 && u < size.w && v < size.h;
            if (inside && shape.mask.solid.test(static_cast<int>(u), static_cast<int>(v)))
                row[x >> 6] |= Word{1} << (x & 63);
        }
    }
    return Patch{{std::move(solid)}, shape.at + corner};
}

}  // namespace walkbake
