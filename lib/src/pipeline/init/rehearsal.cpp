// Plays a plan with the code of `check`, and tries what might make more of its doors work.
#include "game.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

namespace walkbake::init {
namespace {

std::string name_of_entry(std::size_t entry) {
    return fmt::format("proposed link {}", entry);
}

DoorScore score_of(const Rehearsal& played, const std::string& name) {
    DoorScore score;
    for (const WorldLink& link : played.world->links()) {
        score.count += link.name == name ? 1 : 0;
        score.resolved += link.name == name && link.landing ? 1 : 0;
    }
    score.working = score.count;
    for (const CheckResult& map : played.check.maps) {
        std::set<std::tuple<int, int, std::string>> broken;  // A door may be both sealed and blocked.
        for (const Finding& finding : map.findings) {
            if (finding.rule != "link" || finding.detail<std::string>("link") != name) continue;
            broken.emplace(finding.at.x, finding.at.y, finding.detail<std::string>("to").value_or(""));
            score.sealed += finding.detail<std::string>("kind") == "sealed" ? 1 : 0;
        }
        score.working -= std::min(score.working, broken.size());
    }
    return score;
}

class Improver {
public:
    Improver(Session& session, Size tile, GamePlan& plan)
        : session_(session), tile_(tile), plan_(plan), best_(rehearse(session, plan)) {}

    Rehearsal run() {
        for (std::size_t entry = 0; entry < plan_.links.size(); ++entry) {
            try_rivals(entry);
            try_pixel_units(entry);
            try_doors_in_walls(entry);
            try_reach(entry);
        }
        try_without_scenery();
        try_pixel_movement();
        return std::move(best_);
    }

private:
    /// Keeps `change` if it mends enough doors to be the game's habit. `among` is where it could.
    void attempt_habit(const DoorScore among, const std::function<void(GamePlan&)>& change) {
        const std::size_t least = habit_among(among.count);
        if (among.count - among.working < least) return;
        GamePlan changed = plan_;
        change(changed);
        Rehearsal played = rehearse(session_, changed);
        if (played.refusal || played.total().working < best_.total().working + least) return;
        plan_ = std::move(changed);
        best_ = std::move(played);
    }

    [[nodiscard]] bool are_often_sealed(std::size_t entry) const {
        return best_.doors[entry].sealed >= habit_among(best_.doors[entry].count);
    }

    void try_rivals(std::size_t entry) {
        const std::vector<LinkProposal> rivals = plan_.links[entry].rivals;
        for (const LinkProposal& rival : rivals)
            attempt_habit(best_.doors[entry], [&](GamePlan& plan) { plan.links[entry] = rival; });
    }

    void try_pixel_units(std::size_t entry) {
        if (plan_.links[entry].units != PointUnits::cells) return;
        attempt_habit(best_.doors[entry], [&](GamePlan& plan) {
            plan.links[entry].units = PointUnits::pixels;
            add_guess(plan.links[entry],
                      "that these doors count in pixels is a guess, as some fail in cells");
        });
    }

    /// A game may test for a door before it tests for a wall.
    void try_doors_in_walls(std::size_t entry) {
        if (plan_.movement != Movement::tiles || !are_often_sealed(entry)) return;
        const DoorScore doors = best_.doors[entry];
        attempt_habit(doors, [&](GamePlan& plan) {
            plan.terrain.push_back(
                {.match = plan.links[entry].objects,
                 .reason = fmt::format("{} of {} such doors could not be walked to, as they stand on walls.",
                                       doors.sealed, doors.count),
                 .effect = R"("is": "open")",
                 .guess = "that a door opens the wall under it is a guess; remove this rule if those doors "
                          "are broken"});
        });
    }

    /// Doors may lie flush with a wall, or a little off the map.
    void try_reach(std::size_t entry) {
        if (!are_often_sealed(entry)) return;
        const DoorScore doors = best_.doors[entry];
        attempt_habit(doors, [&](GamePlan& plan) {
            LinkProposal& link = plan.links[entry];
            const double cells = plan.movement == Movement::tiles ? 1 : 0.5;
            link.within = link.units.value_or(plan.units) == PointUnits::cells
                              ? cells
                              : cells * std::max(tile_.w, tile_.h);
            add_guess(link, fmt::format(R"("within" is a guess, as {} of these {} doors cannot be touched)",
                                        doors.sealed, doors.count));
        });
    }

    void try_without_scenery() {
        for (std::size_t i = plan_.terrain.size(); i-- > 0;) {
            if (!plan_.terrain[i].is_scenery) continue;
            attempt_habit(best_.total(), [&](GamePlan& plan) {
                plan.passed_over.push_back(plan.terrain[i]);
                plan.terrain.erase(plan.terrain.begin() + static_cast<std::ptrdiff_t>(i));
            });
        }
    }

    void try_pixel_movement() {
        if (plan_.movement != Movement::tiles || plan_.movement_guess.empty()) return;
        attempt_habit(best_.total(), [](GamePlan& plan) {
            set_movement(plan, Movement::pixels, "More doors work if a body moves by the pixel.", true);
        });
    }

    Session& session_;
    Size tile_;
    GamePlan& plan_;
    Rehearsal best_;
};

}  // namespace

DoorScore Rehearsal::total() const {
    DoorScore sum;
    for (const DoorScore& entry : doors)
        sum = {sum.count + entry.count, sum.resolved + entry.resolved, sum.sealed + entry.sealed,
               sum.working + entry.working};
    return sum;
}

std::unique_ptr<const World> load_draft(Session& session, const GamePlan& plan) {
    GamePlan named = plan;
    for (std::size_t i = 0; i < plan.links.size(); ++i)
        named.links[i].name = name_of_entry(i);
    return std::make_unique<const World>(session, read_draft(session, named), LoadOptions{});
}

std::size_t entry_of(const WorldLink& link) {
    return static_cast<std::size_t>(parse_integer(split(link.name, " ").back()).value_or(0));
}

Rehearsal rehearse(Session& session, const GamePlan& plan) {
    CheckOptions options;
    options.itemise = true;
    for (const std::string& rule : rule_names())
        if (rule != "link" && rule != "reachable" && rule != "contained")
            options.severities.emplace_back(rule, Severity::off);
    Rehearsal played;
    played.world = load_draft(session, plan);
    played.check = check_world(*played.world, options);
    for (const CheckResult& map : played.check.maps)
        if (!played.refusal && !map.errors.empty()) played.refusal = map.errors.front();
    for (std::size_t i = 0; i < plan.links.size(); ++i)
        played.doors.push_back(score_of(played, name_of_entry(i)));
    return played;
}

Rehearsal improve_by_play(Session& session, Size tile, GamePlan& plan) {
    return Improver(session, tile, plan).run();
}

}  // namespace walkbake::init
