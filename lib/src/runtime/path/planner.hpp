#pragma once

#include <walkbake/path/route.hpp>

namespace walkbake::path {

struct CornerGraph;

/// Answers `Router::find`. `corners` is the graph of the router's free space, or null.
[[nodiscard]] Route plan_route(const Router& router, const CornerGraph* corners, Point from,
                               std::span<const Point> goals, SearchScratch& scratch,
                               const RouteOptions& options);

}  // namespace walkbake::path
