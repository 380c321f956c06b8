#pragma once

#include <walkbake/image/read.hpp>
#include <walkbake/import/art.hpp>
#include <walkbake/import/named_file.hpp>
#include <walkbake/io/parallel.hpp>

namespace walkbake {

namespace tiled {
struct Tileset;
class PropertyTypes;
}  // namespace tiled
namespace rpg_maker {
struct Database;
struct Game;
}  // namespace rpg_maker
namespace godot {
class Project;
}
enum class MapFormat : std::uint8_t;

/// What several maps of a run refer to, and is read only once.
struct SharedFiles {
    OnceByKey<MapFormat> formats;
    OnceByKey<std::string> paths;
    FolderNames folders;
    OnceByKey<ImageMask> sheets;
    ArtSheets art;
    OnceByKey<std::shared_ptr<const tiled::Tileset>> tilesets;
    OnceByKey<std::shared_ptr<const tiled::PropertyTypes>> property_types;
    OnceByKey<std::shared_ptr<const rpg_maker::Database>> databases;
    OnceByKey<std::shared_ptr<godot::Project>> godot_projects;
    std::shared_ptr<const rpg_maker::Game> game;  ///< Set before the maps of a world are read, if it is one.
};

}  // namespace walkbake
