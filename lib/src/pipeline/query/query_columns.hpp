#pragma once

#include <walkbake/io/csv.hpp>

#include <array>

namespace walkbake {

/// What the header of a table of queries says.
struct QueryColumns {
    /// Where one end stands: in two columns, or in one as a name or `X,Y`.
    struct End {
        std::size_t x = 0;
        std::optional<std::size_t> y = {};  ///< Without it, column `x` holds the whole place.
    };

    std::array<End, 2> ends;
    CsvHeader header;

    [[nodiscard]] bool is_used(std::size_t column) const;
    [[nodiscard]] bool is_coordinate(std::size_t column) const;
    [[nodiscard]] bool are_coordinates() const { return ends[0].y && ends[1].y; }
};

/// Nothing unless `header` names both ends, each just once.
[[nodiscard]] std::optional<QueryColumns> query_columns(const CsvHeader& header);

/// The words of a line that has no fixed form, such as `(1, 2) (3, 4)`, up to its comment.
void split_loosely(std::string_view line, std::vector<std::string_view>& words);

}  // namespace walkbake
