#include "../json_values.hpp"
#include "../picks/footprint.hpp"
#include "../terrain/cell_plan.hpp"
#include "../terrain/terrain_rule.hpp"
#include "art.hpp"
#include "rpg_maker.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/scene/stacks.hpp>

#include <fmt/format.h>

#include <set>

namespace walkbake::rpg_maker {
namespace {

constexpr int tile_layers = 4;

// A tile's flags.
constexpr std::int64_t shuts_down = 0x1;
constexpr std::int64_t shuts_left = 0x2;
constexpr std::int64_t shuts_right = 0x4;
constexpr std::int64_t shuts_up = 0x8;
constexpr std::int64_t is_overhead = 0x10;

// Commands of an event.
constexpr int call_common_event = 117;
constexpr int transfer_player = 201;

// Triggers of a page.
constexpr int autorun = 3;
constexpr int parallel = 4;

/// Calls of common events can each bring a whole tree of transfers.
constexpr std::int64_t max_commands_a_map = 10'000'000;

Sides open_sides(std::int64_t flags) {
    const auto unless = [flags](std::int64_t bit, Sides one) { return (flags & bit) == 0 ? one : 0; };
    return static_cast<Sides>(unless(shuts_down, side::down) | unless(shuts_left, side::left) |
                              unless(shuts_right, side::right) | unless(shuts_up, side::up));
}

/// The tile layers of a map, with the flags of its tileset.
class TileStack {
public:
    TileStack(const Json& map, const Database& database, Size cells)
        : count_(static_cast<std::size_t>(cells.area())), tiles_(map.at("data").integers(0, INT32_MAX)) {
        if (tiles_.size() < tile_layers * count_) {
            map.at("data").fail(fmt::format("the map's data holds {} tiles, too few for {} layers of {}x{}",
                                            tiles_.size(), tile_layers, cells.w, cells.h),
                                "restore the file, or open it in RPG Maker and save it again");
        }
        const Json id = map.at("tilesetId");
        const auto flags = database.tile_flags.find(id.integer(0, INT32_MAX));
        if (flags == database.tile_flags.end())
            id.fail("Tilesets.json has no tileset " + scalar_text(id),
                    "choose another in the map's properties");
        flags_ = flags->second;
    }

    struct Top {
        int layer;
        std::int64_t tile;
        Sides sides;
    };

    /// The highest tile of a cell that does not hang overhead.
    [[nodiscard]] std::optional<Top> top_of(std::size_t cell) const {
        for (int layer = tile_layers - 1; layer >= 0; --layer) {
            const std::int64_t tile = tiles_[layer * count_ + cell];
            const std::int64_t flags = tile < std::ssize(flags_) ? flags_[static_cast<std::size_t>(tile)] : 0;
            if ((flags & is_overhead) == 0) return Top{layer, tile, open_sides(flags)};
        }
        return std::nullopt;
    }

    /// Fills in `art`, whose tiles are those of the tileset with the number `tileset`.
    void list_art(CellStacks& art, const std::string& tileset) const {
        std::unordered_map<std::int64_t, std::uint32_t> numbers;
        art.by_cell.resize(count_, bare_stack);
        for (std::size_t i = 0; i < tile_layers * count_; ++i) {
            if (tiles_[i] == 0) continue;
            const auto [tile, is_new] = numbers.try_emplace(tiles_[i]);
            if (is_new)
                tile->second =
                    art.table.tile_called(fmt::format("tile {} of tileset {}", tiles_[i], tileset));
            art.by_cell[i % count_] = art.table.put(art.by_cell[i % count_], tile->second);
        }
    }

private:
    std::size_t count_;
    std::vector<std::int64_t> tiles_;
    std::span<const std::int64_t> flags_;
};

Decision decision_for(const std::optional<TileStack::Top>& top, const Json& map) {
    if (!top) return {"no tile", {map.file()}, "solid", {}};
    const Terrain terrain{top->sides == 0 ? Terrain::Is::solid : Terrain::Is::open, 1, top->sides,
                          top->sides};
    const Json tileset = map.at("tilesetId");
    return {fmt::format("tile {} in layer {}", top->tile, top->layer + 1),
            {map.file()},
            to_string(terrain),
            {{"its passage in tileset " + scalar_text(tileset), tileset.place()}}};
}

Tiles read_tiles(const Json& map, const Database& database, Explanation* explanation) {
    const int side = database.tile_size;
    Tiling tiling{
        {map.at("width").integer(1, limits::map_side), map.at("height").integer(1, limits::map_side)},
        {side, side}};
    require_tile_count(tiling.cells, {map.file()});
    const int scroll = integer_of(map, "scrollType", 0);
    tiling.wraps_y = scroll == 1 || scroll == 3;
    tiling.wraps_x = scroll == 2 || scroll == 3;

    const TileStack stack(map, database, tiling.cells);
    std::vector<CellTerrain> cells(static_cast<std::size_t>(tiling.cells.area()));
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const auto top = stack.top_of(i);
        cells[i].enter = (top ? top->sides : 0) & side::all;
        cells[i].leave = cells[i].enter;
    }
    if (const Cell cell = tiling.cell_at(explanation ? explanation->at : Point{-1, -1});
        tiling.contains(cell)) {
        const std::size_t index = static_cast<std::size_t>(cell.y) * tiling.cells.w + cell.x;
        explanation->decisions.push_back(decision_for(stack.top_of(index), map));
    }
    return tiles_from(std::move(tiling), cells, {});
}

class EventReader {
public:
    EventReader(const Database& database, Scene& scene)
        : database_(database), scene_(scene), tiling_(scene.tiles->tiling),
          layer_(std::make_shared<const LayerInfo>(LayerInfo{{"events"}, "events", nullptr, scene.name})) {}

    MapObject read(const Json& event) {
        const Cell cell{event.at("x").integer(0, limits::map_side),
                        event.at("y").integer(0, limits::map_side)};
        const Rect square = tiling_.rect_of(cell);
        MapObject object{{{text_of(event, "name"), "event"}, layer_, text_of(event, "id")},
                         Figure::box(square.size(), Affine::shift(square.x, square.y)),
                         event.place()};
        object.traits.properties.push_back({"note", text_of(event, "note")});

        for (const Json& page : items_of(event, "pages")) {
            const int trigger = integer_of(page, "trigger", 0);
            for (const std::string& place : transfers_in(page)) {
                LinkSpec link{object.traits.name, area_round(cell, object.place), tiling_.centre_of(cell)};
                link.to = {place, object.place, PointUnits::cells};
                link.units = PointUnits::cells;
                link.anywhere = trigger == autorun || trigger == parallel;
                link.place = object.place;
                scene_.links.push_back(std::move(link));
            }
        }
        return object;
    }

    [[nodiscard]] int transfers_by_variables() const { return by_variables_; }

private:
    /// Where the page leads, itself or through the common events that it calls.
    std::vector<std::string> transfers_in(const Json& page) {
        std::vector<std::string> places;
        std::set<int> called;
        std::vector<Json> lists{page.at("list")};
        for (std::size_t i = 0; i < lists.size(); ++i) {
            for (const Json& command : lists[i].items()) {
                if (++commands_ > max_commands_a_map)
                    page.fail(fmt::format("the map's events run more than {} commands", max_commands_a_map),
                              "split the map");
                const int code = integer_of(command, "code", 0);
                if (code == transfer_player) add_transfer(command.at("parameters"), places);
                if (code != call_common_event) continue;
                const int id = numbers_in(command.at("parameters"), 1).front();
                const auto common = database_.common_events.find(id);
                if (common != database_.common_events.end() && called.insert(id).second)
                    lists.push_back(common->second);
            }
        }
        return places;
    }

    static std::vector<int> numbers_in(const Json& parameters, std::size_t count) {
        const std::vector<Json> items = parameters.items();
        if (items.size() < count)
            parameters.fail("this command lacks parameters", "open it in RPG Maker and save it again");
        std::vector<int> numbers;
        for (const Json& item : std::span(items).first(count))
            numbers.push_back(item.integer(-limits::coordinate, limits::coordinate));
        return numbers;
    }

    void add_transfer(const Json& parameters, std::vector<std::string>& places) {
        const std::vector<int> numbers = numbers_in(parameters, 4);
        if (numbers[0] == 0) {
            places.push_back(fmt::format("{}:{},{}", map_name(numbers[1]), numbers[2], numbers[3]));
        } else {
            ++by_variables_;
        }
    }

    /// `cell` and the four beside it, from which the player can touch or face an event.
    [[nodiscard]] Area area_round(Cell cell, const Place& place) const {
        std::vector<Point> cells{{cell.x, cell.y}};
        Rect box = Rect::at(cells.front(), {1, 1});
        for (const Sides one : side::each) {
            const Cell next = tiling_.beyond(cell, one);
            if (!tiling_.contains(cell) || !tiling_.contains(next)) continue;
            cells.push_back({next.x, next.y});
            box = hull(box, Rect::at(cells.back(), {1, 1}));
        }
        Patch patch{Mask{Bitmap(box.size())}, box.corner()};
        for (const Point each : cells)
            patch.mask.solid.set(each.x - box.x, each.y - box.y);
        return area_of_cells(patch, tiling_.rect_of({0, 0}), place);
    }

    const Database& database_;
    Scene& scene_;
    const Tiling& tiling_;
    std::shared_ptr<const LayerInfo> layer_;
    int by_variables_ = 0;
    std::int64_t commands_ = 0;
};

}  // namespace

std::vector<MapObject> import_map(Session& session, SharedFiles& shared, const InputFile& file, Scene& scene,
                                  Explanation* explanation, const ImportOptions& options) {
    const Json map = Json::parse(read_text(file));
    const Database& database = database_beside(session, shared, file.path());
    scene.movement = Movement::tiles;
    scene.tiles = std::make_shared<const Tiles>(read_tiles(map, database, explanation));
    const Tiling& tiling = scene.tiles->tiling;
    scene.size = Size{tiling.cells.w * database.tile_size, tiling.cells.h * database.tile_size};
    scene.tile_size = database.tile_size;
    scene.unit_cell = tiling.rect_of({0, 0});
    if (options.with_art) {
        const Json& tileset = database.tilesets.at(integer_of(map, "tilesetId", 0));
        scene.art = shared_unless_empty(list_art(session, shared.art, map, tileset, database.tile_size));
    }
    if (options.with_stacks) {
        CellStacks art{tiling.rect_of({0, 0}), tiling.cells, {}};
        TileStack(map, database, tiling.cells).list_art(art, scalar_text(map.at("tilesetId")));
        scene.stacks = std::make_shared<const CellStacks>(std::move(art));
    }
    const auto title = database.map_titles.find(map_number(file.path()).value_or(0));
    if (title != database.map_titles.end()) scene.title = title->second;

    EventReader reader(database, scene);
    std::vector<MapObject> events;
    for (const Json& event : items_of(map, "events")) {
        if (!event.is(Json::Kind::null)) events.push_back(reader.read(event));
    }
    if (const int count = reader.transfers_by_variables(); count > 0) {
        session.note({file.path()}, fmt::format("leaving out {} by variables; a world file can add the links",
                                                counted(count, "transfer")));
    }
    return events;
}

}  // namespace walkbake::rpg_maker
