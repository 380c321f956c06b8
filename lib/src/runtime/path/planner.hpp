#pragma once

#include <walkbake/path/route.hpp>

namespace walkbake::path {

/// Answers `Router::find`. `revision` tells `scratch` whether what it knows of the free space still holds.
[[nodiscard]] Route plan_route(const Router& router, Revision revision, Point from,
                               std::span<const Point> goals, SearchScratch& scratch,
                               const RouteOptions& options);

}  // namespace walkbake::path
