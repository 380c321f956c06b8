#pragma once

#include "keys.hpp"

#include <walkbake/io/csv.hpp>

namespace walkbake {

inline constexpr auto log_remedy = "write rows of frame,dx,dy or frame,keys, such as 12,down+right";

/// Which column of an input log holds what.
struct LogColumns {
    struct Pair {
        std::size_t x = 0;
        std::size_t y = 0;
    };
    enum class Clock : std::uint8_t {
        frames,
        seconds,
        milliseconds,
        time,  ///< Seconds, though the header does not say so.
    };

    CsvHeader header;  ///< Blank if there is none; each row then shows its own form.
    std::size_t when = 0;
    Clock clock = Clock::frames;

    // Under a header, just one of these three is set.
    std::optional<Pair> vector = {};
    std::optional<std::size_t> keys = {};
    std::vector<std::pair<std::size_t, Keys>> each_key = {};

    /// Beside a column `key`, one that may say whether it went down or up.
    std::optional<std::size_t> event = {};
    std::optional<Pair> position = {};
};

/// Moves past the title, which is whatever stands above the header, or else above the first numbered row.
[[nodiscard]] LogColumns find_log_columns(Session& session, TableReader& table, const std::string& file);

}  // namespace walkbake
