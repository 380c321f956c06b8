#pragma once

#include "interpreter.hpp"

#include <algorithm>

/// What has come of playing a game's events.
namespace walkbake::rpg_maker {

/// A way by which events or a vehicle take the player from some cells to another.
struct Trip {
    enum class By : std::uint8_t {
        choice,    ///< An event that he presses the button for, or bumps into.
        step,      ///< One that he steps on.
        autorun,   ///< One that may start as he lands.
        anywhere,  ///< A parallel event, an item or a battle.
        opening,   ///< The cutscene that the game starts with.
        boarding,
    };

    Spot at;  ///< Of the event.
    Doer doer;
    By by = By::choice;
    Spot to;
    Vehicle onto = Vehicle::none;  ///< If set, it takes the place of `to`.
    bool is_barred = false;
    Condition unmet = {};  ///< If it is barred.

    friend auto operator<=>(const Trip&, const Trip&) = default;
};

struct TripFacts {
    std::vector<Cell> from = {};
    int transfers = 0;
    bool is_guess = true;
    bool is_supposed = false;  ///< No play takes it.

    /// Takes in one run that makes the trip, from `cell` if that is known.
    void add_run(std::optional<Cell> cell, const Flow& flow, bool may_be_unreal) {
        if (cell && std::find(from.begin(), from.end(), *cell) == from.end()) from.push_back(*cell);
        transfers = std::max(transfers, flow.transfers);
        is_guess = is_guess && may_be_unreal;
    }
};

/// All that one can do on board a vehicle. There is one of each, so he may get off wherever it can get to.
struct Voyage {
    std::optional<Spot> hub;  ///< Where it is first boarded. That stands for being on board.
    std::vector<Spot> landings = {};
};

/// Where plays have been in one map.
struct Tracks {
    std::array<std::vector<bool>, vehicle_count> is_stood_on = {};  ///< Empty until he has control so.
    std::set<std::size_t> stepped_onto = {};  ///< The cells whose events may let him stay.
    std::set<std::size_t> met = {};           ///< The events that he has come to.
    std::set<Spot> endings = {};
    bool ends_anywhere = false;
    std::map<std::size_t, Condition> fires_until = {};  ///< By cell, what would let him stay there.

    [[nodiscard]] bool is_walked() const { return !is_stood_on.front().empty(); }
    [[nodiscard]] bool is_walked(std::size_t cell) const { return is_walked() && is_stood_on.front()[cell]; }
};

/// Something that an event would set, if a play came to it or met its condition.
struct Chance {
    Interval values;
    Doer doer;
    Spot at;
    std::vector<Cell> from;
    std::optional<Condition> unmet;
};

struct Record {
    std::optional<Spot> start;  ///< Where he first has control.
    std::map<Trip, TripFacts> trips;
    std::array<Voyage, vehicle_count> voyages;
    std::map<int, Tracks> tracks;
    std::multimap<Fact, Chance> chances;
    std::map<Doer, int> endless;  ///< The autoruns that some play is left in, each with that map.
    bool returns_to_title = false;
};

/// Plays from the game's start and from each of `entries`, until nothing more can come about.
[[nodiscard]] Record play_through(GameState& state, std::span<const Spot> entries);
/// Adds the trips and chances of all that no play has run.
void suppose_the_rest(GameState& state, Record& record);

/// The first of the page's conditions that no play meets.
[[nodiscard]] std::optional<Condition> unmet_condition(const Page& page, Facts& facts);
/// The cells from which a page at `cell` is started, each with the side that he then faces, if one.
[[nodiscard]] std::vector<std::pair<Cell, Sides>> approaches_to(const Stage& stage, Cell cell,
                                                                Page::Start start);

}  // namespace walkbake::rpg_maker
