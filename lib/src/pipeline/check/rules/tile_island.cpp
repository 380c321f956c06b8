// `island` under tile movement: a few open cells that nobody can get to.
#include "../rule.hpp"
#include "../shapes.hpp"

#include <walkbake/grid/tile_regions.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

struct Pockets {
    std::vector<Extent> found;
    std::int64_t open_cells = 0;  ///< In the whole map.
};

/// Whether a place that is named or linked can be got to is for the other rules to say.
Pockets find_pockets(const Checker& checker, std::size_t index, int most_cells) {
    const World& world = checker.world();
    const WorldMap& map = world.map(index);
    const std::shared_ptr<const Level> level = world.level(index);
    Bitmap open = level->walls();
    invert(open);
    // A gate is there to be opened, whichever way this run has it.
    for (const WorldGate& gate : map.gates)
        blend(open, gate.gate.area.mask.solid, gate.gate.area.at, Blend::unite);
    const Regions regions = label_tiles(open, *level->tiling(), Joined::either_way);
    const std::vector<Extent> extents = extents_of(regions);

    std::vector<bool> is_spoken_for(regions.count + 1);
    for (const Point pixel : checker.footholds(index))
        is_spoken_for[regions.holding(map.lattice.bit_at(pixel))] = true;
    for (const std::size_t link : map.links_out)
        is_spoken_for[regions.holding(map.lattice.bit_at(world.links()[link].at))] = true;
    const auto is_smaller = [](const Extent& a, const Extent& b) { return a.pixels < b.pixels; };
    const std::int64_t largest = std::max_element(extents.begin(), extents.end(), is_smaller)->pixels;
    const bool has_foothold = !checker.footholds(index).empty();

    Pockets pockets{{}, count_set(open)};
    for (RegionId region = 1; region <= regions.count; ++region) {
        const Extent& extent = extents[region];
        if (!is_spoken_for[region] && extent.pixels <= most_cells &&
            (has_foothold || extent.pixels < largest))
            pockets.found.push_back(extent);
    }
    return pockets;
}

Flaws check_tile_islands(Checker& checker, std::span<const Rule> by_map) {
    const World& world = checker.world();
    std::vector<Pockets> maps(world.maps().size());
    world.for_each_map([&](std::size_t map) {
        if (world.map(map).lattice.has_tiles())
            maps[map] = find_pockets(checker, map, by_map[map].max_area.value_or(default_island_cells));
    });
    std::int64_t open_cells = 0;
    std::int64_t in_pockets = 0;
    for (const Pockets& map : maps) {
        open_cells += map.open_cells;
        for (const Extent& pocket : map.found)
            in_pockets += pocket.pixels;
    }

    // Many games never fill in what lies behind a counter or a hedge. There, one more is no news.
    const std::int64_t with_pockets =
        std::count_if(maps.begin(), maps.end(), [](const Pockets& map) { return !map.found.empty(); });
    if (checker.earlier() != nullptr && with_pockets >= 10 && 3 * with_pockets > std::ssize(maps)) return {};

    Flaws flaws;
    const NamedBody& body = *checker.bodies_of({}, std::nullopt).front();
    for (std::size_t index = 0; index < maps.size(); ++index) {
        const WorldMap& map = world.map(index);
        for (const Extent& pocket : maps[index].found) {
            const Point at = map.lattice.pixel_of(Bit::at(pocket.inside));
            const std::string message = fmt::format(
                "{} open, but nobody can get there; that is so of {} of this game's {} open cells",
                cells_are(map, at, pocket.pixels), in_pockets, open_cells);
            Finding& finding = flaws.emplace_back(flaw_at(map, index, body, at, message)).finding;
            finding.area = map.lattice.pixels_in(pocket.bounds);
            finding.details = {{"cells", static_cast<int>(pocket.pixels)}, {"inside", at}};
            add_habit(finding, open_cells - in_pockets, open_cells);
        }
    }
    return flaws;
}

bool has_tile_movement(const World& world) {
    return std::any_of(world.maps().begin(), world.maps().end(),
                       [](const WorldMap& map) { return map.lattice.has_tiles(); });
}

}  // namespace

// Its keys and summary are those of `island_rule`, which comes first in the table.
extern const RuleKind tile_island_rule{"island", OnHabits{check_tile_islands, has_tile_movement},
                                       Severity::off, "", ""};

}  // namespace walkbake::check
