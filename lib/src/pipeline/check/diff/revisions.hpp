#pragma once

#include "../map_view.hpp"
#include "../wording.hpp"

#include <walkbake/check/diff.hpp>

#include <array>

namespace walkbake::check {

/// Indexes what there is one of in each revision.
enum Revision : std::size_t { earlier, later };

/// A point that both revisions have.
struct SharedPoint {
    std::string name;
    std::array<Bit, 2> at;
};

/// One map before and after an edit.
struct Revisions {
    std::array<MapView*, 2> views;
    Point shift;  ///< From a bit of the earlier to the bit of the later that has its place in the source.
    std::vector<SharedPoint> points = {};

    [[nodiscard]] const WorldMap& map(Revision revision = later) const { return views[revision]->info; }
    /// A bit of that revision, in the later one.
    [[nodiscard]] Bit in_later(Revision revision, Bit bit) const {
        return revision == earlier ? Bit::at(bit.index() + shift) : bit;
    }
    /// From a bit of that revision to the same in the later one.
    [[nodiscard]] Point shift_of(Revision revision) const { return revision == earlier ? shift : Point{}; }
    /// What the later revision's `body` is in that one.
    [[nodiscard]] const Body& shape(Revision revision, const NamedBody& body) const {
        return views[revision]->own(body).body;
    }
    [[nodiscard]] Finding finding_at(const NamedBody& body, Bit bit, std::string rule,
                                     std::string message) const;
};

/// At most this many connections, and as many routes, are listed for a body.
inline constexpr std::size_t most_diff_findings = 50;

/// What closed or opened for `body`.
void add_connections(Diff& diff, const Revisions& revisions, const NamedBody& body);
/// Its routes that grew longer.
void add_routes(Diff& diff, const Revisions& revisions, const NamedBody& body);
/// The points and links that went, came or changed. It also fills `revisions.points`.
void add_changed_objects(Diff& diff, Revisions& revisions, std::array<const World*, 2> worlds);

/// Those of `watched` that lie in the new map are compared like its own points.
[[nodiscard]] Diff diff_maps(const World& before, std::size_t old_map, const World& after,
                             std::size_t new_map, std::span<const WorldPoint> watched);

}  // namespace walkbake::check
