// The formats that are one array and next to nothing else.

#include "formats.hpp"

#include <walkbake/image/write.hpp>

#include <fmt/format.h>

namespace walkbake::exports {
namespace {

/// Of NumPy's array file, version 1.0.
void write_npy_header(Output& out, const Grid& grid, std::string_view type) {
    constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
    constexpr std::size_t header_size = 128;  // A multiple of 64, so that the array can be mapped.
    constexpr std::size_t text_size = header_size - magic.size() - 2;

    std::string header(magic);
    header += {static_cast<char>(text_size), '\0'};
    header += fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}), }}", type, grid.rows(),
                          grid.columns());
    header.resize(header_size - 1, ' ');
    out.write(header + "\n");
}

template <class T>
void write_npy_array(Output& out, const Grid& grid, Plane plane, std::string_view type) {
    static_assert(std::endian::native == std::endian::little);
    write_npy_header(out, grid, type);
    PlaneRows rows(grid, plane);
    std::vector<T> row(grid.columns());
    for (int y = 0; y < grid.rows(); ++y) {
        const std::span<const std::uint32_t> numbers = rows.next();
        for (std::size_t x = 0; x < row.size(); ++x) {
            if constexpr (std::is_floating_point_v<T>) {
                row[x] = rows.cost_values()[numbers[x]];
            } else {
                row[x] = static_cast<T>(numbers[x]);
            }
        }
        out.write(std::as_bytes(std::span(row)));
    }
}

}  // namespace

void write_npy(Output& out, const Job& job) {
    const Grid& grid = job.grid();
    switch (job.plane) {
    case Plane::costs: return write_npy_array<double>(out, grid, job.plane, "<f8");
    case Plane::regions: return write_npy_array<std::uint32_t>(out, grid, job.plane, "<u4");
    case Plane::clearance: return write_npy_array<std::uint16_t>(out, grid, job.plane, "<u2");
    case Plane::exits: return write_npy_array<std::uint8_t>(out, grid, job.plane, "|u1");
    case Plane::grid: break;
    }
    write_npy_header(out, grid, "|u1");
    BitSpeller speller("\x01", std::string_view("\0", 1));
    for (int y = 0; y < grid.rows(); ++y)
        out.write(speller.spell(grid.walkable, y));
}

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
