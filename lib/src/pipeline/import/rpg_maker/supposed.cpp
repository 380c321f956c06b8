// Runs what no play has, to learn where it would lead and what it would set. So a finding can say what is
// missing.
#include "record.hpp"

namespace walkbake::rpg_maker {
namespace {

bool may_have_unrun_part(const Script& script) {
    return std::any_of(script.begin(), script.end(), [](const Command& each) {
        const auto* branch = std::get_if<command::Branch>(&each);
        return std::holds_alternative<Call>(each) ||
               (branch != nullptr && branch->on != command::Branch::On::chance);
    });
}

bool has_door(const GameMap& map) {
    for (const Event& event : map.events)
        for (const Page& page : event.pages)
            if (page.start < Page::Start::autorun && has_command<command::Transfer>(page.script)) return true;
    return false;
}

std::vector<Address> transfers_of(const Script& script) {
    std::vector<Address> addresses;
    for (const Command& each : script)
        if (const auto* transfer = std::get_if<command::Transfer>(&each)) addresses.push_back(transfer->to);
    return addresses;
}

/// Whether another door, which some play takes, has the same transfers as `script`.
bool has_twin_in_use(const Stage& stage, const Script& script) {
    const std::vector<Address> own = transfers_of(script);
    for (std::size_t event = 0; event < stage.events.size() && !own.empty(); ++event) {
        for (std::size_t number = 0; number < stage.events[event].pages.size(); ++number) {
            const Page& page = stage.map.events[event].pages[number];
            if (stage.events[event].has_run[number] && page.start < Page::Start::autorun &&
                transfers_of(page.script) == own)
                return true;
        }
    }
    return false;
}

class Supposer {
public:
    Supposer(GameState& state, Record& record) : state_(state), record_(record), interpreter_(state) {}

    void run() {
        for (auto& [number, stage] : state_.stages) {
            stage.follow(state_.facts);
            for (std::size_t event = 0; event < stage.events.size(); ++event)
                for (std::size_t page = 0; page < stage.events[event].pages.size(); ++page)
                    suppose_page(stage, event, page);
        }
        for (const auto& [autorun, map] : record_.endless)
            suppose_end_of(autorun, *state_.stage_of(map));
        if (record_.start)
            for (const auto& [id, event] : state_.database.common_events)
                suppose_common_event(id, event);
    }

private:
    /// A script, and how he would start it.
    struct Outset {
        const Script& script;
        Trip trip;  ///< Without its end.
        Flow flow;
        std::vector<std::pair<Cell, Sides>> approaches = {};
        bool is_reached = false;  ///< So all that it does with its conditions met is known already.
    };

    void suppose_page(const Stage& stage, std::size_t index, std::size_t number) {
        const Event& event = stage.map.events[index];
        const Page& page = event.pages[number];
        const bool has_run = stage.events[index].has_run[number];
        if (page.script.empty() || (has_run && !may_have_unrun_part(page.script))) return;
        const int map = stage.map.number;
        const Tracks& tracks = record_.tracks[map];
        Outset outset{
            page.script, {Spot::at(map, event.cell), {map, event.id}, Trip::By::choice, {}}, {{map}}};
        if (auto known = event.if_active(number, state_.facts, {})) {
            outset.flow.known = *std::move(known);
        } else {
            const Fact is_active{Fact::Kind::page, static_cast<int>(number), map, event.id};
            outset.flow.unmet = unmet_condition(page, state_.facts).value_or(Condition{is_active});
            for (const Condition& condition : page.conditions)
                outset.flow.known.assume(condition);
        }

        if (page.start >= Page::Start::autorun) {
            outset.trip.by = Trip::By::anywhere;
            outset.is_reached = has_run || tracks.is_walked();
            return suppose(outset);
        }
        if (page.start == Page::Start::step) outset.trip.by = Trip::By::step;
        outset.approaches = approaches_to(stage, event.cell, page.start);
        if (outset.approaches.empty()) return;
        const auto is_walked = [&](const auto& approach) {
            return tracks.is_walked(stage.map.index_of(approach.first));
        };
        const bool is_beside = std::any_of(outset.approaches.begin(), outset.approaches.end(), is_walked);
        if (is_beside) std::erase_if(outset.approaches, std::not_fn(is_walked));
        outset.is_reached = has_run || is_beside;
        suppose(outset);
    }

    /// The game hangs in one whose next page waits in vain, or that holds him in a map with a door. Any other
    /// is a closing screen.
    void suppose_end_of(Doer autorun, const Stage& stage) {
        const Fact end{Fact::Kind::autorun_end, 0, autorun.map, autorun.id};
        const auto index = autorun.map != 0 ? stage.map.find_event(autorun.id) : std::nullopt;
        const Spot at = Spot::at(stage.map.number, index ? stage.map.events[*index].cell : Cell{});
        const auto wait_for = [&](const Condition& unmet) {
            record_.chances.emplace(end, Chance{Interval::just(1), autorun, at, {}, unmet});
        };
        bool is_plain =
            autorun.map != 0 || !may_have_unrun_part(state_.database.common_events.at(autorun.id).script);
        bool is_later = false;
        for (std::size_t number = 0; index && number < stage.events[*index].pages.size(); ++number) {
            const Page& page = stage.map.events[*index].pages[number];
            // It was stuck only until some fact grew.
            if (is_later && stage.events[*index].pages[number] && !page.is_autorun()) return;
            if (stage.events[*index].has_run[number] && page.is_autorun()) {
                is_later = true;
                is_plain = is_plain && !may_have_unrun_part(page.script);
            }
            if (const auto unmet = is_later ? unmet_condition(page, state_.facts) : std::nullopt)
                wait_for(*unmet);
        }
        if (is_plain && has_door(stage.map) && !record_.chances.contains(end))
            wait_for({{Fact::Kind::stop, 0, autorun.map, autorun.id}});
    }

    /// It would run in any map, and that of the start stands for all.
    void suppose_common_event(int id, const CommonEvent& event) {
        Outset outset{event.script,
                      {*record_.start, {0, id}, Trip::By::anywhere, {}},
                      {{record_.start->map}},
                      {},
                      true};
        std::optional<Condition> condition = event.autorun ? event.autorun : event.parallel;
        if (!condition && !event.items.empty())
            condition = Condition{{Fact::Kind::item, event.items.front()}};
        if (event.script.empty() || !condition) return;
        if (!state_.facts.allows(*condition)) outset.flow.unmet = condition;
        suppose(outset);
    }

    void suppose(const Outset& outset) {
        std::vector<Interpreter::Deed> deeds;
        const auto run_from = [&](std::optional<Cell> cell, Sides facing) {
            Flow first = outset.flow;
            first.player.cell = cell;
            first.player.facing = facing;
            for (const Flow& flow : interpreter_.suppose(outset.script, first, outset.trip.doer, deeds))
                if (flow.unmet || !outset.is_reached) note(outset, cell, flow, deeds);
        };
        if (outset.approaches.empty()) run_from(std::nullopt, 0);
        std::vector<Cell> from;
        for (const auto& [cell, facing] : outset.approaches) {
            run_from(cell, facing);
            from.push_back(cell);
        }
        std::set<std::tuple<Fact, Interval, bool>> told;
        for (const Interpreter::Deed& deed : deeds)
            if (told.emplace(deed.fact, deed.values, deed.unmet.has_value()).second)
                record_.chances.emplace(
                    deed.fact, Chance{deed.values, outset.trip.doer, outset.trip.at, from, deed.unmet});
    }

    void note(const Outset& outset, std::optional<Cell> from, const Flow& flow,
              std::vector<Interpreter::Deed>& deeds) {
        const Player& player = flow.player;
        const int map = outset.trip.at.map;
        for (const Spot spot : flow.passed)
            add_trip(outset, from, flow, spot, true);
        const bool has_stayed = player.map == map && player.cell == from;
        if (!has_stayed && player.cell && (flow.transfers > 0 || !flow.finish))
            add_trip(outset, from, flow, Spot::at(player.map, *player.cell),
                     flow.finish || flow.is_guess() || flow.transfers == 0 || may_be_cutscene(player.map) ||
                         is_afloat(outset.trip));
        if (player.map != map || flow.finish) return;

        const Stage& stage = *state_.stage_of(map);
        if (has_stayed && flow.unmet && outset.trip.by == Trip::By::step)
            record_.tracks[map].fires_until.try_emplace(stage.map.index_of(*from), *flow.unmet);
        for (const Shift& shift : flow.shifts)
            if (const Event& event = stage.map.events[shift.event];
                shift.is_erased || shift.is_through || shift.cell != event.cell)
                deeds.push_back({{Fact::Kind::event_gone, 0, map, event.id}, Interval::just(1), flow.unmet});
    }

    /// A door that nobody can step on may be meant for a ship, which lands on water.
    [[nodiscard]] bool is_afloat(const Trip& trip) {
        return trip.by == Trip::By::step &&
               !state_.stage_of(trip.at.map)->can_land(trip.at.cell(), side::all);
    }

    [[nodiscard]] bool may_be_cutscene(int map) {
        const Stage* stage = state_.stage_of(map);
        return stage != nullptr && !stage->autoruns.empty();
    }

    void add_trip(const Outset& outset, std::optional<Cell> from, const Flow& flow, Spot to, bool is_guess) {
        // The twin's link ends after the cutscene, so this one would seem the only way in.
        const Stage* there = state_.stage_of(to.map);
        if (!flow.unmet && there != nullptr && there->is_shown && !record_.tracks[to.map].is_walked() &&
            has_twin_in_use(*state_.stage_of(outset.trip.at.map), outset.script))
            return;
        Trip trip = outset.trip;
        trip.to = to;
        trip.is_barred = flow.unmet.has_value();
        trip.unmet = flow.unmet.value_or(Condition{});
        TripFacts& facts = record_.trips[trip];
        facts.add_run(from, flow, is_guess);
        facts.is_supposed = true;
    }

    GameState& state_;
    Record& record_;
    Interpreter interpreter_;
};

}  // namespace

std::optional<Condition> unmet_condition(const Page& page, Facts& facts) {
    for (const Condition& condition : page.conditions)
        if (!facts.allows(condition)) return condition;
    return std::nullopt;
}

std::vector<std::pair<Cell, Sides>> approaches_to(const Stage& stage, Cell cell, Page::Start start) {
    const Tiling& tiling = stage.map.tiling;
    if (!tiling.contains(cell)) return {};
    if (start != Page::Start::face) return {{cell, Sides{0}}};
    std::vector<std::pair<Cell, Sides>> approaches;
    for (const Sides one : side::each) {
        const Sides facing = side::opposite(one);
        const Cell beside = tiling.beyond(cell, one);
        if (!tiling.contains(beside)) continue;
        approaches.emplace_back(beside, facing);
        if (const Cell far = tiling.beyond(beside, one);
            tiling.contains(far) && stage.across_counter(far, facing))
            approaches.emplace_back(far, facing);
    }
    return approaches;
}

void suppose_the_rest(GameState& state, Record& record) {
    Supposer(state, record).run();
}

}  // namespace walkbake::rpg_maker
