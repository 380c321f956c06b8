#pragma once

// A released name, which forwards to where its contents are now.
#include <walkbake/draw/results.hpp>
#include <walkbake/export/field.hpp>
#include <walkbake/query/answers.hpp>

namespace walkbake {

[[nodiscard]] inline Picture route_picture(const Level& level, const NamedBody& body, const Route& route,
                                           const PathQuery& query) {
    return route_picture(level, body, route, query.from, query.goals);
}

}  // namespace walkbake
