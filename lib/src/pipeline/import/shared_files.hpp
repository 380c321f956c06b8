#pragma once

#include "once_cache.hpp"

#include <walkbake/image/read.hpp>

namespace walkbake {

namespace tiled {
struct Tileset;
class PropertyTypes;
}  // namespace tiled
namespace rpg_maker {
struct Database;
}
enum class MapFormat : std::uint8_t;

/// What several maps of a run refer to, and is read only once.
struct SharedFiles {
    OnceCache<MapFormat> formats;
    OnceCache<std::string> paths;
    OnceCache<ImageMask> sheets;
    OnceCache<std::shared_ptr<const tiled::Tileset>> tilesets;
    OnceCache<std::shared_ptr<const tiled::PropertyTypes>> property_types;
    OnceCache<std::shared_ptr<const rpg_maker::Database>> databases;
};

}  // namespace walkbake
