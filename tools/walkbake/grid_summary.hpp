#pragma once

#include <walkbake/io/json_writer.hpp>
#include <walkbake/io/parallel.hpp>
#include <walkbake/level/level.hpp>
#include <walkbake/scene/notation.hpp>

namespace walkbake::cli {

/// What `bake` and `info` say of one body's grid.
struct GridSummary {
    std::string name;
    std::optional<std::string> body;
    GridOptions options;
    Size cells;
    std::int64_t walkable_cells = 0;
    RegionId regions = 0;
    bool has_index = false;

    void write_counts(JsonWriter& json) const {
        json.field("cell", options.cell_size).field("columns", cells.w).field("rows", cells.h);
        json.field("walkable_cells", walkable_cells).field("regions", regions);
    }
};

/// Bakes the grid of each chosen body, in parallel.
inline std::vector<GridSummary> summarise_grids(const Level& level) {
    std::vector<GridSummary> summaries(level.bodies().size());
    parallel_for(summaries.size(), level.session().threads(), [&](std::size_t i, int) {
        const NamedBody& body = *level.bodies()[i];
        const Grid& grid = level.grid(body);
        summaries[i] = {body.name,
                        body.spec.empty() ? std::nullopt : std::optional(body.spec),
                        level.grid_options(body),
                        grid.walkable.size(),
                        count_set(grid.walkable),
                        grid.regions.count,
                        level.has_baked_index(body)};
    });
    return summaries;
}

/// The first body's counts, then `bodies`.
inline void write_grids(JsonWriter& json, const std::vector<GridSummary>& summaries) {
    summaries.front().write_counts(json);
    json.key("bodies").begin_array();
    for (const GridSummary& summary : summaries) {
        json.begin_object().field("name", summary.name).field("body", summary.body);
        summary.write_counts(json);
        json.field("cell_rule", to_string(summary.options.rule))
            .field("align", to_string(summary.options.align));
        json.field("index", summary.has_index).end_object();
    }
    json.end_array();
}

}  // namespace walkbake::cli
