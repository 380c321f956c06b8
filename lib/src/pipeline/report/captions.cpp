#include "captions.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace walkbake::report {
namespace {

std::string caption_of_link(const Finding& finding, const std::string& kind) {
    if (kind == "no_map") return "leads to no map";
    if (kind == "no_point") return "leads to no point";
    if (kind == "outside") return "lands outside its map";
    if (kind == "blocked") return "lands in a wall";
    if (kind == "locked") return "never opens";
    return finding.detail<std::string>("reason") == "one_way" ? "link behind a one-way side"
                                                              : "link sealed off";
}

std::string caption_of_round_trip(const std::string& kind) {
    if (kind == "far") return "lands far from the way back";
    if (kind == "on") return "lands on the way back";
    if (kind == "no_exit") return "the way out was here";
    if (kind == "other_door") return "comes back at another door";
    if (kind == "out_of_line") return "comes back out of line";
    return kind == "doubled" ? "two links in one place" : "leads to the wrong map?";
}

std::string caption_of_trap(const std::optional<std::string>& kind) {
    if (kind == "lock") return "key wasted here";
    return kind == "switch" ? "shuts the way" : "no way back";
}

std::string caption_of_reason(const std::string& reason) {
    if (reason == "one_way") return "one way only";
    if (reason == "touch") return "link in the way";
    if (reason == "own_door") return "key behind its door";
    if (reason == "circle") return "doors lock up each other's keys";
    if (reason == "never") return "never opens";
    if (reason == "spent") return "too few keys";
    if (reason == "switched") return "shut by a switch";
    return reason == "no_way_back" ? "no way here with the key" : "key out of reach";
}

/// What stands in the way under tile movement.
std::string caption_of_tiles(int cells, int sides) {
    if (cells > 0 && sides > 0) return counted(cells, "cell") + " and " + counted(sides, "side");
    return cells > 0 ? counted(cells, "blocked cell") : counted(sides, "shut side");
}

std::string caption_of_speck(const std::optional<std::string>& kind) {
    if (kind == "near_colour") return "colour slightly off";
    if (kind == "shadow") return "shadow blocks the way";
    return kind == "faint" ? "faint pixels block" : "stray pixels block";
}

/// For a finding whose details tell no more.
std::string caption_of_rule(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 18> captions{{
        {"reachable", "no way on from here"},
        {"unreachable", "must not be reached"},
        {"contained", "leak"},
        {"fits", "cannot stand here"},
        {"link", "broken link"},
        {"unvisited", "never visited"},
        {"trace", "trace fails here"},
        {"island", "open, but shut in"},
        {"tight", "barely passes"},
        {"round_trip", "does not lead back"},
        {"exit_span", "does not line up"},
        {"closed", "way closed"},
        {"opened", "way opened"},
        {"longer", "route got longer"},
        {"point", "point changed"},
        {"gate", "gate changed"},
        {"wall", "wall changed"},
        {"lost", "cut off"},
    }};
    for (const auto& [rule, caption] : captions)
        if (rule == name) return std::string(caption);
    return {};
}

}  // namespace

std::string caption_of(const Finding& finding) {
    const auto kind = finding.detail<std::string>("kind");
    if (kind == "went" || kind == "came" || kind == "changed") return finding.rule + " " + *kind;
    if (finding.rule == "wall" && kind)
        return (kind == "shut" || kind == "opened" ? "side " : "now ") + *kind;
    if (finding.rule == "link" && kind) return caption_of_link(finding, *kind);
    if (finding.rule == "trap" || finding.rule == "dead_end") return caption_of_trap(kind);
    if (finding.rule == "round_trip" && kind) return caption_of_round_trip(*kind);
    if (finding.rule == "speck") return caption_of_speck(kind);
    if (finding.rule == "grid_mismatch")
        return kind == "open" ? "grid leads through a wall" : "grid is closed here";
    if (finding.rule == "odd_tile") return kind == "open" ? "should this block?" : "should this be open?";
    if (finding.rule == "island" && finding.detail<int>("cells")) return caption_of_rule("island");
    // A point where the body cannot stand may be told under the rule that named it.
    if (finding.detail<std::string>("point")) return caption_of_rule("fits");
    const auto length = finding.detail<double>("length");
    if (const auto most = finding.detail<double>("max_length"); length && most)
        return fmt::format("route {} px too long", std::ceil(*length - *most));
    const auto spare = finding.detail<int>("spare");
    if (finding.rule == "tight" && spare) return fmt::format("{} px to spare", *spare);

    const bool has_opened = finding.rule == "opened";
    if (const auto short_by = finding.detail<int>("short_by"))
        return has_opened ? fmt::format("opened by {} px", *short_by)
                          : fmt::format("{} px too narrow", *short_by);
    if (const auto reason = finding.detail<std::string>("reason")) return caption_of_reason(*reason);
    const int cells = finding.detail<int>("cells").value_or(0);
    const int sides = finding.detail<int>("sides").value_or(0);
    if (cells + sides > 0 && !has_opened) return caption_of_tiles(cells, sides);
    if (const auto thickness = finding.detail<int>("thickness"); thickness > 0 && !has_opened)
        return fmt::format("{} px of wall", *thickness);
    return spare ? "leak" : caption_of_rule(finding.rule);
}

}  // namespace walkbake::report
