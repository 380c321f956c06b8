// The text of a world file, or of the level file for an editor's map.
#include "game_lines.hpp"
#include "godot/steps.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace walkbake::init {
namespace {

void write_plain_walls(GameLines& lines, const GamePlan& plan) {
    std::vector<std::string> layers;
    for (const TerrainProposal& rule : plan.terrain) {
        lines.comment(rule.reason);
        layers.push_back(quote(rule.layer));
    }
    for (const TerrainProposal& rule : plan.terrain)
        lines.guess(rule.guess);
    for (const TerrainProposal& rule : plan.passed_over)
        lines.comment(rule.reason + " It might block too, but is left out.");
    lines.line(fmt::format(R"("layers": [{}],)", fmt::join(layers, ", ")));
    lines.comment(
        R"(How much of a tile blocks: its "full" square, its pixels by "alpha", or its collision "shapes".)");
    lines.line(fmt::format(R"("tiles": "{}")", spelling_of(plan.cover())));
}

void write_terrain(GameLines& lines, const GamePlan& plan) {
    lines.guess(plan.walls_guess);
    lines.line(R"("terrain": [)");
    if (!plan.passed_over.empty())
        lines.guess("more may block than these rules say; take the // off each line that holds");
    for (const TerrainProposal& rule : plan.passed_over)
        lines.line("// " + rule.json() + ",");
    for (const TerrainProposal& rule : plan.terrain) {
        lines.comment(rule.reason);
        lines.guess(rule.guess);
        lines.line(rule.json() + (&rule == &plan.terrain.back() ? "" : ","));
    }
    lines.comment(
        R"(A later rule may open a bridge ("is": "open"), give a "cost", or make a ledge ("enter", "leave").)");
    lines.line("]");
}

void write_editor(GameLines& lines, const GamePlan& plan) {
    lines.comment("What blocks. Look at it with \"walkbake view\" or \"walkbake bake --picture\".");
    lines.line(R"("editor": {)");
    if (plan.joins_levels) {
        lines.comment(
            "The levels touch, so they are joined into one map, and one walks from each into the next.");
        lines.line(R"("world": true,)");
    }
    if (plan.has_plain_walls) {
        write_plain_walls(lines, plan);
    } else {
        write_terrain(lines, plan);
    }
    lines.line("},");
    lines.line("");
}

void write_end(GameLines& lines, const GamePlan& plan) {
    lines.comment("Where play may stop. Without it, each way of no return is a finding.");
    lines.guess(plan.end_guess);
    lines.line(fmt::format(R"({}"end": {},)", plan.states_end ? "" : "// ",
                           quote(plan.end.empty() ? "MAP:POINT" : plan.end)));
    lines.line("");
}

void write_links(GameLines& lines, const GamePlan& plan) {
    lines.comment("Ways from an object's shape to a place. Each {field} is filled in from that object.");
    const LinkProposal* last = nullptr;
    for (const LinkProposal& link : plan.links)
        if (!link.to.empty()) last = &link;
    if (last == nullptr && plan.map_count > 1 && !plan.joins_levels)
        lines.guess(R"(no object says where it leads, so "links" is yet to be filled in)");
    lines.line(R"("links": [)");
    for (const LinkProposal& link : plan.links) {
        lines.comment(link.reason);
        lines.guess(link.guess);
        const bool is_followed = last != nullptr && &link < last;
        lines.line((link.to.empty() ? "// " : "") + link.json(plan.units) + (is_followed ? "," : ""));
    }
    if (plan.links.empty()) {
        lines.comment("No object names another map. Links look like these:");
        lines.line(R"(// {"objects": {"type": "warp"}, "to": "{map}:{x},{y}"},)");
        lines.line(R"(// {"from": "port:pier", "to": "island:beach", "both": true})");
    }
    lines.line("],");
    lines.line("");
}

}  // namespace

std::string one_or_list(const std::vector<std::string>& texts) {
    std::vector<std::string> quoted;
    for (const std::string& text : texts)
        quoted.push_back(quote(text));
    return quoted.size() == 1 ? quoted.front() : fmt::format("[{}]", fmt::join(quoted, ", "));
}

void write_aliases(GameLines& lines, const GamePlan& plan) {
    std::set<std::string> aliases;
    for (const LinkProposal& link : plan.links)
        for (const auto& [alias, map] : link.aliases)
            aliases.insert(quote(alias) + ": " + quote(map));
    if (!aliases.empty())
        lines.entry("The doors spell the names of maps in their own way.", "aliases",
                    fmt::format("{{{}}}", fmt::join(aliases, ", ")));
}

const char* spelling_of(TileCover cover) {
    if (cover == TileCover::alpha) return "alpha";
    return cover == TileCover::full ? "full" : "shapes";
}

const char* spelling_of(PointUnits units) {
    return units == PointUnits::cells ? "cells" : "pixels";
}

const char* spelling_of(Movement movement) {
    return movement == Movement::tiles ? "tiles" : "pixels";
}

std::string TerrainProposal::json() const {
    const std::string tiles = cover && !shuts_sides ? R"(, "tiles": )" + quote(spelling_of(*cover)) : "";
    return fmt::format(R"({{"match": {{{}{}}}, {}{}}})", match, is_optional ? R"(, "optional": true)" : "",
                       effect, tiles);
}

std::string LinkProposal::json(PointUnits file_units) const {
    std::string text =
        fmt::format(R"("objects": {{{}}}, "to": {})", objects, to.empty() ? R"("MAP:POINT")" : to);
    if (units && units != file_units) text += R"(, "units": )" + quote(spelling_of(*units));
    if (within > 0) text += fmt::format(R"(, "within": {})", within);
    if (stays_touch && !anywhere) text += R"(, "trigger": "touch")";
    if (anywhere) text += R"(, "anywhere": true)";
    if (!name.empty()) text += R"(, "name": )" + quote(name);
    return "{" + text + "}";
}

TileCover GamePlan::cover() const {
    TileCover last = TileCover::full;
    for (const TerrainProposal& rule : terrain)
        if (rule.cover && rule.cover != TileCover::full) last = *rule.cover;
    return last;
}

GameText text_of(const GamePlan& plan) {
    if (plan.godot) return text_of_godot_plan(plan);
    GameLines lines;
    lines.line("{");
    if (plan.is_world) {
        const std::string count =
            plan.map_count == 1 ? "is 1 map" : fmt::format("are {} maps", plan.map_count);
        const std::string doubt =
            "these seem not to be the game's own, and are left out: " + quote_all(plan.left_out);
        lines.guessed_entry("Paths are relative to this file. There " + count + ".",
                            plan.left_out.empty() ? "" : doubt, "maps", one_or_list(plan.paths));
        write_aliases(lines, plan);
    } else {
        lines.entry("Paths are relative to this file.", "map", quote(plan.paths.front()));
    }
    lines.guessed_entry(plan.movement_reason, plan.movement_guess, "movement",
                        quote(spelling_of(plan.movement)));
    if (plan.movement == Movement::pixels) {
        lines.guessed_entry(
            R"(What moves: a box ("24x32"), an ellipse ("ellipse:24x16") or a sprite's file.)",
            plan.body_guess, "bodies", fmt::format(R"({{"hero": {}}})", quote(plan.body)));
    }
    if (plan.cell_size) lines.entry("Pixels a cell.", "cell", std::to_string(*plan.cell_size));
    lines.entry(R"(What the places in this file and in its links count in: "cells" or "pixels".)", "units",
                quote(spelling_of(plan.units)));
    write_editor(lines, plan);
    if (!plan.objects_file.empty()) {
        lines.comment(
            "Some maps have a file beside them. If it holds more objects, name the key of their list:");
        lines.line(
            fmt::format(R"(// "objects": {{"file": {}, "list": "events"}},)", quote(plan.objects_file)));
        lines.line("");
    }
    if (plan.is_world || !plan.links.empty()) write_links(lines, plan);

    if (plan.is_world) {
        lines.guessed_entry(plan.start_reason + " A place is MAP:POINT or MAP:X,Y.", plan.start_guess,
                            "start", quote(plan.start));
        write_end(lines, plan);
        lines.gates_example();
        lines.comment(
            R"("walkbake check" finds broken links, maps that are cut off and traps by itself. Add goals here.)");
        lines.line(R"("rules": [)");
        lines.line(R"(// {"rule": "reachable", "to": "MAP:POINT"})");
    } else {
        lines.comment(
            plan.start_reason +
            R"( Each named object is a point. Other rules are "unreachable", "contained" and "fits".)");
        lines.line(R"("rules": [)");
        lines.line(fmt::format(R"({{"rule": "reachable", "from": {}, "to": {}}})", quote(plan.start),
                               quote(plan.goal)));
    }
    lines.line("]");
    lines.line("}");
    return {lines.text(), lines.guesses};
}

}  // namespace walkbake::init
