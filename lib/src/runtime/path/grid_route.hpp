#pragma once

#include "ends.hpp"
#include "route_query.hpp"

namespace walkbake::path {

struct JoinedEnd {
    Point pixel;
    const Join& join;
};

/// The cheapest way between the ends' cells, with the walks to and from them, and as tidy as the query asks.
/// Not found if no way joins the cells. It is not smoothed, and lacks its `length`.
[[nodiscard]] Route grid_route(const RouteQuery& query, JoinedEnd start, JoinedEnd end);

}  // namespace walkbake::path
