#include "game_file.hpp"

#include "words.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace walkbake::starter {
namespace {

/// JSON with comments, a line at a time.
class Lines {
public:
    explicit Lines(Output& out) : out_(out) {}

    /// Wrapped at the line's width. A name in `text` is quoted, and so holds no line feed.
    void comment(std::string_view text) {
        constexpr std::size_t width = 110;
        while (!text.empty()) {
            const std::size_t room = width - indent_.size();
            const std::size_t end = text.size() <= room ? text.size() : text.substr(0, room).rfind(' ');
            line("// " + std::string(text.substr(0, end)));
            text = trim(text.substr(std::min(end, text.size())));
        }
    }

    void line(const std::string& text) {
        if (text.starts_with(']') || text.starts_with('}')) indent_.resize(indent_.size() - 2);
        out_.write(text.empty() ? "\n" : indent_ + text + "\n");
        if (!text.starts_with("//") && (text.ends_with('[') || text.ends_with('{'))) indent_ += "  ";
    }

    /// A key of the file, with its comment.
    void entry(std::string_view why, std::string_view key, const std::string& value) {
        comment(why);
        line(fmt::format("\"{}\": {},", key, value));
        line("");
    }

private:
    Output& out_;
    std::string indent_;
};

std::string one_or_list(const std::vector<std::string>& texts) {
    std::vector<std::string> quoted;
    for (const std::string& text : texts)
        quoted.push_back(quote(text));
    return quoted.size() == 1 ? quoted.front() : fmt::format("[{}]", fmt::join(quoted, ", "));
}

const char* quoted_name(PointUnits units) {
    return units == PointUnits::cells ? R"("cells")" : R"("pixels")";
}

void write_plain_walls(Lines& lines, const std::vector<WallRule>& rules) {
    std::vector<std::string> layers;
    std::optional<TileCover> cover;
    for (const WallRule& rule : rules) {
        lines.comment(rule.reason);
        layers.push_back(quote(rule.layer));
        if (rule.cover) cover = rule.cover;
    }
    lines.line(fmt::format(R"("layers": [{}],)", fmt::join(layers, ", ")));
    lines.comment(
        R"(How much of a tile blocks: its "full" square, its pixels by "alpha", or its collision "shapes".)");
    lines.line(fmt::format(R"("tiles": "{}")", name_of(cover.value_or(TileCover::full))));
}

void write_terrain(Lines& lines, const Plan& plan) {
    const std::vector<WallRule>& rules = plan.walls.rules;
    lines.line(R"("terrain": [)");
    for (const WallRule& rule : rules) {
        lines.comment(rule.reason);
        lines.line(rule.json() + (&rule == &rules.back() ? "" : ","));
    }
    lines.comment(
        R"(A later rule may open a bridge ("is": "open"), give a "cost", or make a ledge ("enter", "leave").)");
    lines.line("]");
}

void write_editor(Lines& lines, const Plan& plan) {
    lines.comment("What blocks. Look at it with \"walkbake view\" or \"walkbake bake --picture\".");
    lines.line(R"("editor": {)");
    if (plan.joins_levels) {
        lines.comment(
            "The levels touch, so they are joined into one map, and one walks from each into the next.");
        lines.line(R"("world": true,)");
    }
    if (plan.has_plain_walls) {
        write_plain_walls(lines, plan.walls.rules);
    } else {
        write_terrain(lines, plan);
    }
    for (const WallRule& rule : plan.walls.passed_over)
        lines.comment(rule.reason.substr(0, rule.reason.rfind(" is in ")) +
                      " might block too, but is left out.");
    lines.line("},");
    lines.line("");
}

void write_links(Lines& lines, const Plan& plan) {
    lines.comment("Ways from an object's shape to a place. Each {field} is filled in from that object.");
    lines.line(R"("links": [)");
    const LinkRule* last = nullptr;
    for (const LinkRule& link : plan.links)
        if (!link.to.empty()) last = &link;
    for (const LinkRule& link : plan.links) {
        lines.comment(link.reason);
        const bool is_followed = last != nullptr && &link < last;
        lines.line((link.to.empty() ? "// " : "") + json_of(link, plan.units) + (is_followed ? "," : ""));
    }
    if (plan.links.empty()) {
        lines.comment("No object's fields name another map. Links look like these:");
        lines.line(R"(// {"objects": {"type": "warp"}, "to": "{map}:{x},{y}"},)");
        lines.line(R"(// {"from": "port:pier", "to": "island:beach", "both": true})");
    }
    lines.line("],");
    lines.line("");
}

}  // namespace

std::string json_of(const LinkRule& link, PointUnits units) {
    const std::string own_units =
        link.units.value_or(units) == units ? "" : fmt::format(R"(, "units": {})", quoted_name(*link.units));
    return fmt::format(R"({{"objects": {{{}}}, "to": {}{}}})", link.pick,
                       link.to.empty() ? R"("MAP:POINT")" : link.to, own_units);
}

void write_game_file(Output& out, const Plan& plan) {
    Lines lines(out);
    lines.line("{");
    if (plan.is_world) {
        lines.entry(fmt::format("Paths are relative to this file. There {} {}.",
                                plan.map_count == 1 ? "is" : "are", counted(plan.map_count, "map")),
                    "maps", one_or_list(plan.maps));
    } else {
        lines.entry("Paths are relative to this file.", "map", quote(plan.maps.front()));
    }
    const bool by_tiles = plan.movement == Movement::tiles;
    lines.entry(plan.movement_reason, "movement", by_tiles ? R"("tiles")" : R"("pixels")");
    if (!by_tiles) {
        lines.entry(
            R"(What moves: a box ("24x32"), an ellipse ("ellipse:24x16") or a sprite's file. Give it the size )"
            "of your hero's feet.",
            "bodies", fmt::format(R"({{"hero": {}}})", quote(plan.body)));
    }
    if (plan.cell_size) lines.entry("Pixels a cell.", "cell", std::to_string(*plan.cell_size));
    lines.entry(R"(What the places in this file and in its links count in: "cells" or "pixels".)", "units",
                quoted_name(plan.units));
    if (!plan.walls.rules.empty()) write_editor(lines, plan);
    if (!plan.objects_file.empty()) {
        lines.comment(
            "Some maps have a file beside them. If it holds more objects, name the key of their list:");
        lines.line(
            fmt::format(R"(// "objects": {{"file": {}, "list": "events"}},)", quote(plan.objects_file)));
        lines.line("");
    }
    if (plan.is_world || !plan.links.empty()) write_links(lines, plan);

    if (plan.is_world) {
        lines.entry(plan.start_reason + " A place is MAP:POINT or MAP:X,Y.", "start", quote(plan.start));
        lines.comment(
            R"("walkbake check" finds broken links, maps that are cut off and traps by itself. Add goals here.)");
        lines.line(R"("rules": [)");
        lines.line(R"(// {"rule": "reachable", "to": "MAP:POINT"})");
    } else {
        lines.comment(
            plan.start_reason +
            R"( Each named object is a point. Other rules are "unreachable", "contained" and "fits".)");
        lines.line(R"("rules": [)");
        const bool can_walk = !plan.start.empty() && !plan.goal.empty();
        lines.line(fmt::format(R"({}{{"rule": "reachable", "from": {}, "to": {}}})", can_walk ? "" : "// ",
                               quote(can_walk ? plan.start : "spawn"), quote(can_walk ? plan.goal : "exit")));
    }
    lines.line("]");
    lines.line("}");
}

}  // namespace walkbake::starter
