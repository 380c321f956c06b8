#pragma once

#include <walkbake/import/world_source.hpp>
#include <walkbake/level/level.hpp>

#include <functional>

namespace walkbake {

/// Calls `job(index, session)` for each of `count` maps in parallel, each with a fork of `session` unless it
/// is the only one. Their messages are passed on in order, each once.
void for_each_map(Session& session, std::size_t count, const std::function<void(std::size_t, Session&)>& job);

/// The maps that a command's arguments mean: those of a world, or else each on its own.
class MapSet {
public:
    /// Reads no map yet. `session` must outlive the set.
    MapSet(Session& session, std::span<const std::string> arguments, const LoadOptions& options);

    [[nodiscard]] const std::vector<MapSource>& sources() const { return sources_; }

    /// Calls `job(index, level)` in parallel, with each level's links resolved, and lets it go when its job
    /// ends. Warns of links that lead nowhere, and of what matched in no map.
    void for_each_level(const std::function<void(std::size_t, const Level&)>& job) const;

private:
    Session& session_;
    LoadOptions options_;
    std::vector<WorldSource> worlds_;
    std::vector<MapSource> sources_;
};

}  // namespace walkbake
