#pragma once

#include <walkbake/import/figure.hpp>
#include <walkbake/scene/scene.hpp>

/// Where objects and written places lie, in pixels and in cells.
namespace walkbake {

/// The cells within `clip` that `figure` covers, where cell (0,0) has the pixels `unit`: those whose centres
/// lie in it, or else those along its longer middle line. A polyline covers those that it runs through.
[[nodiscard]] Patch cells_under(const Figure& figure, Rect unit, Rect clip);

/// The pixels of `cells`. Throws at `place` past `limits::coordinate`.
[[nodiscard]] Rect pixels_of(Rect cells, Rect unit, const Place& place);
/// The pixels of the cells that are set. There must be one.
[[nodiscard]] Area area_of_cells(const Patch& cells, Rect unit, const Place& place);

/// The pixel that a written position means. For a cell that is its centre.
/// Both throw at `place` if they count in cells and the scene has none.
[[nodiscard]] Point written_point(Point point, PointUnits units, const Scene& scene, const Place& place);
[[nodiscard]] Rect written_rect(Rect rect, PointUnits units, const Scene& scene, const Place& place);

/// What `figures` cover of the scene's map, under its movement. Nothing if that is no pixel.
[[nodiscard]] std::optional<Area> footprint_of(std::span<const Figure> figures, const Scene& scene,
                                               const Place& place);

}  // namespace walkbake
