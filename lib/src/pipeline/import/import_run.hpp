#pragma once

#include "level_file.hpp"
#include "map_format.hpp"
#include "picks/picker.hpp"
#include "picks/tile_groups.hpp"
#include "shared_files.hpp"

#include <walkbake/import/explain.hpp>
#include <walkbake/import/survey.hpp>
#include <walkbake/import/targets.hpp>

namespace walkbake {

/// The objects of all the maps of a world, for a gate or a link whose key lies in another map.
struct WorldObjects {
    struct OfMap {
        std::optional<Rect> unit_cell;
        Point editor_zero;
        std::set<std::string> point_names;  ///< Of the objects that are points by a name of their own.
    };

    TargetIndex index;
    std::vector<OfMap> maps;
    std::optional<std::size_t> unread_map;  ///< One whose objects are not known.
};

/// What the maps of one run share. Once they are listed, only its thread-safe members change.
struct ImportRun {
    ImportRun(Session& session, const ImportOptions& options)
        : config_path(options.config), config(read_config(session, options)) {}

    [[nodiscard]] MapFormat format_of(const InputFile& file) {
        return files.formats.get(file.path(), [&] { return walkbake::format_of(file); });
    }

    /// Whether `map` is one of a few, evenly spread over those of the run.
    [[nodiscard]] bool samples(const std::string& map) const {
        constexpr std::size_t count = 4;
        for (std::size_t i = 0; i < count; ++i)
            if (maps[i * maps.size() / count].name == map) return true;
        return false;
    }

    std::optional<std::string> config_path;
    LevelFile config;  ///< With the world file on top, if there is one.
    bool is_world = false;
    bool keeps_targets = false;                ///< A link of some other map may look for a map's objects.
    std::vector<TileQuestion> tile_questions;  ///< Those of the level files of a world, which span its maps.
    std::vector<MapSource> maps;               ///< Without their `run`.

    SharedFiles files;
    OnceByKey<TileLook> tile_looks;
    MatchTally tally;
    Once<WorldObjects, std::mutex> world_objects;
    std::mutex guard;
    std::set<std::string> imported;  ///< The names of the maps, under `guard`.
};

/// The maps that `paths` mean, which it also enters in `run`.
[[nodiscard]] std::vector<MapSource> list_maps_for(Session& session, std::span<const std::string> paths,
                                                   const ImportOptions& options,
                                                   const std::shared_ptr<ImportRun>& run);

/// The one world file in `folder`, if it has any. Throws if it has several.
[[nodiscard]] std::optional<std::string> world_file_in(Session& session, const std::string& folder);

/// Gives maps that share a name the first kind of longer one that tells them all apart.
void make_names_unique(Session& session, std::vector<MapSource>& maps);

[[nodiscard]] bool is_level_name(const std::string& path);

}  // namespace walkbake
