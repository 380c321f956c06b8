#include "passage.hpp"

#include "../terrain/surface.hpp"
#include "rpg_maker.hpp"

namespace walkbake::rpg_maker {
namespace {

constexpr std::int64_t hangs_overhead = 0x10;
constexpr int terrain_tag_shift = 12;

}  // namespace

TileFlags::TileFlags(const Database& database, int tileset) {
    const auto found = database.tile_flags.find(tileset);
    if (found != database.tile_flags.end()) flags_ = &found->second;
}

std::int64_t TileFlags::of(int tile) const {
    if (is_missing()) return hangs_overhead;
    return tile < std::ssize(*flags_) ? (*flags_)[static_cast<std::size_t>(tile)] : 0;
}

std::optional<Passage> TileFlags::passage_of(int tile) const {
    const std::int64_t flags = of(tile);
    if ((flags & hangs_overhead) != 0) return std::nullopt;
    const auto unless = [flags](std::int64_t shut, Passage open) { return (flags & shut) == 0 ? open : 0; };
    return static_cast<Passage>(unless(0x1, side::down) | unless(0x2, side::left) | unless(0x4, side::right) |
                                unless(0x8, side::up) | unless(0x200, open_to(Vehicle::boat)) |
                                unless(0x400, open_to(Vehicle::ship)) |
                                unless(0x800, open_to(Vehicle::airship)));
}

std::optional<int> TileFlags::deciding_layer(const GameMap& map, std::size_t cell) const {
    for (int layer = GameMap::tile_layers - 1; layer >= 0; --layer)
        if ((of(map.tile_at(layer, cell)) & hangs_overhead) == 0) return layer;
    return std::nullopt;
}

Passage TileFlags::passage_at(const GameMap& map, std::size_t cell) const {
    std::optional<Passage> top;
    std::int64_t all = 0;
    for (int layer = GameMap::tile_layers - 1; layer >= 0; --layer) {
        const int tile = map.tile_at(layer, cell);
        if (!top) top = passage_of(tile);
        all |= of(tile);
    }
    return static_cast<Passage>(top.value_or(0) | (all & is_counter));
}

int TileFlags::terrain_tag_at(const GameMap& map, std::size_t cell) const {
    for (int layer = GameMap::tile_layers - 1; layer >= 0; --layer)
        if (const auto tag = static_cast<int>(of(map.tile_at(layer, cell)) >> terrain_tag_shift); tag > 0)
            return tag;
    return 0;
}

RuledCells::RuledCells(const GameMap& map, const Database& database, const TerrainRules* rules) {
    if (rules == nullptr) return;
    const TileFlags flags(database, map.tileset);
    Piece piece{
        {}, std::make_shared<const LayerInfo>(LayerInfo{{"tiles"}, "tiles", nullptr, map_name(map.number)})};
    piece.tileset = std::to_string(map.tileset);
    std::map<std::array<int, 3>, std::uint32_t> known;
    for (std::size_t cell = 0; cell < map.area(); ++cell) {
        const std::array kind{map.region_at(cell), flags.terrain_tag_at(map, cell),
                              map.tile_at(flags.deciding_layer(map, cell).value_or(0), cell)};
        const auto [ruling, is_new] = known.try_emplace(kind, static_cast<std::uint32_t>(rulings_.size()));
        by_cell_.push_back(ruling->second);
        if (!is_new) continue;
        piece.traits.properties = {{"region", std::to_string(kind[0])},
                                   {"terrain_tag", std::to_string(kind[1])}};
        piece.tile = std::to_string(kind[2]);
        add_ruling(piece, *rules, {map.tileset_place.file});
    }
}

void RuledCells::add_ruling(const Piece& piece, const TerrainRules& rules, const Place& place) {
    Ruling& ruling = rulings_.emplace_back();
    for (const TerrainRule* rule : rules.by_piece.rules_for(piece))
        for (const Match& match : matches_of(rule->match, piece))
            rule->apply(match, ruling.terrain);
    const double cost = ruling.terrain.cost.value_or(1);
    const auto known = std::find(costs_.begin(), costs_.end(), cost);
    ruling.cost = static_cast<std::uint8_t>(known - costs_.begin());
    if (known != costs_.end()) return;
    require_few_costs(costs_.size(), place);
    costs_.push_back(cost);
}

const Terrain* RuledCells::ruling_at(std::size_t cell) const {
    if (by_cell_.empty()) return nullptr;
    const Terrain& terrain = rulings_[by_cell_[cell]].terrain;
    return terrain.rules.empty() || terrain.is == Terrain::Is::ignored ? nullptr : &terrain;
}

CellTerrain RuledCells::terrain_at(std::size_t cell, Sides sides) const {
    const Terrain* ruled = ruling_at(cell);
    if (ruled == nullptr) return {sides, sides};
    if (ruled->replaces()) sides = side::all;
    if (ruled->is != Terrain::Is::open) sides = 0;
    return {.enter = static_cast<Sides>(sides & ruled->enter),
            .leave = static_cast<Sides>(sides & ruled->leave),
            .cost = rulings_[by_cell_[cell]].cost};
}

bool RuledCells::has_matched(const TerrainRule& rule) const {
    return std::any_of(rulings_.begin(), rulings_.end(), [&](const Ruling& ruling) {
        const std::vector<const TerrainRule*>& rules = ruling.terrain.rules;
        return std::find(rules.begin(), rules.end(), &rule) != rules.end();
    });
}

}  // namespace walkbake::rpg_maker
