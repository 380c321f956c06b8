#include "plane.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

namespace walkbake::exports {

const PlaneKind& kind_of(Plane plane) {
    static constexpr PlaneKind kinds[] = {
        {"grid", "uint8_t", "0 for walkable, 1 for blocked"},
        {"costs", "double", "what the cell costs to cross"},
        {"regions", "uint32_t", "the cell's region from 1, or 0 if it is blocked"},
        {"clearance", "uint16_t", "8-way steps to the nearest blocked cell or the outside"},
        {"exits", "uint8_t", "the steps from the cell: 1 up + 2 right + 4 down + 8 left"}};
    return kinds[static_cast<std::size_t>(plane)];
}

PlaneRows::PlaneRows(const Grid& grid, Plane plane) : grid_(grid), plane_(plane), numbers_(grid.columns()) {
    if (!grid.costs.empty()) cost_values_.assign(grid.costs.values.begin(), grid.costs.values.end());
    if (plane == Plane::clearance) clearance_.emplace(grid.walkable);
}

std::span<const std::uint32_t> PlaneRows::next() {
    const int y = y_++;
    switch (plane_) {
    case Plane::grid:
        for (int x = 0; x < grid_.columns(); ++x)
            numbers_[x] = grid_.allows({x, y}) ? 0 : 1;
        break;
    case Plane::costs:
        if (grid_.costs.empty()) break;
        std::copy_n(grid_.costs.terrain.data() + y * numbers_.size(), numbers_.size(), numbers_.begin());
        break;
    case Plane::regions:
        std::fill(numbers_.begin(), numbers_.end(), no_region);
        for (const Regions::Run& run : grid_.regions.row(y))
            std::fill(numbers_.begin() + run.begin, numbers_.begin() + run.end, run.region);
        break;
    case Plane::clearance: clearance_->next_row(numbers_); break;
    case Plane::exits:
        for (int x = 0; x < grid_.columns(); ++x)
            numbers_[x] = grid_.exits({x, y});
        break;
    }
    return numbers_;
}

BitSpeller::BitSpeller(std::string_view clear, std::string_view set) : width_(set.size()) {
    for (std::size_t byte = 0; byte < 256; ++byte) {
        for (int bit = 0; bit < 8; ++bit)
            table_ += ((byte >> bit) & 1) != 0 ? set : clear;
        table_.resize((byte + 1) * entry_size);
    }
}

std::string_view BitSpeller::spell(const Bitmap& bitmap, int y) {
    text_.resize(width_ * word_bits * bitmap.stride() + entry_size);
    char* to = text_.data();
    for (const Word word : bitmap.row(y)) {
        for (int shift = 0; shift < word_bits; shift += 8, to += 8 * width_)
            std::memcpy(to, &table_[((word >> shift) & 0xFF) * entry_size], entry_size);
    }
    return {text_.data(), width_ * bitmap.width()};
}

namespace {

void write_bit_rows(Output& out, const Bitmap& walkable, std::string_view between) {
    BitSpeller speller(",1", ",0");
    for (int y = 0; y < walkable.height(); ++y) {
        if (y > 0) out.write(between);
        out.write(speller.spell(walkable, y).substr(1));
    }
}

}  // namespace

void write_rows(Output& out, const Grid& grid, Plane plane, std::string_view between) {
    if (plane == Plane::grid) return write_bit_rows(out, grid.walkable, between);

    // A comma and a number, padded: copying a fixed size is faster than copying just the text.
    using Spelling = std::array<char, 32>;
    PlaneRows rows(grid, plane);
    std::vector<std::string> costs;
    for (const double cost : rows.cost_values())
        costs.push_back(fmt::format("{}", cost));

    std::string line(grid.columns() * sizeof(Spelling), '\0');
    Spelling text{','};
    std::size_t length = 0;
    std::optional<std::uint32_t> spelt;
    for (int y = 0; y < grid.rows(); ++y) {
        char* to = line.data();
        for (const std::uint32_t number : rows.next()) {
            if (spelt != number) {
                spelt = number;
                const char* end = plane == Plane::costs
                                      ? std::copy(costs[number].begin(), costs[number].end(), &text[1])
                                      : std::to_chars(&text[1], &text.back(), number).ptr;
                length = end - text.data();
            }
            std::memcpy(to, text.data(), text.size());
            to += length;
        }
        if (y > 0) out.write(between);
        out.write(std::string_view(line.data() + 1, to));
    }
}

}  // namespace walkbake::exports
