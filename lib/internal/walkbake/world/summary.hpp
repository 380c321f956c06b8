#pragma once

#include <walkbake/io/json_writer.hpp>
#include <walkbake/level/level.hpp>

/// What `mask`, `bake` and `info` say of a level.
namespace walkbake {

struct MaskSummary {
    Size size;
    std::int64_t solid_pixels = 0;
    std::optional<Rect> bounds;  ///< Of those, in the user's coordinates.
};

/// Under tile movement it counts by the cell, without making the pixels.
[[nodiscard]] MaskSummary summarise_mask(const Level& level);

struct GridSummary {
    std::string name;
    std::optional<std::string> body;
    GridOptions options;
    Size cells;
    std::int64_t walkable_cells = 0;
    RegionId regions = 0;
    bool has_index = false;
};

/// Bakes the grid of each chosen body, in parallel.
[[nodiscard]] std::vector<GridSummary> summarise_grids(const Level& level);
/// The first body's counts, then `bodies`.
void write_grids(JsonWriter& json, const std::vector<GridSummary>& summaries);

}  // namespace walkbake
