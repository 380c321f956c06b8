#pragma once

#include <walkbake/image/picture.hpp>
#include <walkbake/io/json_writer.hpp>
#include <walkbake/load/queries.hpp>
#include <walkbake/path/field.hpp>

namespace walkbake {

/// The keys of the report of `route`, which answers `query` under `options`.
/// It has `cells` and `waypoints` if the options list cells.
void write_route(JsonWriter& json, const Route& route, const PathQuery& query, const RouteOptions& options);

/// Writes one line of a report, with what `fields` adds. Several threads may call it at once.
using LineWriter = std::function<void(JsonWriter& json, const std::function<void(JsonWriter&)>& fields)>;

/// Answers every query in order, on the session's threads, and flushes `out` before it waits for more.
void answer_queries(Session& session, QueryReader& queries, const Router& router, const RouteOptions& options,
                    Output& out, const LineWriter& write_line);

/// The route, or the ends that it could not join, over the art and its blocked cells.
[[nodiscard]] Picture route_picture(const Level& level, const NamedBody& body, const Route& route,
                                    const PathQuery& query);

/// The keys `distance` and `flow`, each an array of rows.
void write_field(JsonWriter& json, const DistanceField& field, const Grid& grid);
/// The distances as rows of numbers, with -1 where no goal can be reached.
void write_field_csv(Output& out, const DistanceField& field, const Grid& grid);

/// A heat map of the distances over the art, with the flow where there is room for it.
[[nodiscard]] Picture field_picture(const Level& level, const DistanceField& field, const Grid& grid,
                                    std::span<const Point> goals);

}  // namespace walkbake
