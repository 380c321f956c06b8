#include "door_habits.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace walkbake::check {
namespace {

/// Three or more doorways into one map that each miss the way back in their own way make a maze. If most miss
/// alike, the map was shifted or a door was copied.
void excuse_mazes(const Pairing& pairing, DoorHabit& habit) {
    using Exception = DoorHabit::Exception;
    std::map<std::size_t, std::map<std::size_t, const Exception*>> misses;  // By map, and then by doorway.
    for (const Exception& each : habit.exceptions)
        misses[*each.door->link->to_map].emplace(each.door->doorway, &each);
    const auto miss_of = [](const Exception& each) {
        return each.door->landing - centre_of(each.other->positions);
    };
    for (Exception& each : habit.exceptions) {
        const auto& others = misses[*each.door->link->to_map];
        const auto alike = std::count_if(others.begin(), others.end(), [&](const auto& other) {
            return other.second->door->landing == each.door->landing ||
                   steps_between(miss_of(*other.second), miss_of(each)) <=
                       2 * pairing.usual() * each.door->step;
        });
        if (others.size() >= 3 && 2 * alike <= std::ssize(others)) each.may_be_meant = true;
    }
}

/// In cells. A game may have a second habit, such as to land three cells clear of a map's edge.
int widest_usual_gap(const Pairing& pairing) {
    std::vector<int> gaps;
    for (const Door& door : pairing.doors())
        if (door.is_judged() && pairing.lands_near(door, door.way_back)) gaps.push_back(pairing.gap_of(door));
    std::sort(gaps.begin(), gaps.end());
    return gaps.empty() ? 0 : gaps[(gaps.size() - 1) * 9 / 10];
}

}  // namespace

DoorHabit landing_near(const Pairing& pairing) {
    std::map<std::pair<std::size_t, std::optional<std::size_t>>, int> doorways;  // From one map to another.
    for (const Door& door : pairing.doors())
        if (door.doorway == pairing.number_of(door)) ++doorways[{door.link->map, door.link->to_map}];
    const auto is_only_one = [&](const Door& door) {
        return doorways[{door.link->map, door.link->to_map}] == 1;
    };
    const int widest = widest_usual_gap(pairing);
    DoorHabit habit;
    for (const Door& door : pairing.doors()) {
        if (!door.is_judged() || !door.way_back) continue;
        habit.count(pairing.gap_of(door) <= pairing.usual());
        if (pairing.lands_near(door, door.way_back)) continue;
        const Door& back = pairing.doors()[*door.way_back];
        const bool should_pair = pairing.is_awaited(door) || (is_only_one(door) && is_only_one(back));
        habit.exceptions.push_back({&door, &back, !should_pair || pairing.gap_of(door) <= 2 * widest});
    }
    excuse_mazes(pairing, habit);
    return habit;
}

DoorHabit landing_clear(const Pairing& pairing) {
    DoorHabit habit;
    for (const Door& door : pairing.doors()) {
        if (!door.is_judged() || !pairing.lands_near(door, door.way_back)) continue;
        habit.count(pairing.gap_of(door) > 0);
        if (pairing.gap_of(door) == 0) habit.exceptions.push_back({&door, &pairing.doors()[*door.way_back]});
    }
    return habit.is_firm() ? habit : DoorHabit();
}

DoorHabit coming_back(const Pairing& pairing) {
    const std::vector<Door>& doors = pairing.doors();
    const auto next_of = [&](const Door& door) -> const Door* {
        if (pairing.lands_near(door, door.way_back)) return &doors[*door.way_back];
        return pairing.lands_near(door, door.beside) ? &doors[*door.beside] : nullptr;
    };
    DoorHabit habit;
    std::vector<DoorHabit::Exception> to_third_maps;
    for (const Door& door : doors) {
        const Door* next = door.is_judged() ? next_of(door) : nullptr;
        const Door* end = next != nullptr && !next->is_exempt ? next_of(*next) : nullptr;
        if (end == nullptr) continue;
        habit.count(pairing.is_paired(door));
        // One wrong door also spoils the trip through its partner, which is not to blame.
        const bool is_next_to_blame = !pairing.is_paired(*next) && pairing.is_paired(*end);
        if (pairing.is_paired(door) || is_next_to_blame) continue;
        if (next->link->to_map == door.link->map) {
            // A second way out that the player chooses, such as a rope, often lands by the main one.
            const bool is_shortcut = door.link->trigger == Trigger::choice && !pairing.is_awaited(door);
            // The player hardly tells two doors apart that lie side by side and lead to one map.
            const bool is_twin = overlap(door.positions.grown(2 * next->step), end->positions);
            habit.exceptions.push_back({&door, end, is_shortcut || is_twin});
        } else if (!door.way_back && pairing.is_paired(*next) && door.link->trigger == Trigger::touch) {
            to_third_maps.push_back({&door, end});
        }
    }
    // In a game of small rooms that lead only onwards, each landing is beside some other door.
    if (habit.is_firm())
        habit.exceptions.insert(habit.exceptions.end(), to_third_maps.begin(), to_third_maps.end());
    constexpr std::int64_t two_swapped_pairs = 4;
    return habit.is_firm() || habit.cases - habit.kept <= two_swapped_pairs ? habit : DoorHabit();
}

DoorHabit leading_back(const Pairing& pairing) {
    DoorHabit habit;
    for (const Door& door : pairing.doors()) {
        if (!door.is_judged() || !door.beside) continue;
        const Door& next = pairing.doors()[*door.beside];
        if (door.cells_to(next) > pairing.usual()) continue;
        habit.count(pairing.lands_near(door, door.way_back));
        if (!door.way_back && next.is_judged() && !next.way_back) habit.exceptions.push_back({&next, &door});
    }
    return habit.is_firm() ? habit : DoorHabit();
}

DoorHabit keeping_lanes(const Pairing& pairing) {
    const std::vector<Door>& doors = pairing.doors();
    const auto fans_out = [&](const Door& door) {
        const std::vector<std::size_t>& lanes = pairing.lanes_of(door);
        return std::any_of(lanes.begin(), lanes.end(), [&](std::size_t lane) {
            return doors[lane].landing != door.landing && doors[lane].positions != door.positions;
        });
    };
    DoorHabit habit;
    std::set<std::size_t> out_of_line;  // Doorways. Both sides show the one mistake, and the first tells it.
    for (const Door& door : doors) {
        if (!door.is_judged() || !pairing.is_paired(door)) continue;
        const Door& back = doors[*door.way_back];
        if (back.is_exempt || !back.way_back || !fans_out(door) || !fans_out(back) ||
            pairing.lanes_of(door).size() != pairing.lanes_of(back).size())
            continue;
        const Door& end = doors[*back.way_back];
        habit.count(end.positions == door.positions);
        if (end.positions == door.positions || out_of_line.contains(back.doorway)) continue;
        out_of_line.insert(door.doorway);
        habit.exceptions.push_back({&door, &end});
    }
    return habit;
}

DoorHabit lying_apart(const Pairing& pairing) {
    const std::vector<Door>& doors = pairing.doors();
    const auto always_fires = [](const WorldLink& link) {
        return link.trigger == Trigger::touch && link.needs.empty();
    };
    DoorHabit habit;
    std::size_t first = 0;  // Of the map at hand.
    for (const Door& door : doors) {
        if (doors[first].link->map != door.link->map) first = pairing.number_of(door);
        if (!always_fires(*door.link)) continue;
        const auto hides_it = [&](const Door& other) {
            return hull(other.positions, door.positions) == other.positions && always_fires(*other.link) &&
                   other.link->zone.area.is_whole_box();
        };
        const Door* earlier = std::find_if(&doors[first], &door, hides_it);
        habit.count(earlier == &door);
        if (earlier != &door)
            habit.exceptions.push_back({&door, earlier, earlier->link->to != door.link->to});
    }
    // Games whose scripts choose between doors stack them on purpose, and then do so more than once.
    return habit.is_firm() &&
                   (habit.exceptions.size() == 1 || 100 * std::ssize(habit.exceptions) <= habit.cases)
               ? habit
               : DoorHabit();
}

}  // namespace walkbake::check
