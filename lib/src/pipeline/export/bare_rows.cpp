// The formats that are one array and next to nothing else.

#include "formats.hpp"

#include <walkbake/image/write.hpp>

#include <fmt/format.h>

namespace walkbake::exports {

void write_csv(Output& out, const Job& job) {
    write_rows(out, job.grid(), job.plane, "\n");
    out.write("\n");
}

void write_moving_ai(Output& out, const Job& job) {
    const Grid& grid = job.grid();
    out.write(fmt::format("type octile\nheight {}\nwidth {}\nmap\n", grid.rows(), grid.columns()));
    BitSpeller speller("@", ".");
    for (int y = 0; y < grid.rows(); ++y) {
        out.write(speller.spell(grid.walkable, y));
        out.write("\n");
    }
}

void write_cell_png(Output& out, const Job& job) {
    // Alpha and brightness both tell the cells apart, whichever a reader looks at.
    write_png(out, job.grid().walkable, Rgba{255, 255, 255, 0}, Rgba{0, 0, 0, 255});
}

}  // namespace walkbake::exports
