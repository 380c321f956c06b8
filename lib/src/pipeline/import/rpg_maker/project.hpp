#pragma once

#include "../shared_files.hpp"
#include "script.hpp"

#include <walkbake/scene/rules.hpp>

/// The files of a project, as the engine reads them.
namespace walkbake::rpg_maker {

/// A cell of a map, by that map's number.
struct Spot {
    int map = 0;
    int x = 0;
    int y = 0;

    [[nodiscard]] static Spot at(int map, Cell cell) { return {map, cell.x, cell.y}; }
    [[nodiscard]] Cell cell() const { return {x, y}; }
    friend auto operator<=>(const Spot&, const Spot&) = default;
};

struct CommonEvent {
    std::string name;
    Script script;
    Place place;
    std::optional<Condition> autorun = {};
    std::optional<Condition> parallel = {};
    std::vector<int> items = {};  ///< Those that call it.
    bool is_of_skill = false;
    bool is_local = false;  ///< What it does may depend on the map, or may move something there.
};

/// The files of a project's `data` folder that all its maps share.
struct Database {
    int tile_size = 48;
    std::optional<Spot> start;
    Place start_place;
    std::vector<int> party;
    std::vector<std::pair<Vehicle, Spot>> vehicles;
    std::map<int, std::string> map_titles;
    std::map<std::pair<Fact::Kind, int>, std::string> names;  ///< Of switches, variables, items and actors.
    std::map<int, std::vector<std::int64_t>> tile_flags;      ///< By tileset, then by tile.
    std::map<int, Json> tilesets;
    std::vector<int> open_regions;  ///< Those that a plugin lets the player enter, whatever their tiles.
    std::map<int, CommonEvent> common_events;
    std::vector<int> autoruns;     ///< Those of them.
    std::map<int, Script> troops;  ///< See `Call`.
};

/// The database of the folder that holds `file`.
[[nodiscard]] const Database& database_beside(Session& session, SharedFiles& shared, const std::string& file);

struct Page {
    /// What makes it run.
    enum class Start : std::uint8_t {
        press,     ///< The button, on its own cell.
        step,      ///< A step onto that.
        face,      ///< The button or a bump from beside it, or the button across a counter.
        autorun,   ///< Itself, and the player waits.
        parallel,  ///< Itself.
    };

    std::vector<Condition> conditions = {};
    Start start = Start::press;
    bool has_commands = false;  ///< Even if none of them is in `script`.
    bool blocks = false;
    int tile = 0;  ///< What it lays over the map's own tiles, if not 0.
    bool roams = false;
    Script script = {};
    Script of_own_route = {};  ///< The switches and scripts among its own steps.

    [[nodiscard]] bool is_autorun() const { return start == Start::autorun && has_commands; }
};

struct Event {
    int id = 0;
    std::string name;
    std::string note;
    Cell cell;
    Place place;
    std::vector<Page> pages = {};

    /// Whether a page that has an effect starts so.
    [[nodiscard]] bool acts_on(Page::Start start) const;
    /// What is certain while that page is the active one, or none is. Nothing if that cannot be.
    [[nodiscard]] std::optional<Knowledge> if_active(std::optional<std::size_t> page, Facts& facts,
                                                     const Knowledge& known) const;
};

struct GameMap {
    static constexpr int tile_layers = 4;

    int number = 0;
    Tiling tiling;  ///< Without sides.
    int tileset = 0;
    Place tileset_place;
    std::vector<std::uint16_t> data;  ///< Layer by layer: four of tiles, then shadows and regions.
    std::vector<Event> events;        ///< By rising id.
    std::vector<int> encounters;      ///< Troops.

    [[nodiscard]] std::size_t area() const { return static_cast<std::size_t>(tiling.cells.area()); }
    [[nodiscard]] std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * tiling.cells.w + cell.x;
    }
    [[nodiscard]] int tile_at(int layer, std::size_t cell) const { return data[layer * area() + cell]; }
    [[nodiscard]] int region_at(std::size_t cell) const { return tile_at(tile_layers + 1, cell); }
    [[nodiscard]] std::optional<std::size_t> find_event(int id) const;
};

[[nodiscard]] GameMap read_map(const Json& map, int number, const Database& database);

}  // namespace walkbake::rpg_maker
