#pragma once

#include "clearance.hpp"

#include <walkbake/grid/grid.hpp>
#include <walkbake/io/output.hpp>

namespace walkbake::exports {

/// An array with a number for each cell.
enum class Plane : std::uint8_t { grid, costs, regions, clearance, exits };

struct PlaneKind {
    std::string_view name;  ///< As a JSON key, and in file names.
    std::string_view c_type;
    std::string_view meaning;
};

[[nodiscard]] const PlaneKind& kind_of(Plane plane);

/// A plane's rows, from the top. Each result is good until the next call.
class PlaneRows {
public:
    PlaneRows(const Grid& grid, Plane plane);

    /// For costs, these are indices into `cost_values`.
    [[nodiscard]] std::span<const std::uint32_t> next();
    [[nodiscard]] const std::vector<double>& cost_values() const { return cost_values_; }

private:
    const Grid& grid_;
    Plane plane_;
    int y_ = 0;
    std::vector<double> cost_values_{1};
    std::optional<Clearance> clearance_;
    std::vector<std::uint32_t> numbers_;
};

/// Spells out rows of bits, eight at a time.
class BitSpeller {
public:
    /// `clear` and `set` have the same length, of one or two bytes.
    BitSpeller(std::string_view clear, std::string_view set);

    /// Good until the next call.
    [[nodiscard]] std::string_view spell(const Bitmap& bitmap, int y);

private:
    static constexpr std::size_t entry_size = 16;

    std::size_t width_;
    std::string table_;
    std::string text_;
};

/// Writes every row of `plane` as numbers with commas, with `between` between the rows.
void write_rows(Output& out, const Grid& grid, Plane plane, std::string_view between);

}  // namespace walkbake::exports
