#pragma once

#include "stage.hpp"

#include <map>
#include <set>

namespace walkbake::limits {
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr std::int64_t story_steps = 50'000'000;  ///< Commands that are run to play one game.
#else
inline constexpr std::int64_t story_steps = 100'000;
#endif
inline constexpr std::size_t story_calls = 100;  ///< Common events within each other, as in the engine.
}  // namespace walkbake::limits

namespace walkbake::rpg_maker {

struct Player {
    int map = 0;
    std::optional<Cell> cell = {};  ///< Unset if he may be wherever he can walk.
    Sides facing = 0;               ///< 0 if it may be any.
    Vehicle vehicle = Vehicle::none;
    bool is_through = false;
    bool is_guess = false;     ///< It may be that no real play puts him on that cell.
    bool has_strayed = false;  ///< A route has moved him from a cell that is not known.
    bool is_walking = false;   ///< On a route that the event does not wait for, so what he steps on fires.

    friend bool operator==(const Player&, const Player&) = default;
};

/// What a run has done to an event. It is undone when the player leaves the map.
struct Shift {
    std::size_t event = 0;
    std::optional<Cell> cell = {};  ///< Unset if it has wandered off.
    bool is_through = false;
    bool is_erased = false;

    friend bool operator==(const Shift&, const Shift&) = default;
};

/// One way in which a run of events may go, up to some command.
struct Flow {
    Player player;
    Knowledge known = {};
    std::vector<Shift> shifts = {};
    Doer mover = {};  ///< Who first moved the player.
    int transfers = 0;
    bool has_walked = false;    ///< By a route, since the last transfer.
    bool is_undecided = false;  ///< It has passed a condition that may hold or fail.
    std::optional<command::Finish> finish = {};

    /// The autoruns from this event on are still to be looked at, since he has just come into the map.
    std::size_t next_autorun = SIZE_MAX;
    std::vector<const Script*> autoruns_done = {};

    // Only in a run that is supposed.
    std::optional<Condition> unmet = {};  ///< The first that it has passed and that no play meets.
    std::vector<Spot> passed = {};        ///< The landings before the last.

    /// Routes add up, and hope takes branches together that exclude each other, such as one for each
    /// language.
    [[nodiscard]] bool is_guess() const { return player.is_guess || (has_walked && is_undecided); }
};

/// All that may come about in a game.
struct GameState {
    const Database& database;
    Place place;  ///< Of the project.
    Facts facts;
    std::map<int, Stage> stages = {};  ///< Of the maps that could be read.
    std::optional<Doer> script = {};   ///< The first Script or Plugin command that a play comes to,
    std::optional<Doer> leap = {};     ///< and the first thing that may lead to any map.
    std::int64_t steps = 0;

    /// Null if a transfer to that map would fail.
    [[nodiscard]] Stage* stage_of(int map);
    /// Brings a stage up to date for the job at hand.
    void follow(Stage& stage);
    /// Has whoever walks in it look at what has changed there.
    void announce(const Stage& stage);
    /// Throws past `limits::story_steps`.
    void charge(std::size_t work);
};

/// What a job watches that depends on where one can walk there.
[[nodiscard]] inline Fact ground_of(const Stage& stage) {
    return {Fact::Kind::ground, 0, stage.map.number};
}

/// Where `route` may leave the player of `flow`.
[[nodiscard]] std::vector<Player> walk_route(const command::MoveRoute& route, const Flow& flow,
                                             const Stage& stage);
/// What it does to an event, which the tiles may stop from leaving a cell by a side.
void walk_route(const command::MoveRoute& route, Shift& shift,
                const std::function<bool(Cell, Sides)>& is_stopped);

/// The places that three variables have been given together, so that a transfer by them need not try every
/// map with every column and every row.
class AddressBook {
public:
    explicit AddressBook(const GameState& state);

    /// All that transfers go by, rising.
    [[nodiscard]] std::span<const int> variables() const { return variables_; }
    /// Notes what a run has left in those variables.
    void remember(const Knowledge& known, Facts& facts);

    struct Found {
        std::vector<Spot> spots = {};
        bool is_guess = false;  ///< Some may be mixed of several places.
        bool is_all = true;     ///< Else there are too many to list.
    };
    [[nodiscard]] Found look_up(const Address& address, const Knowledge& known, Facts& facts) const;

private:
    using Variables = std::array<int, 3>;
    using Entry = std::array<std::pair<bool, Interval>, 3>;  ///< Whether each was set, and to what.

    void list_addresses(const Script& script);
    [[nodiscard]] static Entry entry_of(const Variables& variables, const Knowledge& known);

    std::map<Variables, std::set<Entry>> entries_;
    std::vector<int> variables_;
};

/// Runs scripts, taking every branch that some play may take.
class Interpreter {
public:
    explicit Interpreter(GameState& state) : state_(state), addresses_(state) {}

    /// Something that a supposed run would set.
    struct Deed {
        Fact fact;
        Interval values;
        std::optional<Condition> unmet;
    };

    /// The ways in which `script` may end. A flow ends early where the game does, or a map is missing.
    [[nodiscard]] std::vector<Flow> run(const Script& script, Flow flow, Doer doer);
    /// The same, but it takes the other branches too, changes nothing, and lists its `deeds`.
    [[nodiscard]] std::vector<Flow> suppose(const Script& script, Flow flow, Doer doer,
                                            std::vector<Deed>& deeds);
    /// Adds `flow`, or joins it with one that has left the player in the same way.
    void add_flow(std::vector<Flow>& flows, Flow flow) const;
    void remember(const Flow& flow) { addresses_.remember(flow.known, state_.facts); }

private:
    using Flows = std::vector<Flow>;

    [[nodiscard]] Flows run_list(const Script& script, Flow first);
    [[nodiscard]] bool is_over(const Flow& flow) { return flow.finish || stage_of(flow) == nullptr; }
    [[nodiscard]] Stage* stage_of(const Flow& flow) { return state_.stage_of(flow.player.map); }
    [[nodiscard]] Fact bound(Fact fact) const;

    /// Narrows `flow` to where the branch goes that way. False if it cannot.
    [[nodiscard]] bool take(const command::Branch& branch, bool holds, Flow& flow);
    [[nodiscard]] bool meet(const Condition& condition, Flow& flow);
    [[nodiscard]] Interval value_of(Fact fact, const Flow& flow);
    [[nodiscard]] Interval value_of(const command::Operand& operand, const Flow& flow);
    /// Null if the player's map has no such event.
    [[nodiscard]] Shift* shift_of(int character, Flow& flow);
    void note_move(Flow& flow) const;

    // Each adds to `next` what may come of the command.
    void carry_out(const command::Assign& assign, Flow flow, Flows& next);
    void carry_out(const Call& call, Flow flow, Flows& next);
    void carry_out(const command::Transfer& transfer, Flow flow, Flows& next);
    void carry_out(const command::PlaceVehicle& place, Flow flow, Flows& next);
    void carry_out(const command::PlaceEvent& place, Flow flow, Flows& next);
    void carry_out(const command::MoveRoute& route, Flow flow, Flows& next);
    void carry_out(const command::GetOnOrOff& command, Flow flow, Flows& next);
    void carry_out(const command::Erase& command, Flow flow, Flows& next);
    void carry_out(const command::ChangeTileset& change, Flow flow, Flows& next);
    void carry_out(const command::Finish& finish, Flow flow, Flows& next);
    void carry_out(const command::Opaque& opaque, Flow flow, Flows& next);

    GameState& state_;
    AddressBook addresses_;
    Doer doer_;
    std::vector<const Script*> calls_;
    std::vector<Deed>* deeds_ = nullptr;  ///< Set while it supposes.
};

}  // namespace walkbake::rpg_maker
