#pragma once

#include <walkbake/io/json_writer.hpp>
#include <walkbake/world/world.hpp>

/// What `mask`, `bake` and `info` say of a map, as the fields of an open object.
namespace walkbake {

/// How many of its pixels are solid and where.
void describe_mask(JsonWriter& json, const Level& level);

/// The first body's counts, then `bodies`. It bakes their grids, in parallel. `has_index` overrides whether
/// the level holds an index for each.
void describe_grids(JsonWriter& json, const Level& level, std::optional<bool> has_index = {});

/// Both of those, and all else. `level` is that of `map`.
void describe_map(JsonWriter& json, const World& world, std::size_t map, const Level& level);

/// `at`: what lies at `point`, and what decided that. Returns the same for people, with a line for each
/// decision.
[[nodiscard]] std::string describe_point(JsonWriter& json, const World& world, const WorldPoint& point,
                                         const Level& level);

}  // namespace walkbake
