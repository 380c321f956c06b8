#pragma once

#include <walkbake/query/answers.hpp>
#include <walkbake/query/query_lines.hpp>
#include <walkbake/query/world_router.hpp>

namespace walkbake {

/// The keys of the report of `route`. Its legs have `cells` and `waypoints` if the options list cells.
void write_route(JsonWriter& json, const World& world, const WorldRoute& route, std::size_t goal_count,
                 const RouteOptions& options);

/// Answers every query in order, and flushes `out` before it waits for more.
void answer_queries(const World& world, QueryLines& queries, PointUnits units,
                    const WorldRouteOptions& options, Output& out, const LineWriter& write_line);

}  // namespace walkbake
