#include "wording.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

std::string side_text(const WorldMap& map, Blockage::ShutSide where) {
    const char* name = where.side == side::up     ? "top"
                       : where.side == side::down ? "bottom"
                       : where.side == side::left ? "left"
                                                  : "right";
    return fmt::format("the {} side of {}", name, map.text_of_bit(where.cell));
}

/// Empty unless an event is what bars that cell.
std::string event_that_bars(const WorldMap& map, Bit bit) {
    if (map.story)
        for (const auto& [cell, label] : map.story->obstacles)
            if (cell == Cell{bit.x, bit.y}) return label + " at ";
    return "";
}

std::string tiles_text(const WorldMap& map, const Blockage& blockage) {
    std::vector<Bit> cells = blockage.cells;
    std::vector<std::string> sides;
    for (const Blockage::ShutSide& where : blockage.sides) {
        // That a wall cannot be left is no second fault.
        if (std::find(cells.begin(), cells.end(), where.cell) != cells.end()) continue;
        if (event_that_bars(map, where.cell).empty()) {
            sides.push_back(side_text(map, where));
        } else {
            cells.push_back(where.cell);
        }
    }
    std::vector<std::string> things;
    things.reserve(cells.size() + sides.size());
    for (const Bit cell : cells)
        things.push_back(event_that_bars(map, cell) + map.text_of_bit(cell));
    things.insert(things.end(), sides.begin(), sides.end());
    if (blockage.is_one_way && cells.empty())
        return "the way is open only in the other direction, at " + listed(things);
    if (things.size() == 1) return things.front() + (cells.empty() ? " is shut" : " is in the way");
    std::vector<std::string> counts;
    if (!cells.empty()) counts.push_back(counted(cells.size(), "cell"));
    if (!sides.empty()) counts.push_back(counted(sides.size(), "side"));
    return fmt::format("{} are in the way: {}", listed(counts), listed(things));
}

}  // namespace

std::string text_of(const WorldMap& map, const NamedBody& body, int margin) {
    if (map.lattice.has_tiles()) return "the walker";
    std::string name = body.name == body.spec ? "the body " + body.name : body.name;
    if (body.spec.empty()) name = "a single pixel";
    return margin > 0 ? fmt::format("{} with a margin of {} px", name, margin) : name;
}

std::string text_of(const WorldMap& map) {
    return map.title.empty() ? map.name : map.name + " " + quote(map.title);
}

std::string text_of(const WorldLink& link) {
    if (link.story) return link.story->label;
    return link.name.empty() ? "the link" : "the link " + quote(link.name);
}

std::string listed(std::span<const std::string> names) {
    constexpr std::size_t most_named = 4;
    const std::size_t named = names.size() <= most_named + 1 ? names.size() : most_named;
    std::string text;
    for (std::size_t i = 0; i < named; ++i)
        text += (i == 0 ? "" : i + 1 == names.size() ? " and " : ", ") + names[i];
    return named == names.size() ? text : fmt::format("{} and {} more", text, names.size() - named);
}

std::string text_of(std::span<const WorldPoint> any_of) {
    std::string text;
    for (const WorldPoint& point : any_of)
        text += (text.empty() ? "" : " or ") + point.name;
    return text;
}

std::string cells_are(const WorldMap& map, Point at, std::int64_t count) {
    return fmt::format("{}{} {}", map.lattice.has_tiles() ? "" : "the cell at ", map.text_of(at),
                       count == 1 ? "is" : fmt::format("and {} more beside it are", count - 1));
}

std::string in_map(const WorldMap& map) {
    return map.prefix.empty() ? "" : " in " + text_of(map);
}

std::string lock_text(const WorldGraph& graph, LockId lock) {
    const WorldGraph::Owner& owner = graph.owner_of(lock);
    const WorldMap& map = graph.world().map(owner.map);
    if (owner.link) return text_of(graph.world().links()[*owner.link]) + in_map(map);
    const Gate& gate = map.gates[*owner.gate].gate;
    if (gate.opened_by.empty() || !is_story_key(gate.opened_by.front()))
        return "the gate " + quote(gate.name) + in_map(map);
    return fmt::format("{}, which blocks {}{},", gate.name, map.text_of_bit(Bit::at(gate.area.at)),
                       in_map(map));
}

Place place_of_lock(const WorldGraph& graph, LockId lock) {
    const WorldGraph::Owner& owner = graph.owner_of(lock);
    if (owner.link) return graph.world().links()[*owner.link].place;
    const Place& place = graph.world().map(owner.map).gates[*owner.gate].place;
    return {place.file, place.line};
}

std::string goal_text(const World& world, const WorldPoint& goal) {
    const WorldMap& map = world.map(goal.map);
    const auto is_namesake = [&](const WorldPoint& other) {
        return other.name == goal.name && other.at != goal.at;
    };
    return std::any_of(map.points.begin(), map.points.end(), is_namesake)
               ? goal.name + " at " + map.text_of(goal.at)
               : goal.name;
}

std::string text_of(const WorldMap& map, const Blockage& blockage) {
    if (map.lattice.has_tiles()) return tiles_text(map, blockage);
    if (blockage.short_by)
        return fmt::format("the gap at {} is {} px too narrow", map.text_of_bit(blockage.at),
                           *blockage.short_by);
    std::vector<std::string> walls;
    for (const Rect wall : blockage.walls)
        walls.push_back(fmt::format("{}x{} px of wall at {}", wall.w, wall.h, map.text_of(wall.corner())));
    if (walls.empty()) return "there is no opening at " + map.text_of_bit(blockage.at);
    return "there is no opening; to make one, clear " + listed(walls);
}

void show_blockage(Finding& finding, const WorldMap& map, const Blockage& blockage, const Body& body) {
    if (blockage.short_by) {
        finding.details.push_back({"short_by", *blockage.short_by});
        return show_body(finding, map, body, blockage.position);
    }
    finding.details.push_back({"short_by", {}});
    finding.details.push_back({"thickness", blockage.thickness.value_or(0)});
    if (!blockage.walls.empty()) finding.area = hull(finding.area, blockage.walls.front());
    if (!map.lattice.has_tiles()) return;
    finding.details.push_back({"cells", static_cast<int>(blockage.cells.size())});
    finding.details.push_back({"sides", static_cast<int>(blockage.sides.size())});
    if (blockage.is_one_way) finding.details.push_back({"reason", std::string("one_way")});
    for (const Bit turn : blockage.route)
        finding.route.push_back(map.lattice.pixel_of(turn));
    show_body(finding, map, body, blockage.at);
}

}  // namespace walkbake::check
