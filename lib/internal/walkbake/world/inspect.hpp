#pragma once

#include <walkbake/import/explain.hpp>
#include <walkbake/io/json_writer.hpp>
#include <walkbake/level/level.hpp>

/// What a level holds, for people who want to see what their rules did.
namespace walkbake {

/// `movement`, `cell_size`, `points`, `gates`, `links` and `costs`.
void write_contents(JsonWriter& json, const Level& level);

/// One of many maps, and a position in it.
struct MapAndPoint {
    const MapSource& source;
    std::string point;
};

/// Parts `MAP:POINT` or `MAP:X,Y`. With only one map, `MAP:` may be left out.
[[nodiscard]] MapAndPoint address_in(std::span<const MapSource> sources, const std::string& text,
                                     const Place& place);

/// `explain_place`, followed by the image layers that cover `pixel`, in the order in which they count.
[[nodiscard]] Explanation explain_place(const Level& level, const MapSource& source,
                                        const LoadOptions& options, Point pixel);

/// An object that says what is at the place, and what decided that.
void write_explanation(JsonWriter& json, const Level& level, const Explanation& explanation);
/// The same for people, with a line for each decision.
[[nodiscard]] std::string to_string(const Level& level, const Explanation& explanation);

}  // namespace walkbake
