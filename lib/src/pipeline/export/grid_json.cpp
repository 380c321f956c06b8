#include "formats.hpp"

#include <walkbake/scene/notation.hpp>

namespace walkbake::exports {

void write_frame(JsonWriter& json, const Job& job) {
    json.field("width", job.level.size().w).field("height", job.level.size().h).field("origin", job.origin());
    if (const std::optional<MetricFrame>& metric = job.level.scene().metric) {
        json.field("resolution", metric->resolution).field("yaw", metric->yaw);
    }
}

void write_grid_json(Output& out, const Job& job) {
    const Grid& grid = job.grid();
    const NamedBody& body = job.body();
    const auto if_body = [&](const std::string& text) {
        return body.spec.empty() ? std::nullopt : std::optional(text);
    };

    JsonWriter json(out);
    json.begin_object().field("schema", 1).field("cell", grid.cell_size);
    json.field("columns", grid.columns()).field("rows", grid.rows());
    json.field("body", if_body(body.spec)).field("body_name", if_body(body.name));
    json.field("cell_rule", to_string(grid.rule)).field("stand", grid.stand);
    if (const std::optional<Tiling>& tiling = grid.tiling) {
        json.field("cell_size", Point{tiling->cell_size.w, tiling->cell_size.h})
            .field("offset", tiling->offset);
        json.field("wraps_x", tiling->wraps_x).field("wraps_y", tiling->wraps_y);
    }
    write_frame(json, job);
    // A row a line, so that a diff shows where the map changed.
    for (const Plane plane : job.planes()) {
        json.key(kind_of(plane).name).raw("[\n[");
        write_rows(out, grid, plane, "],\n[");
        out.write("]\n]");
    }
    json.end_object().end_line();
}

}  // namespace walkbake::exports
