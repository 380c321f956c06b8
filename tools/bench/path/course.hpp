#pragma once

#include <walkbake/level/level.hpp>

#include <array>

namespace walkbake::bench {

inline constexpr std::array game_maps{"brc202d",      "Aftershock",  "AR0011SR",
                                      "Berlin_0_512", "maze512-8-0", "8room_000"};

using Queries = std::vector<std::pair<Cell, Cell>>;

/// A Moving AI map and its scenario.
struct Course {
    explicit Course(const std::string& name);

    /// Evenly spaced, so that short and long ones count alike.
    [[nodiscard]] Queries sample(std::size_t count) const;

    Session session;
    std::string file;
    Level level;
    const Grid& grid;
    Queries queries;
};

[[nodiscard]] bool same_lengths(const std::vector<double>& a, const std::vector<double>& b);

/// The rows of smoothed paths against Detour, of paths over costs, and of fields.
void race_smoothing(std::size_t count);
void race_costs(std::size_t count);
void race_fields();
/// The rows of the turns of paths.
void race_turns(std::size_t count);
/// The lengths and times of smoothed paths on painted art, and in noise.
void race_painted(std::size_t count);

}  // namespace walkbake::bench
