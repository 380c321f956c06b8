#pragma once

#include <walkbake/check/finding.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake::check {

/// A finding as its rule returns it, with what `settle` needs to tell each mistake just once.
struct Found {
    Finding finding;
    std::size_t map = 0;
    /// Findings that share this are one mistake that was met twice, as by two rules or two bodies.
    std::string identity = {};
    /// Findings that share one of these have one cause, and are told as one.
    std::vector<std::string> causes = {};
    bool is_cause = false;  ///< Others may be told as part of this one, but it is never part of another.
    std::vector<std::string> goals = {};  ///< What is lost by it.
    std::vector<std::string> maps = {};   ///< Likewise.
    /// The rule that cannot hold because of this, if that is another than the finding's own.
    std::string on_behalf_of = {};
    bool fails_if_was_reached = false;  ///< It is an error if the baseline saw its map reached.
    /// It is left out if an earlier finding for its body blames a gap in here.
    std::optional<Rect> gives_way_in = {};
};

using Findings = std::vector<Found>;

/// A finding at the pixel `at`, whose close-up shows the ground round it.
[[nodiscard]] Found found_at(const WorldMap& map, std::size_t index, const NamedBody& body, Point at,
                             std::string message);

/// Has pictures draw `body` at the bit `position`. Under tile movement, that is its cell.
void show_body(Finding& finding, const WorldMap& map, const Body& body, Point position);

/// Whether the middle of `area` lies in one of the rule's `except`.
[[nodiscard]] bool is_excepted(const Rule& rule, const WorldMap& map, Rect area);
/// Whether one of `findings` is at a pixel of `area`.
[[nodiscard]] bool has_finding_in(const Findings& findings, Rect area);

/// How a message names a body, grown by `margin`.
[[nodiscard]] std::string text_of(const WorldMap& map, const NamedBody& body, int margin = 0);
/// `the link "cellar"`, or `the link` for one without a name.
[[nodiscard]] std::string text_of(const WorldLink& link);
/// `1 cell` or `2 cells`.
[[nodiscard]] std::string counted(std::size_t count, std::string_view thing);
/// `a, b and c`, or `a, b, c and 9 more`.
[[nodiscard]] std::string listed(std::span<const std::string> names);

}  // namespace walkbake::check
