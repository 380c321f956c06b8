#pragma once

#include <cstdint>

/// What is refused before any memory is taken. Below these, time and memory grow in step with the input.
namespace walkbake::limits {

inline constexpr int map_side = 65535;      ///< Pixels.
inline constexpr int body_side = 4096;      ///< Pixels.
inline constexpr int speed = 4096;          ///< Pixels a frame.
inline constexpr int nesting = 128;         ///< Levels of JSON or XML.
inline constexpr int cost_layers = 255;     ///< In one map.
inline constexpr double min_cost = 0.01;    ///< Of a cell; plain ground costs 1.
inline constexpr double max_cost = 10'000;  ///< Of a cell.
inline constexpr int coordinate = 1 << 28;  ///< Either sign. Sums of a few such still fit an int.

#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr std::int64_t map_pixels = std::int64_t{1} << 30;  ///< Width times height.
inline constexpr std::int64_t actor_frames = 100'000'000;          ///< In one replay.
#else  // A fuzzer should spend its time on parsing, not on large maps.
inline constexpr std::int64_t map_pixels = std::int64_t{1} << 20;
inline constexpr std::int64_t actor_frames = 100'000;
#endif

[[nodiscard]] constexpr bool allows_map(std::int64_t width, std::int64_t height) {
    return width >= 1 && height >= 1 && width <= map_side && height <= map_side &&
           width * height <= map_pixels;
}

}  // namespace walkbake::limits
