#pragma once

#include <walkbake/grid/grid.hpp>
#include <walkbake/init/starter.hpp>

/// What the starters for art and for editors' maps share.
namespace walkbake::starter {

/// As `path_from`, but a link keeps its own name.
[[nodiscard]] std::string reference_from(const std::string& referrer, const std::string& target);

/// Throws if `file` is there and may not be replaced.
void require_room_for(const std::string& file, const StarterOptions& options);

struct Extent {
    std::int64_t cells = 0;
    Cell first;
    Cell last;
};

/// The largest region, with a cell of its first run and one of its last.
[[nodiscard]] Extent largest_region(const Grid& grid);

}  // namespace walkbake::starter
