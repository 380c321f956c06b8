#pragma once

#include "command.hpp"

#include <walkbake/query/world_router.hpp>

namespace walkbake::cli {

/// What `path` was asked.
struct PathRequest {
    std::optional<std::string> from;
    std::vector<std::string> goals;
    std::optional<std::string> queries;
    std::optional<std::string> picture;
    PointUnits units = PointUnits::pixels;
    WorldRouteOptions options;
};

/// `path` in a world, or in a level whose links lead within it.
[[nodiscard]] Verdict path_through_links(Run& run, const World& world, const PathRequest& request);

/// Whether a link of `world` has a place to land.
[[nodiscard]] bool has_usable_link(const World& world);

}  // namespace walkbake::cli
