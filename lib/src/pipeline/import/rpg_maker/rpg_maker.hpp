#pragma once

#include "../picks/picker.hpp"
#include "../shared_files.hpp"

#include <walkbake/import/explain.hpp>
#include <walkbake/import/piece.hpp>

namespace walkbake {
struct TerrainRules;
}

/// RPG Maker MV and MZ.
namespace walkbake::rpg_maker {

/// The folder with the maps, if `folder` is a project, a deployed game or that folder itself.
[[nodiscard]] std::optional<std::string> data_folder_in(const std::string& folder);
/// The `MapNNN.json` files of a data folder, by number.
[[nodiscard]] std::vector<std::string> list_map_files(Session& session, const std::string& data_folder);

/// `Map007`.
[[nodiscard]] std::string map_name(int number);
/// 7 for `data/Map007.json`.
[[nodiscard]] std::optional<int> map_number(const std::string& file);

/// Follows the events of the project that `map_file` is of, and keeps in `shared` what they come to.
/// `entries` are further places at which the player may turn up. Returns where he first has control, if it
/// has a start.
[[nodiscard]] std::optional<Mention> play_game(Session& session, SharedFiles& shared,
                                               const std::string& map_file, const TerrainRules* rules,
                                               std::span<const Mention> entries);

struct MapRequest {
    const ImportOptions& options;
    const TerrainRules* rules;  ///< Null if there are none.
    const PickScope& scope;
    Explanation* explanation;
};

/// Gives `scene` the map's tiles, title, gates and links, and returns its events. Unless its game has been
/// played, every switch counts as either way.
[[nodiscard]] std::vector<MapObject> import_map(Session& session, SharedFiles& shared, const InputFile& file,
                                                const MapRequest& request, Scene& scene);

}  // namespace walkbake::rpg_maker
