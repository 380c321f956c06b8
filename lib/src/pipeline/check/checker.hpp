#pragma once

#include "gaps.hpp"

#include <walkbake/check/finding.hpp>
#include <walkbake/level/level.hpp>

namespace walkbake::check {

/// What the rules of one level share.
class Checker {
public:
    /// `level` and `rules` must outlive it.
    Checker(const Level& level, const Rules& rules);

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] Terrain& terrain() { return terrain_; }

    /// Plays the gates through, with keys in range as `rule` says. The terrain then keeps that range.
    [[nodiscard]] Reach play(const Rule& rule, const Body& body, Point start) {
        terrain_.set_key_range(rule.within.value_or(0));
        return terrain_.play(body, start);
    }

    /// The bodies that `rule` names, else the default.
    [[nodiscard]] std::vector<const NamedBody*> bodies_of(const Rule& rule) const;
    /// The rule's `from`, which it must have.
    [[nodiscard]] NamedPoint start_of(const Rule& rule) const;
    /// The rule's `to`. A pattern does not take in the start.
    [[nodiscard]] std::vector<NamedPoint> goals_of(const Rule& rule) const;
    /// Says so if the rule has no goal, and therefore cannot fail.
    void warn_unless_any(std::span<const NamedPoint> goals, const Rule& rule) const;
    /// Each is one point or a pattern. An empty list stands for every point.
    [[nodiscard]] std::vector<NamedPoint> points_of(std::span<const Mention> mentions) const;

    /// The named points, and the pixels that rules spell out. Warnings look only at ground that holds one.
    [[nodiscard]] const std::vector<NamedPoint>& landmarks() const { return landmarks_; }
    /// By region of `space`, whether it holds a landmark.
    [[nodiscard]] std::vector<bool> ground_of(const Space& space) const;

    /// A finding of `rule`, to fill in further. The reference is good until the next call.
    Finding& add(const Rule& rule, const NamedBody& body, Point at, std::string message);
    /// Whether `rule` leaves out `area`, or has a finding there already; for any body unless one is given.
    [[nodiscard]] bool is_covered(const Rule& rule, Rect area, const NamedBody* body = nullptr) const;

    std::vector<Finding> findings;
    std::vector<Error> errors;

private:
    const Level& level_;
    const Rules& rules_;
    Terrain terrain_;
    std::vector<NamedPoint> landmarks_;
};

/// `(412, 230)`
[[nodiscard]] std::string text_of(Point point);
/// How a message names a body.
[[nodiscard]] std::string text_of(const NamedBody& body);
/// `the gap at (412, 230) is 3 px too narrow`, or as much about a wall.
[[nodiscard]] std::string text_of(const Blockage& blockage);

/// A finding at `at`, whose close-up shows the ground round it.
[[nodiscard]] Finding finding_at(const Level& level, const NamedBody& body, Point at, std::string message);
/// Has pictures draw `body` at `position`.
void show_body(Finding& finding, const Body& body, Point position);
/// Adds `short_by` and `thickness`, and shows `body` in the gap.
void show_blockage(Finding& finding, const Blockage& blockage, const Body& body);
/// Whether `pattern` is that name, or its beginning followed by `*`.
[[nodiscard]] bool stands_for(std::string_view pattern, std::string_view name);
/// A point's own name, else `text_of` the pixel that it is.
[[nodiscard]] NamedPoint find_point(const Level& level, const Mention& mention);

/// Checks one rule for one body. Each is a file in rules/ and a line in check.cpp.
using RuleFunction = void(Checker& checker, const Rule& rule, const NamedBody& body);
RuleFunction check_reachable, check_unreachable, check_contained, check_fits, check_traces,
    check_grid_mismatch, check_specks, check_islands;

/// `body`, grown by the rule's margin.
[[nodiscard]] Body with_margin(const Rule& rule, const NamedBody& body);
/// How a message names that.
[[nodiscard]] std::string text_of(const Rule& rule, const NamedBody& body);

/// Whether `body`, grown by the rule's margin, can stand at `point` with those gates shut.
/// If not, that is a finding of the rule `fits`.
bool require_fit(Checker& checker, const Rule& rule, const NamedBody& body, const NamedPoint& point,
                 const Shut& shut = {});

}  // namespace walkbake::check
