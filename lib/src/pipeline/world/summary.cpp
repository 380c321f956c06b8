#include "tiles.hpp"

#include <walkbake/io/parallel.hpp>
#include <walkbake/scene/notation.hpp>
#include <walkbake/world/summary.hpp>

namespace walkbake {
namespace {

void write_counts(JsonWriter& json, const GridSummary& grid) {
    json.field("cell", grid.options.cell_size).field("columns", grid.cells.w).field("rows", grid.cells.h);
    json.field("walkable_cells", grid.walkable_cells).field("regions", grid.regions);
}

}  // namespace

MaskSummary summarise_mask(const Level& level) {
    MaskSummary summary{level.size(), 0, std::nullopt};
    if (level.tiling() == nullptr) {
        summary.solid_pixels = count_set(level.mask().solid);
        summary.bounds = bounds(level.mask().solid);
    } else {
        Rect box;
        for_each_rect(level.map().mask().solid, *level.tiling(), [&](Rect cells) {
            const Rect inside = intersection(cells, Rect::at({}, level.size()));
            summary.solid_pixels += inside.size().area();
            box = hull(box, inside);
        });
        if (!box.empty()) summary.bounds = box;
    }
    summary.bounds = level.coordinates().shown(summary.bounds);
    return summary;
}

std::vector<GridSummary> summarise_grids(const Level& level) {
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

void write_grids(JsonWriter& json, const std::vector<GridSummary>& summaries) {
    write_counts(json, summaries.front());
    json.key("bodies").begin_array();
    for (const GridSummary& summary : summaries) {
        json.begin_object().field("name", summary.name).field("body", summary.body);
        write_counts(json, summary);
        json.field("cell_rule", to_string(summary.options.rule))
            .field("align", to_string(summary.options.align));
        json.field("index", summary.has_index).end_object();
    }
    json.end_array();
}

}  // namespace walkbake
