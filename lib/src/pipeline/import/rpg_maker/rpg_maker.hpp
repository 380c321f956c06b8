#pragma once

#include "../shared_files.hpp"

#include <walkbake/import/explain.hpp>
#include <walkbake/import/piece.hpp>

/// RPG Maker MV and MZ.
namespace walkbake::rpg_maker {

/// The files of a project's `data` folder that all its maps share.
struct Database {
    int tile_size = 48;
    std::optional<Mention> start;  ///< `Map001:X,Y`, in cells.
    std::string title;             ///< Of the game.
    std::map<int, std::string> map_titles;
    std::map<int, std::vector<std::int64_t>> tile_flags;  ///< By tileset, then by tile.
    std::map<int, Json> tilesets;
    std::map<int, Json> common_events;  ///< The list of commands of each.
};

/// The folder with the maps, if `folder` is a project, a deployed game or that folder itself.
[[nodiscard]] std::optional<std::string> data_folder_in(const std::string& folder);
/// The `MapNNN.json` files of a data folder, by number.
[[nodiscard]] std::vector<std::string> list_map_files(Session& session, const std::string& data_folder);
/// The database of the folder that holds `file`.
[[nodiscard]] const Database& database_beside(Session& session, SharedFiles& shared, const std::string& file);

/// `Map007`.
[[nodiscard]] std::string map_name(int number);
/// 7 for `data/Map007.json`.
[[nodiscard]] std::optional<int> map_number(const std::string& file);

/// Gives `scene` the map's tiles, its title and a link for each transfer. Returns its events.
[[nodiscard]] std::vector<MapObject> import_map(Session& session, SharedFiles& shared, const InputFile& file,
                                                Scene& scene, Explanation* explanation,
                                                const ImportOptions& options);

}  // namespace walkbake::rpg_maker
