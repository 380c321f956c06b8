#pragma once

#include <walkbake/map/lattice.hpp>
#include <walkbake/space/regions.hpp>

#include <vector>

namespace walkbake {

/// Where a body is at something: a goal, a key, a gate or a link. This is the one meaning of "reached".
struct Zone {
    BitArea area;
    bool by_overlap = true;  ///< The body need only overlap `area`. If not, its position must lie on it.
    Radius reach = {};       ///< It also counts from this far away.
};

/// A point as a key: the body must overlap it.
[[nodiscard]] Zone key_zone(const Lattice& lattice, Point at, const BitArea& area, Radius reach);
/// A point as a goal: the body must overlap its area, or stand on it if it has none.
[[nodiscard]] Zone goal_zone(const Lattice& lattice, Point at, const BitArea& area, Radius reach = {});

/// The positions at which `body` overlaps `area`. It works only on the area's surroundings.
[[nodiscard]] Patch positions_over(const Patch& area, const Body& body);
/// The positions at which `body` is in `zone`, whether or not it can stand there.
[[nodiscard]] Patch positions_in(const Zone& zone, const Body& body, const Lattice& lattice);
/// A box round those, in constant time.
[[nodiscard]] Rect bounds_of(const Zone& zone, const Body& body, const Lattice& lattice);
/// Whether `position` is one of those. Far from the zone it takes constant time.
[[nodiscard]] bool is_in(const Zone& zone, const Body& body, const Lattice& lattice, Bit position);

/// The regions that hold any of `positions`, rising.
[[nodiscard]] std::vector<RegionId> regions_under(const Regions& regions, const Patch& positions);

}  // namespace walkbake
