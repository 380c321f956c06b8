#include "interpreter.hpp"

namespace walkbake::rpg_maker {
namespace {

/// The most values of one variable that a transfer is followed with, and the most places for one entry.
constexpr std::size_t most_values = 64;
constexpr std::size_t most_mixtures = 512;

Fact variable_called(int id) {
    return {Fact::Kind::variable, id};
}

Fact address_called(const std::array<int, 3>& variables) {
    return {Fact::Kind::address, variables[0], variables[1], variables[2]};
}

/// Stops once there are too many.
void list_values(Fact variable, Interval wanted, Facts& facts, std::set<int>& values) {
    for (const Interval each :
         wanted.is_one() ? std::span<const Interval>(&wanted, 1) : facts.values_of(variable))
        for (Interval left = each.within(wanted); !left.empty() && values.size() <= most_values; ++left.low)
            values.insert(left.low);
}

void add_mixtures(const std::array<std::set<int>, 3>& values, AddressBook::Found& found) {
    const auto& [maps, columns, rows] = values;
    const std::size_t count = maps.size() * columns.size() * rows.size();
    if (count > most_mixtures || std::max({maps.size(), columns.size(), rows.size()}) > most_values) {
        found.is_all = false;
        return;
    }
    found.is_guess = found.is_guess || count > 1;
    for (const int map : maps)
        for (const int x : columns)
            for (const int y : rows)
                if (map > 0) found.spots.push_back({map, x, y});
}

}  // namespace

AddressBook::AddressBook(const GameState& state) {
    for (const auto& [id, event] : state.database.common_events)
        list_addresses(event.script);
    for (const auto& [number, stage] : state.stages)
        for (const Event& event : stage.map.events)
            for (const Page& page : event.pages)
                list_addresses(page.script);
    std::set<int> all;
    for (const auto& [variables, entries] : entries_)
        all.insert(variables.begin(), variables.end());
    variables_.assign(all.begin(), all.end());
}

void AddressBook::list_addresses(const Script& script) {
    for (const Command& each : script) {
        const auto* transfer = std::get_if<command::Transfer>(&each);
        const auto* vehicle = std::get_if<command::PlaceVehicle>(&each);
        const Address* address = transfer != nullptr  ? &transfer->to
                                 : vehicle != nullptr ? &vehicle->at
                                                      : nullptr;
        if (address != nullptr && address->is_by_variables) entries_.try_emplace(address->numbers);
    }
}

AddressBook::Entry AddressBook::entry_of(const Variables& variables, const Knowledge& known) {
    Entry entry;
    for (std::size_t i = 0; i < entry.size(); ++i)
        if (const Fact fact = variable_called(variables[i]); known.has_set(fact))
            entry[i] = {true, known.of(fact)};
    return entry;
}

void AddressBook::remember(const Knowledge& known, Facts& facts) {
    if (!known.has_set_any()) return;
    for (auto& [variables, entries] : entries_)
        if (const Entry entry = entry_of(variables, known); entry != Entry{} && entries.insert(entry).second)
            facts.wake(address_called(variables));
}

AddressBook::Found AddressBook::look_up(const Address& address, const Knowledge& known, Facts& facts) const {
    const Variables& numbers = address.numbers;
    if (!address.is_by_variables) return {{{numbers[0], numbers[1], numbers[2]}}};
    Found found;
    const auto listed = entries_.find(numbers);
    if (listed == entries_.end()) return found;
    const std::set<Entry>& stored = listed->second;
    const auto add = [&](const Entry& entry) {
        std::array<std::set<int>, 3> values;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const Fact variable = variable_called(numbers[i]);
            const auto take = [&](Interval each) {
                list_values(variable, each.within(known.of(variable)), facts, values[i]);
            };
            if (entry[i].first) {
                take(entry[i].second);
                continue;
            }
            facts.watch(address_called(numbers));
            for (const Entry& other : stored)
                if (other[i].first) take(other[i].second);
            if (values[i].empty()) take(Interval::just(0));
        }
        add_mixtures(values, found);
    };
    if (const Entry own = entry_of(numbers, known); own != Entry{}) {
        add(own);
        return found;
    }
    facts.watch(address_called(numbers));
    std::for_each(stored.begin(), stored.end(), add);
    std::sort(found.spots.begin(), found.spots.end());
    found.spots.erase(std::unique(found.spots.begin(), found.spots.end()), found.spots.end());
    return found;
}

}  // namespace walkbake::rpg_maker
