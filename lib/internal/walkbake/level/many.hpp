#pragma once

#include <walkbake/level/level.hpp>

#include <functional>

namespace walkbake {

/// Calls `job(index, session)` for each of `count` maps in parallel, each with a fork of `session` unless it
/// is the only one. Their messages are passed on in order, each once.
void for_each_map(Session& session, std::size_t count, const std::function<void(std::size_t, Session&)>& job);

/// Likewise with each of `sources` as a level, which is let go when its job ends. Then it warns of what
/// matched in none of them.
void for_each_level(Session& session, std::span<const MapSource> sources, const LoadOptions& options,
                    const std::function<void(std::size_t, Level&)>& job);

}  // namespace walkbake
