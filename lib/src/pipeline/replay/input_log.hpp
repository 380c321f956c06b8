#pragma once

#include <walkbake/replay/trace.hpp>

namespace walkbake {

/// What a game wrote down of its player's input, and perhaps of where that took him.
struct InputLog {
    /// Its input lasts until the next row, and that of the last for one frame.
    struct Row {
        int frame = 0;  ///< The replay's, from 1.
        int line = 0;
        Vector input;  ///< `dx,dy`, or the direction of the keys.
        bool is_vector = false;
        std::optional<Vector> position = {};  ///< As the user counts.
    };

    std::string file;
    std::vector<Row> rows;  ///< At least one, in rising frames.
    bool counts_from_zero = false;
    bool has_positions = false;
    bool has_fractions = false;           ///< In its positions.
    std::optional<int> uneven_line = {};  ///< The first whose `dx,dy` are not -1, 0 or 1.
};

/// Safe on untrusted text. `fps` turns a column of times into frames.
[[nodiscard]] InputLog parse_input_log(Session& session, const Text& text, std::optional<double> fps);

/// The pixel that holds a logged position.
[[nodiscard]] Point logged_pixel(Vector position);

/// The pixels that one frame of `row` asks for. Only its direction counts under `InputMode::hold`.
[[nodiscard]] Displacement displacement_of(const InputLog& log, const InputLog::Row& row,
                                           const ActorDefaults& manner);

/// Gives `actor` the script and the options with which it plays `log` in that `manner`.
void cast_in_log(TraceActor& actor, const InputLog& log, const ActorDefaults& manner);

}  // namespace walkbake
