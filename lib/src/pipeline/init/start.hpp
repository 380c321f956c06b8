#pragma once

#include "links.hpp"

namespace walkbake::starter {

struct Start {
    std::size_t map = 0;
    std::string place;  ///< Within that map. Empty if any open ground has to do.
    std::string reason;
    bool is_guess = true;
};

/// The player's own object, or else a landing in the map from which most others can be reached.
[[nodiscard]] Start find_start(const Atlas& atlas, std::span<const LinkRule> links, PointUnits units);

}  // namespace walkbake::starter
