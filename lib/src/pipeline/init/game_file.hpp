#pragma once

#include "links.hpp"
#include "start.hpp"
#include "walls.hpp"

namespace walkbake::starter {

/// Everything that a world file or a level file is to say.
struct Plan {
    bool is_world = true;
    std::vector<std::string> maps;  ///< As the file names them.
    std::size_t map_count = 0;
    Movement movement = Movement::pixels;
    std::string movement_reason;
    PointUnits units = PointUnits::pixels;
    std::string body;  ///< For pixel movement.
    std::optional<int> cell_size;
    bool joins_levels = false;
    Walls walls;
    bool has_plain_walls = false;  ///< `layers` says it all, and no terrain rule is needed.
    std::vector<LinkRule> links;
    std::string objects_file;  ///< A name such as `{name}.yaml`, if there are such files.
    std::string start;
    std::string start_reason;
    std::string goal;  ///< For a level.
};

/// An entry of `links`, in a file whose places are in `units`.
[[nodiscard]] std::string json_of(const LinkRule& link, PointUnits units);

void write_game_file(Output& out, const Plan& plan);

}  // namespace walkbake::starter
