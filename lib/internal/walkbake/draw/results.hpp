#pragma once

#include <walkbake/collide/overlap.hpp>
#include <walkbake/draw/picture.hpp>
#include <walkbake/level/level.hpp>
#include <walkbake/path/field.hpp>
#include <walkbake/path/route.hpp>

/// Pictures of what a query found.
namespace walkbake {

/// Routes that were found, and the ends that were asked for, over the art and its blocked cells.
[[nodiscard]] Picture route_picture(const Level& level, const NamedBody& body, std::span<const Route> routes,
                                    std::optional<Point> from, std::span<const Point> goals);
/// A heat map of the distances over the art, with the flow where there is room for it.
[[nodiscard]] Picture field_picture(const Level& level, const DistanceField& field, const Grid& grid,
                                    std::span<const Point> goals);

/// `a` in red, `b` in white, what they share in cyan, and the box round that in green.
[[nodiscard]] Picture overlap_picture(Placed a, Placed b, Precision precision);

}  // namespace walkbake
