#pragma once

#include <walkbake/io/json_writer.hpp>
#include <walkbake/query/queries.hpp>
#include <walkbake/world/coordinates.hpp>

namespace walkbake {

/// The keys of the report of `route`, which answers `query` under `options`.
/// It has `cells` and `waypoints` if the options list cells.
void write_route(JsonWriter& json, const Route& route, const PathQuery& query, const RouteOptions& options,
                 const Coordinates& coordinates = {});

/// Writes one line of a report, with what `fields` adds. Several threads may call it at once.
using LineWriter = std::function<void(JsonWriter& json, const std::function<void(JsonWriter&)>& fields)>;

/// Answers every query in order, on the session's threads, and flushes `out` before it waits for more.
void answer_queries(Session& session, QueryReader& queries, const Router& router, const RouteOptions& options,
                    Output& out, const LineWriter& write_line, const Coordinates& coordinates = {});

}  // namespace walkbake
