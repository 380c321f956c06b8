#pragma once

#include "passage.hpp"

#include <functional>

namespace walkbake::rpg_maker {

/// Whose commands run: an event of a map, or without a map a common event or a troop.
struct Doer {
    int map = 0;
    int id = 0;  ///< 0 for nobody.
    bool is_troop = false;

    friend auto operator<=>(const Doer&, const Doer&) = default;
};

/// All that an event may be in some play.
struct Presence {
    std::vector<bool> pages;   ///< Whether each may be the active one.
    bool may_be_gone = false;  ///< No page is active, or it is erased, moved away or set to Through.
    bool roams = false;        ///< It may be wherever it can walk to.
    std::vector<Cell> cells = {};
    std::vector<bool> has_run = {};  ///< By page.
};

/// A map with all that its events may do to it. It only ever opens up.
class Stage {
public:
    struct Ground {
        Passage passage = 0;       ///< With the tiles of events.
        bool is_occupied = false;  ///< An event always blocks it.
        bool has_event = false;
    };

    Stage(GameMap own, const Database& database, const TerrainRules* rules);

    [[nodiscard]] const Ground& ground_at(Cell cell) const { return ground_[map.index_of(cell)]; }
    /// Indices into the map's events, rising.
    [[nodiscard]] std::span<const std::size_t> events_at(Cell cell) const;
    /// Whether the tiles let one step by that side of `from`, which lies inside. Events are not asked.
    [[nodiscard]] bool is_open(Vehicle vehicle, Cell from, Sides one) const;
    /// Whether one who gets off a vehicle may enter `cell` by that side.
    [[nodiscard]] bool can_land(Cell cell, Sides by) const;
    /// Whether the event is always there, with a page for which `holds`.
    [[nodiscard]] bool always(std::size_t event, const std::function<bool(const Page&)>& holds) const;
    [[nodiscard]] bool may(std::size_t event, const std::function<bool(const Page&)>& holds) const;
    /// Whether a step onto `cell` always starts something, if it is not blocked.
    [[nodiscard]] bool always_fires(Cell cell) const;
    /// The cell beyond a counter on that side, if the button may reach across.
    [[nodiscard]] std::optional<Cell> across_counter(Cell from, Sides one) const;
    /// What `cell` would be if an event could also have that page, or be gone.
    [[nodiscard]] Ground ground_if(Cell cell, std::size_t event, std::optional<std::size_t> page);

    /// Lets each event have the pages that `facts` now allow.
    void follow(Facts& facts);
    [[nodiscard]] bool is_followed() const { return age_followed_.has_value(); }
    void add_tileset(int id);
    void let_go(std::size_t event, bool roams);
    void put(std::size_t event, Cell cell);
    void put(Vehicle vehicle, Cell cell);
    /// The player has been left with Through on.
    void open_all();
    [[nodiscard]] bool has(Vehicle vehicle, Cell cell) const;
    [[nodiscard]] bool has_vehicles() const { return !vehicles_.empty(); }
    [[nodiscard]] bool lacks_tileset() const { return tilesets_.front().is_missing(); }

    GameMap map;  ///< It never changes.
    std::vector<Presence> events;
    std::vector<std::size_t> autoruns;  ///< The events that have such a page.
    std::vector<Cell> changed;          ///< Since somebody last took them.
    JobId review = 0;                   ///< The job that takes them.
    bool is_shown = false;              ///< Some play is here, if only in a cutscene.
    /// What he meets here that is not followed, and may take him elsewhere.
    std::optional<Doer> script;
    std::optional<Doer> unknown_move;

private:
    [[nodiscard]] Ground work_out(Cell cell) const;
    [[nodiscard]] Passage passage_with_events(Cell cell, const TileFlags& flags) const;
    [[nodiscard]] Sides opened_by_plugin(Cell cell, Passage passage) const;
    void update(Cell cell);
    void update_all();

    const Database& database_;
    RuledCells ruled_;
    std::vector<int> tileset_ids_;
    std::vector<TileFlags> tilesets_;
    std::vector<Ground> ground_;
    std::unordered_map<std::size_t, std::vector<std::size_t>> events_by_cell_;
    std::vector<std::pair<Vehicle, Cell>> vehicles_;
    bool is_all_open_ = false;
    std::optional<std::uint64_t> age_followed_;
};

}  // namespace walkbake::rpg_maker
