#pragma once

#include <walkbake/import/import.hpp>

#include <map>

namespace walkbake {

namespace limits {
inline constexpr std::size_t world_maps = 20'000;
inline constexpr std::size_t world_links = 1'000'000;  ///< Counting one for each direction.
}  // namespace limits

/// Throws at `place` if `count` passes `limits::world_links`.
void require_link_count(std::size_t count, const Place& place);

/// A world file, an RPG Maker project or a map that stands alone, before any map is read.
struct WorldSource {
    std::string name;
    std::string file;
    /// `import_scene` gives each its links from objects, points, gates and bodies, but nothing of the below.
    std::vector<MapSource> maps;
    std::vector<Mention> start = {};  ///< A map that stands alone has none.
    Rules rules = {};
    std::vector<LinkSpec> links = {};  ///< Those with a `from` or a `rect`.
    PointUnits units = PointUnits::pixels;
    std::vector<TraceSpec> traces = {};
    std::vector<Mention> end = {};
    /// It is one map without a world file. Reports then leave its name out of places, and are shorter.
    bool is_lone = false;
    std::shared_ptr<const Scene> scene = {};      ///< Set for a lone map that was made in memory.
    std::map<std::string, Mention> aliases = {};  ///< Further names, each with the map that it means.

    [[nodiscard]] static WorldSource of(Scene scene);
};

/// `file` is a world file. It may be one that is only in memory.
[[nodiscard]] WorldSource read_world(Session& session, const InputFile& file, const ImportOptions& options);

/// Set if `arguments` are one world file, a folder that holds one, or an RPG Maker project's folder.
[[nodiscard]] std::optional<WorldSource> find_world(Session& session, std::span<const std::string> arguments,
                                                    const ImportOptions& options);

/// The world file that `arguments` are only a part of: `options.config` if that is one, or without a config
/// one nearby that lists them.
[[nodiscard]] std::optional<std::string>
world_file_around(Session& session, std::span<const std::string> arguments, const ImportOptions& options);

/// What a command's arguments mean: that world, or else a world for each of their maps. At least one.
[[nodiscard]] std::vector<WorldSource> list_worlds(Session& session, std::span<const std::string> arguments,
                                                   const ImportOptions& options);

}  // namespace walkbake
