#pragma once

#include "input_log.hpp"

#include <walkbake/replay/replay.hpp>

/// A replay held against the positions in its input log.
namespace walkbake {

/// The first row at which the replay is not where the game was.
struct Departure {
    const InputLog::Row* row = nullptr;
    Point actual;  ///< In the map's own pixels.
    std::size_t map = 0;
    bool is_before_move = false;  ///< The log's positions are taken to be those before their frame's move.
};

/// A game logs its position either after a frame's move or before it. The log holds if it does in one of
/// those ways throughout; else this is the departure of the way that lasts longer. `run` has its positions.
[[nodiscard]] std::optional<Departure> first_departure(const World& world, const Trace& trace,
                                                       const Replay& run, std::optional<double> within);

/// The fewest flags with which the whole log would hold, if it is not the map that differs from the game.
/// Empty if none are found.
[[nodiscard]] std::string flags_that_fit(const World& world, const Trace& trace, const Replay& run);

/// That departure as a failure, if there is one.
[[nodiscard]] std::optional<ReplayFailure> log_failure(const World& world, const Trace& trace,
                                                       const Replay& run);

/// `replay`, but without regard to a log's positions.
[[nodiscard]] Replay play_through(const World& world, const Trace& trace, const ReplayOptions& options);

}  // namespace walkbake
