#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace walkbake {

/// What the header of a table of queries says.
struct QueryColumns {
    /// Where one end stands: in two columns, or in one as a name or `X,Y`.
    struct End {
        std::size_t x = 0;
        std::optional<std::size_t> y = {};  ///< Without it, column `x` holds the whole place.
    };

    std::array<End, 2> ends;
    std::size_t count = 0;
    char separator = ',';
    std::string line;  ///< As written, to know it when it is repeated.

    [[nodiscard]] bool is_used(std::size_t column) const;
    [[nodiscard]] bool is_coordinate(std::size_t column) const;
};

/// Nothing unless `line` names both ends, each just once.
[[nodiscard]] std::optional<QueryColumns> parse_query_header(std::string_view line);

/// The words of a line that has no fixed form, such as `(1, 2) (3, 4)`, up to its comment.
void split_loosely(std::string_view line, std::vector<std::string_view>& words);

}  // namespace walkbake
