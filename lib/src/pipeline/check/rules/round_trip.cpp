// Most doors come in pairs, each of which lands beside the other. This finds the few that do not.
#include "../doors.hpp"
#include "../rule.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace walkbake::check {
namespace {

/// One habit, and the doors that break it.
struct DoorHabit {
    struct Exception {
        const Door* door;
        const Door* other;  ///< The door that the message must name.
        /// Sound games have such doors too, as pits and mazes. So only `diff` tells of one, when it is new.
        bool may_be_meant = false;
    };

    std::int64_t kept = 0;
    std::int64_t cases = 0;
    std::vector<Exception> exceptions = {};

    void count(bool is_kept) {
        ++cases;
        kept += is_kept ? 1 : 0;
    }
    /// Whether all but one in ten keep it, or in a small game all but one pair.
    [[nodiscard]] bool is_firm() const {
        const std::int64_t broken = cases - kept;
        return 10 * broken <= cases || (broken <= 2 && 3 * broken <= cases);
    }
};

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

/// Doors that land far from every door that leads back.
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

/// Doors that land on the way back, which an engine may take at once.
DoorHabit landing_clear(const Pairing& pairing) {
    DoorHabit habit;
    for (const Door& door : pairing.doors()) {
        if (!door.is_judged() || !pairing.lands_near(door, door.way_back)) continue;
        habit.count(pairing.gap_of(door) > 0);
        if (pairing.gap_of(door) == 0) habit.exceptions.push_back({&door, &pairing.doors()[*door.way_back]});
    }
    return habit.is_firm() ? habit : DoorHabit();
}

/// Doors that land at one whose own landing is at a third. That is the `other` of the exception.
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

/// Doors from whose map nothing leads back, although a door from another map, the `other`, lands at them.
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

/// Lanes that come back in another lane, where two doorways of equal width lead into each other lane by lane.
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

/// Doors that lie within an earlier one, which always takes the player first.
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

/// Puts the exceptions into words, one for each doorway.
class TripTeller {
public:
    TripTeller(const WorldGraph& graph, const Pairing& pairing, bool is_diff)
        : graph_(graph), world_(graph.world()), pairing_(pairing), is_diff_(is_diff) {}

    Flaws run() {
        using Exception = DoorHabit::Exception;
        tell("wrong_map", leading_back(pairing_), "land at a door that leads back", [&](Exception each) {
            return fmt::format("nothing leads back from there, while {} lands at this one",
                               name_of(*each.other));
        });
        tell("far", landing_near(pairing_), "", [&](Exception each) {
            return fmt::format("this one lands {} from {}",
                               length_text(*each.door, each.door->bits_to(*each.other)),
                               name_of(*each.other));
        });
        tell("other_door", coming_back(pairing_), "pair up with the way back", [&](Exception each) {
            return "going through this one and straight back ends at " + name_of(*each.other);
        });
        tell("on", landing_clear(pairing_), "land clear of the way back",
             [&](Exception each) { return "this one lands on " + name_of(*each.other); });
        tell("out_of_line", keeping_lanes(pairing_), "keep to one lane of a wide doorway",
             [&](Exception each) {
                 return "going through this one and straight back ends at " + name_of(*each.other);
             });
        tell("doubled", lying_apart(pairing_), "lie apart", [&](Exception each) {
            return fmt::format("this one lies under {}, which leads to {}", name_of(*each.other),
                               quote(each.other->link->to));
        });
        return std::move(flaws_);
    }

private:
    [[nodiscard]] std::string name_of(const Door& door) const {
        const WorldMap& map = world_.map(door.link->map);
        return fmt::format("{} at {}{}", text_of(*door.link), map.text_of(door.link->at), in_map(map));
    }

    /// A distance in the map that `door` leads to.
    [[nodiscard]] std::string length_text(const Door& door, int bits) const {
        return world_.map(*door.link->to_map).lattice.has_tiles()
                   ? counted(static_cast<std::size_t>(bits), "cell")
                   : fmt::format("{} px", bits);
    }

    template <class FaultOf>
    void tell(const std::string& kind, const DoorHabit& habit, const std::string& what_they_do,
              FaultOf fault_of) {
        for (const DoorHabit::Exception& each : habit.exceptions) {
            const Door& door = *each.door;
            if ((each.may_be_meant && !is_diff_) || !told_.insert(door.doorway).second) continue;
            const WorldLink& link = *door.link;
            const WorldMap& map = world_.map(link.map);
            std::string usual = what_they_do.empty()
                                    ? fmt::format("land within {} of the way back",
                                                  length_text(door, pairing_.usual() * door.step))
                                    : what_they_do;
            if (habit.kept == 1) usual.insert(usual.find(' '), "s");
            const std::string message = fmt::format("{} at {} leads to {}: {} of this game's {} doors {}; {}",
                                                    text_of(link), map.text_of(link.at), quote(link.to),
                                                    habit.kept, habit.cases, usual, fault_of(each));
            Finding& finding =
                flaws_.emplace_back(flaw_at(map, link.map, graph_.body(), link.at, message)).finding;
            finding.place = link.place;
            finding.subject = fmt::format("{} to {}", kind, link.to);
            finding.area = hull(finding.area, map.lattice.pixels_in(link.zone.area.box));
            finding.details = {{"kind", kind}, {"to", link.to}};
            if (!link.name.empty()) finding.details.push_back({"link", link.name});
            add_habit(finding, habit.kept, habit.cases);
            if (!link.landing || kind == "doubled") continue;
            finding.details.push_back({"to_map", world_.map(*link.to_map).name});
            finding.details.push_back({"landing", *link.landing});
            if (door.way_back)
                finding.details.push_back({"way_back", pairing_.doors()[*door.way_back].link->at});
        }
    }

    const WorldGraph& graph_;
    const World& world_;
    const Pairing& pairing_;
    bool is_diff_;
    std::set<std::size_t> told_;  ///< Doorways.
    Flaws flaws_;
};

/// Maps that had a way out in the earlier revision and have none now. `trap` tells of those that a play
/// enters, but a script may lead to the others.
void add_lost_exits(Checker& checker, Flaws& flaws) {
    const World& world = checker.world();
    DoorHabit habit;
    for (const WorldMap& map : world.maps())
        if (!map.error) habit.count(!map.links_out.empty());
    for (std::size_t index = 0; index < world.maps().size(); ++index) {
        const WorldMap& map = world.map(index);
        const std::optional<std::size_t> old = checker.earlier()->map_called(map.name);
        if (map.error || !map.links_out.empty() || !old || checker.game().visits(index)) continue;
        const std::vector<std::size_t>& exits = checker.earlier()->map(*old).links_out;
        if (exits.empty() || !habit.is_firm()) continue;
        const Point was_at = checker.earlier()->links()[exits.front()].at;
        Flaw& flaw = flaws.emplace_back(
            flaw_at(map, index, checker.game().graph.body(), map.contains(was_at) ? was_at : Point{},
                    fmt::format("{} of this game's {} maps have a way out; {} has lost its last", habit.kept,
                                habit.cases, map.name)));
        flaw.finding.subject = "no_exit";
        flaw.finding.details = {{"kind", std::string("no_exit")}};
        add_habit(flaw.finding, habit.kept, habit.cases);
    }
}

Flaws check_round_trips(Checker& checker, std::span<const Rule> /*by_map*/) {
    const WorldGraph& graph = checker.game().graph;
    Flaws flaws = TripTeller(graph, Pairing(graph), checker.is_diff()).run();
    if (checker.earlier() != nullptr) add_lost_exits(checker, flaws);
    return flaws;
}

bool has_two_links(const World& world) {
    return world.links().size() >= 2;
}

}  // namespace

extern const RuleKind round_trip_rule{"round_trip", OnHabits{check_round_trips, has_two_links},
                                      Severity::warning, "except limit",
                                      "A link does not pair up with its way back, as this game's others do."};

}  // namespace walkbake::check
