#pragma once

#include <walkbake/import/art.hpp>
#include <walkbake/io/json_reader.hpp>

namespace walkbake::rpg_maker {

/// `map` as a new game shows it. `tileset` is its record in `Tilesets.json`. Empty if none of its ground is
/// in the `img` folder beside `data`, as in a game whose images are encrypted.
[[nodiscard]] Art list_art(Session& session, ArtSheets& sheets, const Json& map, const Json& tileset,
                           int tile_size);

}  // namespace walkbake::rpg_maker
