// The text of the world file for a Godot project, or of the level file for one scene.
#include "../game_lines.hpp"
#include "steps.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::init {
namespace {

/// A doubt takes the place of a reason, so that the file fits on a screen.
void explain(GameLines& lines, const std::string& reason, const std::string& doubt) {
    if (doubt.empty()) lines.comment(reason);
    lines.guess(doubt);
}

void write_scene_editor(GameLines& lines, const GamePlan& plan) {
    std::string keys;
    if (plan.godot->collision_mask)
        keys += fmt::format(R"("collision_mask": {}, )", *plan.godot->collision_mask);
    if (plan.godot->empty_is_solid) keys += R"("empty": "solid", )";
    if (plan.terrain.empty()) {
        if (!keys.empty()) lines.line(R"("editor": {)" + keys.substr(0, keys.size() - 2) + "},");
        return;
    }
    lines.line(R"("editor": {)" + keys + R"("terrain": [)");
    for (const TerrainProposal& rule : plan.terrain) {
        explain(lines, rule.reason, rule.guess);
        lines.line(rule.json() + (&rule == &plan.terrain.back() ? "" : ","));
    }
    lines.line("]},");
}

void write_scene_links(GameLines& lines, const GamePlan& plan) {
    if (plan.links.empty() && plan.map_count > 1)
        lines.guess(R"(no node says where it leads, so "links" is yet to be filled in)");
    lines.line(R"("links": [)");
    for (const LinkProposal& link : plan.links) {
        explain(lines, plan.links.size() > 2 ? "" : link.reason, link.guess);
        const bool is_followed = std::any_of(&link + 1, plan.links.data() + plan.links.size(),
                                             [](const LinkProposal& later) { return !later.to.empty(); });
        lines.line((link.to.empty() ? "// " : "") + link.json(plan.units) + (is_followed ? "," : ""));
    }
    if (plan.links.empty())
        lines.line(R"(// {"objects": {"fields": {"next_scene": "*"}}, "to": "{next_scene}:{spawn}"})");
    lines.line("],");
}

}  // namespace

GameText text_of_godot_plan(const GamePlan& plan) {
    const GodotPlan& godot = *plan.godot;
    GameLines lines;
    lines.line("{");
    lines.line(fmt::format(R"("{}": {},)", plan.is_world ? "maps" : "map", one_or_list(plan.paths)));
    write_aliases(lines, plan);
    explain(lines, godot.player_reason, plan.body_guess);
    if (plan.movement == Movement::tiles) {
        lines.guess(plan.movement_guess);
        lines.line(R"("movement": "tiles",)");
    } else if (!plan.body.empty()) {
        lines.line(fmt::format(R"("bodies": {{"player": {}}},)", quote(plan.body)));
    }
    if (plan.cell_size) lines.line(fmt::format(R"("cell": {},)", *plan.cell_size));
    write_scene_editor(lines, plan);

    std::string rule = R"({"rule": "contained"})";
    if (plan.is_world) {
        write_scene_links(lines, plan);
        explain(lines, plan.start_reason, plan.start_guess);
        lines.line(
            fmt::format(R"("start": {},)", godot.starts.empty() ? R"("")" : one_or_list(godot.starts)));
        lines.guess(plan.end_guess);
        if (!godot.ends.empty())
            lines.line(fmt::format(R"({}"end": {},)", plan.states_end ? "" : "// ", one_or_list(godot.ends)));
    } else {
        rule = fmt::format(R"({{"rule": "contained", "from": {}}})", quote(plan.start));
    }
    lines.guess(godot.leak_guess);
    if (!godot.leak_guess.empty()) lines.line("// " + rule);
    std::string rules = godot.leak_guess.empty() ? rule : "";
    if (!godot.drafts.empty()) {
        lines.guess("nothing leads to the scenes in \"except\", and they look like drafts");
        rules += fmt::format(R"({}{{"rule": "unvisited", "except": {}}})", rules.empty() ? "" : ", ",
                             one_or_list(godot.drafts));
    }
    if (!plan.is_world)
        rules +=
            fmt::format(R"({}{{"rule": "fits", "at": {}}})", rules.empty() ? "" : ", ", quote(plan.start));
    lines.line(R"("rules": [)" + rules + "]");
    lines.line("}");
    return {lines.text(), lines.guesses};
}

}  // namespace walkbake::init
