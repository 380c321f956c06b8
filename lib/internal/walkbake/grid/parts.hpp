#pragma once

#include <walkbake/grid/bake.hpp>

/// The steps of a bake, for those who take them one by one.
namespace walkbake {

// Why a bake would refuse these, if it would.
[[nodiscard]] std::optional<Failure> check_map_size(Size size);
[[nodiscard]] std::optional<Failure> check_options(const GridOptions& options);
[[nodiscard]] std::optional<Failure> check_layers(std::span<const CostLayer> layers);

/// Whether they keep to the limits and to all that their headers say, as searches take on trust.
[[nodiscard]] bool is_sound(const Costs& costs, Size cells);
[[nodiscard]] bool is_sound(const Tiles& tiles);
/// The part of that which does not read the sides.
[[nodiscard]] bool is_within_limits(const Tiling& tiling);

/// From a cell's top-left pixel to where `body` stands in it.
[[nodiscard]] Point stand_of(const Body& body, const GridOptions& options);
/// `Grid::walkable`, for options that passed their check.
[[nodiscard]] Bitmap walkable_cells(const Mask& mask, const Body& body, const GridOptions& options);

/// The sides of `cell` that have a cell beyond them.
[[nodiscard]] Sides sides_with_neighbours(const Tiling& tiling, Cell cell);
/// From pixel (0,0) to as far as the cells reach.
[[nodiscard]] Size pixels_under(const Tiling& tiling);

/// The set bits of `patch` that lie in `frame`, cut to the box round them.
[[nodiscard]] Patch trimmed(const Patch& patch, Rect frame);

// The same data, without a copy. The original must outlive it.
[[nodiscard]] inline Bitmap borrowed(const Bitmap& bits) {
    return {bits.size(), Array<Word>::borrow(bits.words())};
}

[[nodiscard]] inline Costs borrowed(const Costs& costs) {
    return {Array<std::uint8_t>::borrow(costs.terrain.view()), Array<double>::borrow(costs.values.view())};
}

[[nodiscard]] inline Tiling borrowed(const Tiling& tiling) {
    return {tiling.cells,   tiling.cell_size, tiling.offset, Array<Sides>::borrow(tiling.sides.view()),
            tiling.wraps_x, tiling.wraps_y,   tiling.diamond};
}

}  // namespace walkbake
