#include "blockage.hpp"

#include "found.hpp"

#include <fmt/format.h>

namespace walkbake::check {
namespace {

std::string side_text(const WorldMap& map, Blockage::Side where) {
    const char* name = where.side == side::up     ? "top"
                       : where.side == side::down ? "bottom"
                       : where.side == side::left ? "left"
                                                  : "right";
    return fmt::format("the {} side of {}", name, map.text_of(map.pixel_of(where.cell)));
}

std::string tiles_text(const WorldMap& map, const Blockage& blockage) {
    std::vector<std::string> things;
    for (const Point cell : blockage.cells)
        things.push_back(map.text_of(map.pixel_of(cell)));
    for (const Blockage::Side& where : blockage.sides)
        things.push_back(side_text(map, where));
    if (blockage.is_one_way) return "the way is open only in the other direction, at " + listed(things);
    if (things.size() == 1) return things.front() + (blockage.cells.empty() ? " is shut" : " is in the way");
    std::vector<std::string> counts;
    if (!blockage.cells.empty()) counts.push_back(counted(blockage.cells.size(), "cell"));
    if (!blockage.sides.empty()) counts.push_back(counted(blockage.sides.size(), "side"));
    return fmt::format("{} are in the way: {}", listed(counts), listed(things));
}

}  // namespace

std::string text_of(const WorldMap& map, const Blockage& blockage) {
    if (map.lattice.has_tiles()) return tiles_text(map, blockage);
    if (blockage.short_by)
        return fmt::format("the gap at {} is {} px too narrow", map.text_of(blockage.at), *blockage.short_by);
    std::vector<std::string> walls;
    for (const Rect wall : blockage.walls)
        walls.push_back(fmt::format("{}x{} px of wall at {}", wall.w, wall.h, map.text_of(wall.corner())));
    if (walls.empty()) return "there is no opening at " + map.text_of(blockage.at);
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
    for (const Point turn : blockage.route)
        finding.route.push_back(map.pixel_of(turn));
    show_body(finding, map, body, blockage.at);
}

}  // namespace walkbake::check
