// Move routes, step by step as the engine's Game_CharacterBase takes them.
#include "interpreter.hpp"

#include <walkbake/core/limits.hpp>

#include <utility>

namespace walkbake::rpg_maker {
namespace {

using RouteStep = command::MoveRoute::Step;

/// A route of random steps is followed to no more places than this.
constexpr std::size_t most_route_ends = 64;
constexpr Sides across = side::left | side::right;

bool is_straight(Sides sides) {
    return (sides & across) == 0 || (sides & ~across) == 0;
}

Cell moved_by(Cell cell, Point by) {
    const auto within = [](int value) {
        return std::clamp(value, -limits::coordinate / 4096, limits::coordinate / 4096);
    };
    return {within(cell.x + by.x), within(cell.y + by.y)};
}

Sides turned_right(Sides facing, int quarters) {
    return static_cast<Sides>((facing << quarters | facing >> (4 - quarters)) & side::all);
}

Sides side_towards(Point by) {
    if (std::abs(by.x) > std::abs(by.y)) return by.x < 0 ? side::left : side::right;
    return by.y < 0 ? side::up : side::down;
}

class RouteWalker {
public:
    RouteWalker(const command::MoveRoute& route, const Flow& flow, const Stage& stage)
        : route_(route), shifts_(flow.shifts), stage_(stage), players_{flow.player} {}

    std::vector<Player> walk() {
        for (const RouteStep& step : route_.steps)
            for (const Player& player : std::exchange(players_, {}))
                take(step, player);
        for (Player& player : route_.moves() ? players_ : std::span<Player>()) {
            player.is_walking = !route_.waits;
            player.has_strayed = player.has_strayed || !player.cell || route_.repeats;
            player.is_guess = player.is_guess || route_.repeats;
        }
        return std::move(players_);
    }

private:
    void add(const Player& player) {
        if (players_.size() < most_route_ends &&
            std::find(players_.begin(), players_.end(), player) == players_.end())
            players_.push_back(player);
    }

    [[nodiscard]] bool is_out_of_way(std::size_t event, Cell cell) const {
        return std::any_of(shifts_.begin(), shifts_.end(), [&](const Shift& shift) {
            return shift.event == event && (shift.is_erased || shift.is_through || shift.cell != cell);
        });
    }

    /// Whether an event `always` blocks the cell, or else whether one may.
    [[nodiscard]] bool is_blocked(Cell cell, bool always) const {
        const auto blocks = [](const Page& page) { return page.blocks; };
        const std::span<const std::size_t> events = stage_.events_at(cell);
        return std::any_of(events.begin(), events.end(), [&](std::size_t event) {
            return !is_out_of_way(event, cell) &&
                   (always ? stage_.always(event, blocks) : stage_.may(event, blocks));
        });
    }

    [[nodiscard]] std::optional<Cell> pass(const Player& player, std::optional<Cell> from, Sides one) const {
        const Tiling& tiling = stage_.map.tiling;
        if (!from || !tiling.contains(*from)) return std::nullopt;
        const Cell to = tiling.beyond(*from, one);
        if (!tiling.contains(to)) return std::nullopt;
        const bool is_free = player.is_through || player.vehicle == Vehicle::airship ||
                             (stage_.is_open(player.vehicle, *from, one) && !is_blocked(to, true));
        return is_free ? std::optional(to) : std::nullopt;
    }

    void step_by(Player player, Sides sides) {
        const auto first = static_cast<Sides>(sides & across);
        const auto second = static_cast<Sides>(sides & ~across);
        std::optional<Cell> to;
        if (is_straight(sides)) {
            to = pass(player, player.cell, sides);
        } else {
            to = pass(player, pass(player, player.cell, first), second);
            if (!to) to = pass(player, pass(player, player.cell, second), first);
        }
        if (!to || (route_.skips && !player.is_through && is_blocked(*to, false))) {
            // The game would hang on a step that it can neither take nor skip, so likelier he is not here.
            Player stopped = player;
            stopped.is_guess = player.is_guess || (player.cell && (to || !route_.skips));
            add(stopped);
        }
        player.cell = to;
        if (to) add(player);
    }

    void take(const RouteStep& step, Player player) {
        switch (step.is) {
        case RouteStep::Is::walk:
            if (is_straight(step.sides)) player.facing = step.sides;
            return step_by(player, step.sides);
        case RouteStep::Is::wander:
            player.facing = 0;
            player.is_guess = true;
            [[fallthrough]];
        case RouteStep::Is::forward:
        case RouteStep::Is::backward:
            for (const Sides one : side::each) {
                if (player.facing != 0 && player.facing != one) continue;
                Player facing = player;
                facing.facing = one;
                facing.is_guess = player.is_guess || player.facing == 0;
                step_by(facing, step.is == RouteStep::Is::backward ? side::opposite(one) : one);
            }
            return;
        case RouteStep::Is::jump:
            if (player.cell) player.cell = moved_by(*player.cell, step.by);
            if (step.by != Point{}) player.facing = side_towards(step.by);
            break;
        case RouteStep::Is::face: player.facing = step.sides; break;
        case RouteStep::Is::turn: player.facing = turned_right(player.facing, step.by.x); break;
        case RouteStep::Is::through: player.is_through = step.by.x != 0; break;
        }
        add(player);
    }

    const command::MoveRoute& route_;
    const std::vector<Shift>& shifts_;
    const Stage& stage_;
    std::vector<Player> players_;
};

}  // namespace

std::vector<Player> walk_route(const command::MoveRoute& route, const Flow& flow, const Stage& stage) {
    return RouteWalker(route, flow, stage).walk();
}

void walk_route(const command::MoveRoute& route, Shift& shift,
                const std::function<bool(Cell, Sides)>& is_stopped) {
    for (const RouteStep& step : route.steps) {
        if (step.is == RouteStep::Is::walk && is_straight(step.sides) && shift.cell && !shift.is_through &&
            is_stopped(*shift.cell, step.sides)) {
            if (!route.skips) return;
            continue;
        }
        Point by = step.is == RouteStep::Is::jump ? step.by : Point{};
        for (const Sides one : side::each)
            if (step.is == RouteStep::Is::walk && (step.sides & one) != 0) by = by + side::step(one);
        if (shift.cell) shift.cell = moved_by(*shift.cell, by);
        // Which way an event faces is not followed.
        if (step.is > RouteStep::Is::walk && step.is < RouteStep::Is::jump) shift.cell.reset();
        if (step.is == RouteStep::Is::through) shift.is_through = step.by.x != 0;
    }
    if (route.repeats && route.moves()) shift.cell.reset();
}

}  // namespace walkbake::rpg_maker
