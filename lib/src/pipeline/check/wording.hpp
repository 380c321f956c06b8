#pragma once

#include "explain/cause.hpp"
#include "flaw.hpp"
#include "graph/reach.hpp"

#include <walkbake/io/strings.hpp>

/// The phrases that findings are made of.
namespace walkbake::check {

/// `a, b and c`, or `a, b, c and 9 more`.
[[nodiscard]] std::string listed(std::span<const std::string> names);

/// How a message names a body, grown by `margin`.
[[nodiscard]] std::string text_of(const WorldMap& map, const NamedBody& body, int margin = 0);
/// `cave`, or `Map003 "Cave"` for one that has a title.
[[nodiscard]] std::string text_of(const WorldMap& map);
/// `the link "cellar"`, `the link` for one without a name, or `event 3 "Door"`.
[[nodiscard]] std::string text_of(const WorldLink& link);
/// `spawn or camp`
[[nodiscard]] std::string text_of(std::span<const WorldPoint> any_of);
/// `cell (3, 4) is`, or `cell (3, 4) and 2 more beside it are`.
[[nodiscard]] std::string cells_are(const WorldMap& map, Point at, std::int64_t count);
/// ` in cave`, or nothing where places go without their map's name.
[[nodiscard]] std::string in_map(const WorldMap& map);
/// `the gate "red" in cave`, or as much of a link.
[[nodiscard]] std::string lock_text(const WorldGraph& graph, LockId lock);
/// Where that gate or link is written.
[[nodiscard]] Place place_of_lock(const WorldGraph& graph, LockId lock);
/// A goal in a list: its name, and its position too if other points have that name.
[[nodiscard]] std::string goal_text(const World& world, const WorldPoint& goal);

/// `the gap at (412, 230) is 3 px too narrow`, or as much about a wall.
[[nodiscard]] std::string text_of(const WorldMap& map, const Blockage& blockage);
/// Adds `short_by`, `thickness` and their like, and shows `body` in the gap.
void show_blockage(Finding& finding, const WorldMap& map, const Blockage& blockage, const Body& body);

/// A flaw in the map where `cause` lies. Its message is the end of a sentence.
[[nodiscard]] Flaw flaw_of(const WorldGraph& graph, const Cause& cause);
/// Goes on with the flaw's message, from `lead`, and gives it the causes and the doubt of `unmet`.
void add_unmet(Flaw& flaw, const WorldGraph& graph, const Unmet& unmet, std::string_view lead);
/// Doubts the flaw if the player meets something in `map` that is not followed.
void doubt_by_map(Flaw& flaw, const WorldMap& map);
/// The same for `what`, unless that is empty.
void doubt_by(Flaw& flaw, const std::string& what);
/// That of what a link's own fault cuts off, or else of its being sealed.
[[nodiscard]] CauseId cause_id_of(const WorldGraph& graph, std::size_t link);

/// Notes where a player of `reach` stands before the flaw, and which keys he has, for the viewer.
void add_vantage(Flaw& flaw, const Reach& reach);

}  // namespace walkbake::check
