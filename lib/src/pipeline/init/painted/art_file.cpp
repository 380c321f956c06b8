// The text of the level or world file for painted art.
#include "../commented_json.hpp"
#include "steps.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace walkbake::init {
namespace {

bool is_by_luma(const LayerProposal& layer) {
    return layer.legend.empty() &&
           (layer.rule.mode == SolidRule::Mode::dark || layer.rule.mode == SolidRule::Mode::light);
}

const char* side_word(Sides one) {
    if (one == side::left || one == side::right) return one == side::left ? "left" : "right";
    return one == side::up ? "up" : "down";
}

/// The keys that say which pixels are solid, for a layer or for the top of a world file.
void write_reading(CommentedJson& lines, const LayerProposal& layer, bool ends_object) {
    const SolidRule& rule = layer.rule;
    lines.comment(layer.reason());
    if (layer.legend.empty()) {
        lines.line(fmt::format(R"("solid": {},)", quote(layer.solid())));
        if (is_by_luma(layer)) lines.line(fmt::format(R"("threshold": {},)", rule.threshold));
        if (layer.invert) lines.line(R"("invert": true,)");
    } else {
        lines.comment(
            R"(A colour is "solid", "open", {"cost": 3}, or an object such as {"name": "key"} or {"type": "door"}.)");
        lines.line(R"("colours": {)");
        for (const LegendEntry& entry : layer.legend)
            lines.line(fmt::format(R"("{}": {},{}{})", to_string(entry.colour), entry.json(),
                                   entry.remark.empty() ? "" : "  // ", entry.remark));
        lines.line(layer.rest_is_solid ? R"("*": "solid")" : R"("*": "open")");
        lines.line("},");
    }
    if (rule.colour_tolerance > 0)
        lines.line(fmt::format(R"("colour_tolerance": {},)", rule.colour_tolerance));
    if (rule.background) lines.line(fmt::format(R"("background": "{}",)", to_string(*rule.background)));
    lines.comment("A pixel whose alpha is at most this is transparent. pygame's masks take 127.");
    lines.line(fmt::format(R"("tolerance": {}{})", rule.tolerance, ends_object ? "" : ","));
}

void write_walker(CommentedJson& lines, const ArtPlan& plan) {
    lines.line("");
    if (plan.invert) lines.entry("The art paints where one may walk.", "invert", "true");
    lines.entry(
        R"(What moves: a box ("24x32"), an ellipse ("ellipse:24x16") or a sprite's file. The first is the default.)",
        "bodies", fmt::format(R"({{"hero": {}}})", quote(plan.body)));
    lines.entry("Pixels a cell. Smaller cells find narrower gaps; larger ones are searched faster.", "cell",
                std::to_string(plan.cell_size));
}

void write_painted_level(CommentedJson& lines, const ArtPlan& plan) {
    lines.comment(
        R"(Paths are relative to this file. A layer may also take an "offset", a "scale", a "size", or an "op": )"
        R"("carve" clears what is under it, as a bridge does; "cost", with "cost": 3, makes the ground dearer.)");
    lines.line(R"("layers": [)");
    for (const LayerProposal& layer : plan.layers) {
        lines.line("{");
        lines.line(fmt::format(R"("image": {},)", quote(layer.image)));
        if (!plan.stretch.empty()) lines.line(plan.stretch + ",");
        write_reading(lines, layer, true);
        lines.line(&layer == &plan.layers.back() ? "}" : "},");
    }
    lines.line("],");
    write_walker(lines, plan);

    std::vector<std::string> points;
    for (const NamedPoint& point : plan.points)
        points.push_back(fmt::format("{}: [{}, {}]", quote(point.name), point.at.x, point.at.y));
    lines.entry("Pixels from the top left. Move these to where the level starts and ends.", "points",
                fmt::format("{{{}}}", fmt::join(points, ", ")));
    lines.comment("A gate is solid until its points have been reached.");
    lines.line(R"(// "gates": [{"name": "door", "image": "door.png", "opened_by": "key"}],)");
    lines.line("");
    lines.comment(R"(Recorded moves that "walkbake check" replays.)");
    lines.line(R"(// "traces": ["door.trace.json"],)");
    lines.line("");
    lines.comment(
        R"(What "walkbake check" holds the art to. Other rules are "unreachable", "contained" and "fits".)");
    lines.line(R"("rules": [)");
    lines.line(R"({"rule": "reachable", "body": "hero", "from": "spawn", "to": "exit"})");
}

std::string pick_of(const ArtPlan& plan, const RoomExit& exit) {
    return fmt::format(R"({{"level": {}, "type": {}, "fields": {{"side": "{}"}}{}}})",
                       quote(plan.rooms[exit.room].name), quote(exit.type), side_word(exit.side),
                       exit.id == 0 ? "" : fmt::format(R"(, "id": {})", exit.id));
}

std::string link_between(const ArtPlan& plan, const RoomExit& from, const RoomExit& to) {
    if (!from.type.empty())
        return fmt::format(R"({{"objects": {}, "to": {}}})", pick_of(plan, from), pick_of(plan, to));
    const Point out = side::step(to.side);
    const Point landing{to.box.x + to.box.w / 2 - out.x * plan.landing_inset,
                        to.box.y + to.box.h / 2 - out.y * plan.landing_inset};
    return fmt::format(R"({{"map": {}, "rect": [{}, {}, {}, {}], "to": {}}})",
                       quote(plan.rooms[from.room].name), from.box.x, from.box.y, from.box.w, from.box.h,
                       quote(fmt::format("{}:{},{}", plan.rooms[to.room].name, landing.x, landing.y)));
}

void write_exits(CommentedJson& lines, const ArtPlan& plan) {
    constexpr std::size_t most_choices = 8;
    if (plan.exits.empty()) {
        lines.comment(
            R"(No exit faces another. Give the doors' colour a "type" in "colours", and link them like this:)");
        lines.line(
            R"(// {"objects": {"level": "hall", "type": "door"}, "to": {"level": "yard", "type": "door"}})");
    }
    for (const RoomExit& exit : plan.exits) {
        if (exit.is_paired) continue;
        lines.comment("The " + text_of(plan, exit) +
                      (exit.facing.empty() ? " faces no other." : " has several ways to go. Keep one:"));
        for (std::size_t i = 0; i < std::min(exit.facing.size(), most_choices); ++i)
            lines.line("// " + link_between(plan, exit, plan.exits[exit.facing[i]]) + ",");
    }
    std::size_t left = plan.paired_exits();
    for (const RoomExit& exit : plan.exits)
        if (exit.is_paired)
            lines.line(link_between(plan, exit, plan.exits[exit.facing[0]]) + (--left > 0 ? "," : ""));
}

std::string map_entry_of(const ArtPlan& plan, const Room& room) {
    const std::string keys =
        (plan.stretch.empty() ? "" : ", " + plan.stretch) + (room.lacks_walls ? R"(, "optional": true)" : "");
    return keys.empty() ? quote(room.image) : fmt::format(R"({{"image": {}{}}})", quote(room.image), keys);
}

void write_painted_world(CommentedJson& lines, const ArtPlan& plan) {
    lines.comment("Each image is a room. Paths are relative to this file.");
    lines.line(R"("maps": [)");
    for (const Room& room : plan.rooms)
        lines.line(map_entry_of(plan, room) + (&room == &plan.rooms.back() ? "" : ","));
    lines.line("],");
    lines.line("");
    write_reading(lines, plan.layers.front(), false);
    write_walker(lines, plan);

    const bool has_gaps = !plan.exits.empty() && plan.exits.front().type.empty();
    lines.comment(
        has_gaps
            ? "Gaps in facing edges whose spans agree. Paint them in a colour of their own, and the links "
              "need no coordinates."
            : "Exits on facing edges whose spans agree. A link moves with its paint.");
    lines.line(R"("links": [)");
    write_exits(lines, plan);
    lines.line("],");
    lines.line("");
    lines.entry("Where play starts, as MAP:POINT or MAP:X,Y.", "start", quote(plan.start));
    lines.gates_example();
    lines.comment(
        R"("walkbake check" finds broken links, rooms that are cut off and traps by itself. Add goals here.)");
    lines.line(R"("rules": [)");
    lines.line(R"(// {"rule": "reachable", "to": "MAP:POINT"},)");
    if (has_gaps || plan.paired_exits() == 0) return;
    lines.comment("Paired exits must go on lining up. Remove this if the game does not need that.");
    lines.line(R"({"rule": "exit_span"})");
}

}  // namespace

std::string LegendEntry::json() const {
    if (!type.empty()) return fmt::format(R"({{"type": {}}})", quote(type));
    return is_solid ? R"("solid")" : R"("open")";
}

std::string LayerProposal::solid() const {
    std::vector<std::string> parts;
    for (const LegendEntry& entry : legend)
        if (entry.is_solid) parts.push_back(to_string(entry.colour));
    if (rest_is_solid) parts.emplace_back("*");
    if (legend.empty()) {
        if (rule.mode == SolidRule::Mode::alpha) return "alpha";
        if (is_by_luma(*this)) return rule.mode == SolidRule::Mode::dark ? "dark" : "light";
        parts.push_back(to_string(rule.colour));
        for (const Rgba colour : rule.other_colours)
            parts.push_back(to_string(colour));
    }
    return fmt::format("{}", fmt::join(parts, ","));
}

std::string LayerProposal::summary() const {
    if (legend.empty()) {
        const std::string what = rule.mode == SolidRule::Mode::alpha ? "what is painted"
                                 : is_by_luma(*this)                 ? "what is " + solid()
                                                                     : solid();
        return what + (rule.tolerance > 0 ? fmt::format(" with an alpha above {}", rule.tolerance) : "") +
               (invert ? " is ground" : " is solid");
    }
    std::vector<std::string> named;
    for (const LegendEntry& entry : legend)
        if (entry.is_solid != rest_is_solid) named.push_back(to_string(entry.colour));
    if (named.empty()) return rest_is_solid ? "all is solid" : "nothing is solid";
    const std::string list =
        named.size() == 1
            ? named[0]
            : fmt::format("{} and {}", fmt::join(named.begin(), named.end() - 1, ", "), named.back());
    if (rest_is_solid) return "all but " + list + " is solid";
    return list + (named.size() == 1 ? " is solid" : " are solid");
}

std::size_t ArtPlan::paired_exits() const {
    return static_cast<std::size_t>(
        std::count_if(exits.begin(), exits.end(), [](const RoomExit& exit) { return exit.is_paired; }));
}

std::string text_of(const ArtPlan& plan, const RoomExit& exit) {
    const char* edge = exit.side == side::up     ? "top"
                       : exit.side == side::down ? "bottom"
                                                 : side_word(exit.side);
    return fmt::format("{} exit {}of {}", edge, exit.id == 0 ? "" : fmt::format("{} ", exit.id),
                       quote(plan.rooms[exit.room].name));
}

std::string text_of(const ArtPlan& plan) {
    CommentedJson lines;
    lines.line("{");
    if (plan.is_world()) {
        write_painted_world(lines, plan);
    } else {
        write_painted_level(lines, plan);
    }
    lines.line("]");
    lines.line("}");
    return lines.text();
}

}  // namespace walkbake::init
