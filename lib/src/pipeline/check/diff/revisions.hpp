#pragma once

#include "../map_view.hpp"
#include "../wording.hpp"
#include "watch.hpp"

#include <walkbake/check/diff.hpp>

#include <array>

namespace walkbake::check {

/// Indexes what there is one of in each revision.
enum Revision : std::size_t { earlier, later };

/// A watched point that both revisions have.
struct SharedPoint {
    std::string name;
    std::array<Bit, 2> at;
    bool is_checked = false;  ///< A rule or link uses it, so `check` says whether it lies well.
};

/// One map before and after an edit.
struct Revisions {
    std::array<MapView*, 2> views;
    std::array<const World*, 2> worlds;
    std::array<const Watch*, 2> watches;
    Point shift =
        {};  ///< From a bit of the earlier to the bit of the later that has its place in the source.
    std::vector<SharedPoint> points = {};

    [[nodiscard]] const WorldMap& map(Revision revision = later) const { return views[revision]->info; }
    [[nodiscard]] bool is_selective() const {
        return watches[earlier]->is_selective() || watches[later]->is_selective();
    }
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
    /// At a pixel of the later revision.
    [[nodiscard]] Finding note_at(Point at, std::string rule, std::string kind, std::string message) const;
};

/// At most this many connections, and as many routes, are listed for a body.
inline constexpr std::size_t most_diff_findings = 50;

/// The walls and fences that came or went.
void add_changed_walls(Diff& diff, const Revisions& revisions);
/// The points, links and gates that went, came or changed. It also fills `revisions.points`.
void add_changed_objects(Diff& diff, Revisions& revisions);
/// What closed or opened for `body`.
void add_connections(Diff& diff, const Revisions& revisions, const NamedBody& body);
/// Makes a note of one of those.
void excuse(Finding& connection, const std::string& reason);
/// Its routes that grew longer.
void add_routes(Diff& diff, const Revisions& revisions, const NamedBody& body);

/// By map of `after`, the readable map of `before` that it was: that of its name, or else one that is gone
/// and had the same walls or the same way in.
[[nodiscard]] std::vector<std::optional<std::size_t>> pair_maps(const World& before, const World& after);
/// All of the above for one such pair. Those of `watched` that lie in it are compared like its own points.
void compare_map(Diff& diff, Revisions revisions, std::span<const WorldPoint> watched);

}  // namespace walkbake::check
