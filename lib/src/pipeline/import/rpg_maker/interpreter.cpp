// Branches, loops, calls and facts. moves.cpp has the commands that move things.
#include "interpreter.hpp"

#include <utility>

namespace walkbake::rpg_maker {
namespace {

using command::Assign;
using command::Branch;

/// Flows that have stored different places for a transfer stay apart, until there are so many.
constexpr std::size_t most_flows_apart = 64;

int bounded(std::int64_t value) {
    return static_cast<int>(std::clamp<std::int64_t>(value, -unbounded, unbounded));
}

Interval sum_of(Interval a, Interval b) {
    const bool has_no_low = a.low == -unbounded || b.low == -unbounded;
    const bool has_no_high = a.high == unbounded || b.high == unbounded;
    return {has_no_low ? -unbounded : bounded(std::int64_t{a.low} + b.low),
            has_no_high ? unbounded : bounded(std::int64_t{a.high} + b.high)};
}

/// The fact is `now`, and however often this command is run, it is `known` to be within that before.
Interval result_of(Assign::How how, Interval now, Interval known, Interval operand) {
    if (how == Assign::How::set) return operand;
    if (how == Assign::How::subtract) operand = {-operand.high, -operand.low};
    if (how == Assign::How::add || how == Assign::How::subtract)
        return sum_of({operand.low < 0 ? known.low : now.low, operand.high > 0 ? known.high : now.high},
                      operand);
    if (!known.is_one() || !operand.is_one()) return {};
    if (how == Assign::How::multiply) return Interval::just(bounded(std::int64_t{known.low} * operand.low));
    if (operand.low <= 0) return {};
    return Interval::just(how == Assign::How::divide ? floor_div(known.low, operand.low)
                                                     : known.low % operand.low);
}

int direction_of(Sides facing) {
    int direction = 2;
    while (side_called(direction) != facing)
        direction += 2;
    return direction;
}

void join_shifts(std::vector<Shift>& shifts, std::span<const Shift> others) {
    for (const Shift& other : others) {
        const auto own = std::find_if(shifts.begin(), shifts.end(),
                                      [&](const Shift& shift) { return shift.event == other.event; });
        if (own == shifts.end()) {
            shifts.push_back(other);
            continue;
        }
        if (own->cell != other.cell) own->cell.reset();
        own->is_through = own->is_through || other.is_through;
        own->is_erased = own->is_erased || other.is_erased;
    }
}

}  // namespace

void Interpreter::add_flow(std::vector<Flow>& flows, Flow flow) const {
    const auto is_alike = [&](const Flow& other) {
        return other.player == flow.player && other.transfers == flow.transfers && !other.finish &&
               !flow.finish && other.next_autorun == flow.next_autorun &&
               other.unmet.has_value() == flow.unmet.has_value() &&
               (flows.size() >= most_flows_apart ||
                other.known.agrees_on(addresses_.variables(), flow.known));
    };
    const auto alike = std::find_if(flows.begin(), flows.end(), is_alike);
    if (alike == flows.end()) return flows.push_back(std::move(flow));
    alike->known.join(flow.known);
    alike->has_walked = alike->has_walked || flow.has_walked;
    alike->is_undecided = alike->is_undecided || flow.is_undecided;
    join_shifts(alike->shifts, flow.shifts);
    for (const Spot spot : flow.passed)
        if (std::find(alike->passed.begin(), alike->passed.end(), spot) == alike->passed.end())
            alike->passed.push_back(spot);
}

std::vector<Flow> Interpreter::run(const Script& script, Flow flow, Doer doer) {
    doer_ = doer;
    deeds_ = nullptr;
    return run_list(script, std::move(flow));
}

std::vector<Flow> Interpreter::suppose(const Script& script, Flow flow, Doer doer, std::vector<Deed>& deeds) {
    doer_ = doer;
    deeds_ = &deeds;
    return run_list(script, std::move(flow));
}

// Commands are taken in their order, so that the flows of a branch have joined before the next.
Interpreter::Flows Interpreter::run_list(const Script& script, Flow first) {
    calls_.push_back(&script);
    std::map<std::size_t, Flows> waiting;
    std::vector<std::pair<std::size_t, Player>> looped;
    std::size_t here = 0;
    const auto send = [&](std::size_t to, Flow flow) {
        if (is_over(flow)) to = script.size();
        if (to <= here) {
            // Knowing nothing, one more round stands for all that follow.
            const std::pair round(to, flow.player);
            state_.charge(looped.size() / 8);
            const bool is_outside =
                flow.player.cell && !stage_of(flow)->map.tiling.contains(*flow.player.cell);
            if (is_outside || std::find(looped.begin(), looped.end(), round) != looped.end()) return;
            looped.push_back(round);
            flow.known.forget();
        }
        state_.charge(waiting[to].size() / 4);
        add_flow(waiting[to], std::move(flow));
    };
    waiting[0].push_back(std::move(first));
    Flows next;
    while (!waiting.empty() && waiting.begin()->first < script.size()) {
        auto batch = waiting.extract(waiting.begin());
        here = batch.key();
        for (Flow& flow : batch.mapped()) {
            state_.charge(1 + flow.known.size() / 16);
            const auto obey = [&]<class Kind>(const Kind& command) {
                if constexpr (std::is_same_v<Kind, command::Jump>) {
                    send(command.to, std::move(flow));
                } else if constexpr (std::is_same_v<Kind, Branch>) {
                    Flow other = flow;
                    const bool may_fail = take(command, false, other);
                    const bool may_hold = take(command, true, flow);
                    if (may_fail && may_hold && command.on == Branch::On::condition)
                        flow.is_undecided = other.is_undecided = true;
                    if (may_fail) send(command.otherwise, std::move(other));
                    if (may_hold) send(here + 1, std::move(flow));
                } else {
                    next.clear();
                    carry_out(command, std::move(flow), next);
                    for (Flow& each : next)
                        send(here + 1, std::move(each));
                }
            };
            std::visit(obey, script[here]);
        }
    }
    calls_.pop_back();
    return waiting.empty() ? Flows() : std::move(waiting.begin()->second);
}

Fact Interpreter::bound(Fact fact) const {
    if (fact.kind != Fact::Kind::self_switch || doer_.map == 0) return fact;
    return {fact.kind, fact.id, doer_.map, doer_.id};
}

bool Interpreter::meet(const Condition& condition, Flow& flow) {
    const Interval known = flow.known.of(condition.fact);
    if (condition.narrowed(known).empty()) return false;
    if (!state_.facts.allows(condition, known)) {
        if (deeds_ == nullptr) return false;
        if (!flow.unmet && !flow.known.has_set(condition.fact)) flow.unmet = condition;
    }
    flow.known.assume(condition);
    return true;
}

bool Interpreter::take(const Branch& branch, bool holds, Flow& flow) {
    Player& player = flow.player;
    Condition condition = holds ? branch.condition : branch.condition.negated();
    condition.fact = bound(condition.fact);
    switch (branch.on) {
    case Branch::On::chance: return true;
    case Branch::On::condition: return meet(condition, flow);
    case Branch::On::two_variables: {
        const Interval other = value_of(Fact{Fact::Kind::variable, branch.other}, flow);
        // It is enough that it holds for one of the other's values.
        if (!other.is_one()) condition = {condition.fact, condition.narrowed({})};
        condition.values = sum_of(condition.values, other);
        return meet(condition, flow);
    }
    case Branch::On::facing:
        if (player.facing != 0) return (player.facing == branch.other) == holds;
        if (holds) player.facing = static_cast<Sides>(branch.other);
        return true;
    case Branch::On::vehicle: return (static_cast<int>(player.vehicle) == branch.other) == holds;
    }
    return true;
}

Interval Interpreter::value_of(Fact fact, const Flow& flow) {
    const Interval known = flow.known.of(fact);
    if (known.is_one() || (deeds_ != nullptr && flow.known.has_set(fact))) return known;
    std::optional<Interval> all;
    for (const Interval each : state_.facts.values_of(fact))
        if (const Interval both = each.within(known); !both.empty()) all = both.joined(all.value_or(both));
    return all.value_or(known);
}

Interval Interpreter::value_of(const command::Operand& operand, const Flow& flow) {
    using Of = command::Operand::Of;
    const Player& player = flow.player;
    if (operand.of == Of::number) return operand.values;
    if (operand.of == Of::fact) return value_of(operand.fact, flow);
    if (operand.of == Of::map) return Interval::just(player.map);
    if (operand.of == Of::direction)
        return operand.character == the_player && player.facing != 0
                   ? Interval::just(direction_of(player.facing))
                   : Interval{2, 8};
    std::optional<Cell> cell = player.cell;
    if (operand.character != the_player) {
        Flow asking{player, {}, flow.shifts};
        const Shift* shift = shift_of(operand.character, asking);
        cell = shift != nullptr ? shift->cell : std::nullopt;
    }
    return cell ? Interval::just(operand.of == Of::column ? cell->x : cell->y) : Interval{0, unbounded};
}

void Interpreter::carry_out(const Assign& assign, Flow flow, Flows& next) {
    const Interval operand = value_of(assign.operand, flow);
    for (Fact fact = bound(assign.first); fact.id <= assign.last_id; ++fact.id) {
        state_.charge(1);
        const Interval now = assign.how == Assign::How::set ? Interval{} : value_of(fact, flow);
        Interval values = result_of(assign.how, now, flow.known.of(fact), operand);
        if (fact.kind == Fact::Kind::item) values = {std::max(values.low, 0), std::max(values.high, 0)};
        flow.known.set(fact, values);
        if (deeds_ == nullptr) {
            state_.facts.add(fact, values,
                             assign.how != Assign::How::set ||
                                 assign.operand.of == command::Operand::Of::fact);
        } else if (!state_.facts.includes(fact, values)) {
            deeds_->push_back({fact, values, flow.unmet});
        }
    }
    next.push_back(std::move(flow));
}

void Interpreter::carry_out(const Call& call, Flow flow, Flows& next) {
    const auto run_called = [&](const Script& script, Flow each) {
        // The run that is under way has all the effects of one within it.
        if (std::find(calls_.begin(), calls_.end(), &script) != calls_.end()) {
            each.known.forget();
            next.push_back(std::move(each));
        } else if (calls_.size() <= limits::story_calls) {
            for (Flow& done : run_list(script, std::move(each)))
                add_flow(next, std::move(done));
        }
    };
    const Database& database = state_.database;
    if (const auto event = database.common_events.find(call.id);
        !call.is_battle && event != database.common_events.end())
        return run_called(event->second.script, std::move(flow));
    // Nothing moves the player in a battle, and to lose one is no finish.
    for (auto troop = database.troops.lower_bound(call.id);
         call.is_battle && troop != database.troops.end() && (call.id == 0 || troop->first == call.id);
         ++troop) {
        run_called(troop->second, flow);
        for (Flow& done : std::exchange(next, {}))
            flow.known.join(done.known);
    }
    next.push_back(std::move(flow));
}

void Interpreter::carry_out(const command::Finish& finish, Flow flow, Flows& next) {
    if (deeds_ != nullptr && finish.is_title)
        deeds_->push_back({{Fact::Kind::title}, Interval::just(1), flow.unmet});
    flow.finish = finish;
    next.push_back(std::move(flow));
}

void Interpreter::carry_out(const command::Opaque& opaque, Flow flow, Flows& next) {
    if (deeds_ == nullptr) {
        if (!state_.script) state_.script = doer_;
        if (opaque.may_transfer && !state_.leap) state_.leap = doer_;
        // What runs in every map is no likelier to concern this one.
        std::optional<Doer>& here = stage_of(flow)->script;
        if (!here && (doer_.map != 0 || opaque.may_transfer)) here = doer_;
    }
    next.push_back(std::move(flow));
}

}  // namespace walkbake::rpg_maker
