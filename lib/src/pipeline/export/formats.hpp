#pragma once

#include "plane.hpp"

#include <walkbake/export/export.hpp>
#include <walkbake/io/json_writer.hpp>
#include <walkbake/scene/scene.hpp>

namespace walkbake::exports {

/// One file to write.
struct Job {
    const Level& level;
    std::span<const NamedBody* const> bodies;  ///< At least one. Only a `.wbk` holds more than the first.
    const ExportOptions& options;
    std::string path;
    Plane plane = Plane::grid;  ///< For a format that holds a single array.

    [[nodiscard]] const NamedBody& body() const { return *bodies.front(); }
    [[nodiscard]] const Grid& grid() const { return level.grid(body()); }
    /// For a format that holds several arrays: the grid, its costs if any, and what the options add.
    [[nodiscard]] std::vector<Plane> planes() const;
    /// x and y of pixel (0,0) in the source's own coordinates: metres for a robot's map, else pixels.
    [[nodiscard]] std::vector<double> origin() const;
};

/// `width`, `height` and `origin`; for a map in metres, `resolution` and `yaw` too.
void write_frame(JsonWriter& json, const Job& job);

// Each streams its file, and holds no more than a bit a cell beyond what the level does.
void write_wbk(Output& out, const Job& job);
void write_grid_json(Output& out, const Job& job);
void write_csv(Output& out, const Job& job);
void write_moving_ai(Output& out, const Job& job);
void write_c_header(Output& out, const Job& job);
void write_npy(Output& out, const Job& job);
void write_cell_png(Output& out, const Job& job);

/// This holds its text.
void write_tmx(Output& out, const Job& job);

// These hold the outlines' corners.
void write_outlines_json(Output& out, const Job& job);
void write_outlines_svg(Output& out, const Job& job);

}  // namespace walkbake::exports
