#pragma once

#include "atlas.hpp"

namespace walkbake::starter {

/// One object's way to a map.
struct Way {
    std::size_t from = 0;
    std::size_t to = 0;
    std::optional<Point> position = {};  ///< As the object's fields have it.
    std::string point = {};              ///< Or the name of the point that it lands on.
};

/// One kind of object that leads to other maps.
struct LinkRule {
    std::string pick;  ///< Its keys, as JSON without the braces.
    std::string to;    ///< JSON. Empty if the map is known, but not the place in it.
    std::string reason;
    std::vector<Way> ways = {};
    std::optional<PointUnits> units = {};  ///< Set if it leads to positions.
};

/// The objects of one type; without a type, those of one layer.
struct Kind {
    std::string pick;
    std::string label;  ///< That type or layer.
    std::vector<Found> members;
};

/// By fields that each hold one thing: a map's name, a coordinate, a point's name or a reference.
[[nodiscard]] std::optional<LinkRule> link_by_fields(const Atlas& atlas, const Kind& kind);
/// By a field that holds a map's name within more text, such as `teleport cave,4,5`.
[[nodiscard]] std::optional<LinkRule> link_by_text(const Atlas& atlas, const Kind& kind);

[[nodiscard]] std::vector<LinkRule> find_links(const Atlas& atlas);

}  // namespace walkbake::starter
