// Most doors come in pairs, each of which lands beside the other. This finds the few that do not.
#include "../door_habits.hpp"
#include "../rule.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <set>

namespace walkbake::check {
namespace {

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
