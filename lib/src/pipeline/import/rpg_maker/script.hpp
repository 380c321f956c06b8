#pragma once

#include "facts.hpp"

#include <walkbake/grid/tiling.hpp>
#include <walkbake/io/json_reader.hpp>

#include <variant>

/// An event's list of commands, cut down to those that bear on where the player can go.
namespace walkbake::rpg_maker {

enum class Vehicle : std::uint8_t { none, boat, ship, airship };
inline constexpr std::size_t vehicle_count = 4;  ///< With `none`.

/// As commands name a character. Any other number is an event of the map.
inline constexpr int the_player = -1;
inline constexpr int this_event = 0;

/// A map, a column and a row, or the variables that hold them.
struct Address {
    bool is_by_variables = false;
    std::array<int, 3> numbers = {};

    friend bool operator==(const Address&, const Address&) = default;
};

/// A troop's events and drops count as a script that a battle calls.
struct Call {
    bool is_battle = false;
    int id = 0;  ///< For a battle, 0 is any troop.

    friend auto operator<=>(const Call&, const Call&) = default;
};

namespace command {

/// Goes on at `otherwise` unless something holds. Choices, battles and all that is not followed are chance.
struct Branch {
    enum class On : std::uint8_t { chance, condition, two_variables, facing, vehicle };

    On on = On::chance;
    Condition condition = {};  ///< For two variables, as if the second were 0.
    int other = 0;             ///< That variable, the side that he faces, or the vehicle.
    std::size_t otherwise = 0;
};
struct Jump {
    std::size_t to = 0;
};
struct Operand {
    enum class Of : std::uint8_t { number, fact, column, row, direction, map };

    Of of = Of::number;
    Interval values = {};
    Fact fact = {};
    int character = the_player;
};
struct Assign {
    enum class How : std::uint8_t { set, add, subtract, multiply, divide, remainder };

    Fact first;  ///< A self switch has no event yet.
    int last_id = 0;
    Operand operand;
    How how = How::set;
};
struct Transfer {
    Address to;
    Sides facing = 0;  ///< 0 keeps it.
};
struct PlaceVehicle {
    Vehicle vehicle = Vehicle::boat;
    Address at;
};
struct PlaceEvent {
    int event = this_event;
    std::optional<Cell> at = {};  ///< Unset if variables give it, or it swaps places.
    std::optional<int> swaps_with = {};
};
struct MoveRoute {
    struct Step {
        enum class Is : std::uint8_t { walk, forward, backward, wander, jump, face, turn, through };

        Is is = Is::walk;
        Sides sides = 0;  ///< To walk by or to face. Two are a diagonal, and none is any.
        Point by = {};    ///< Of a jump. Its `x` is also the quarter turns to the right, or 1 for Through ON.
    };

    int character = the_player;
    std::vector<Step> steps = {};
    bool repeats = false;
    bool skips = false;
    bool waits = false;

    [[nodiscard]] bool moves() const;
};
struct GetOnOrOff {};
struct Erase {};
struct ChangeTileset {
    int id = 0;
};
struct Finish {
    bool is_title = false;  ///< Else it is Game Over.
};
/// A Script or Plugin command.
struct Opaque {
    bool may_transfer = false;  ///< Its text speaks of that.
};

}  // namespace command

using Command =
    std::variant<command::Branch, command::Jump, command::Assign, Call, command::Transfer,
                 command::PlaceVehicle, command::PlaceEvent, command::MoveRoute, command::GetOnOrOff,
                 command::Erase, command::ChangeTileset, command::Finish, command::Opaque>;

/// Empty if it has no effect. A jump may lead to its end.
using Script = std::vector<Command>;

[[nodiscard]] Script read_script(const Json& list);
/// Appends the route, after the switches and scripts among its steps.
void read_route(const Json& route, int character, Script& script);
/// Appends `part` as something that may or may not happen.
void append_optional(Script& script, const Script& part);

template <class Kind>
[[nodiscard]] bool has_command(const Script& script) {
    return std::any_of(script.begin(), script.end(),
                       [](const Command& each) { return std::holds_alternative<Kind>(each); });
}

/// The side that the engine calls 2, 4, 6 or 8. None for any other number.
[[nodiscard]] Sides side_called(int direction);

}  // namespace walkbake::rpg_maker
