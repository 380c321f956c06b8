// NumPy's array file, version 1.0.

#include "formats.hpp"

#include <fmt/format.h>

namespace walkbake::exports {
namespace {

void write_header(Output& out, const Grid& grid, std::string_view type) {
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
void write_array(Output& out, const Grid& grid, Plane plane, std::string_view type) {
    static_assert(std::endian::native == std::endian::little);
    write_header(out, grid, type);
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
    case Plane::costs: return write_array<double>(out, grid, job.plane, "<f8");
    case Plane::regions: return write_array<std::uint32_t>(out, grid, job.plane, "<u4");
    case Plane::clearance: return write_array<std::uint16_t>(out, grid, job.plane, "<u2");
    case Plane::exits: return write_array<std::uint8_t>(out, grid, job.plane, "|u1");
    case Plane::grid: break;
    }
    write_header(out, grid, "|u1");
    BitSpeller speller("\x01", std::string_view("\0", 1));
    for (int y = 0; y < grid.rows(); ++y)
        out.write(speller.spell(grid.walkable, y));
}

}  // namespace walkbake::exports
