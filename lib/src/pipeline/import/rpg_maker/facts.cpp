// The values of facts are intervals, which are widened so that a counter cannot grow for ever: Cousot and
// Cousot, "Abstract Interpretation" (1977).
#include "facts.hpp"

#include <utility>

namespace walkbake::rpg_maker {
namespace {

/// A fact that sums and copies have grown this often may be anything.
constexpr int most_growths = 128;

}  // namespace

Interval Condition::narrowed(Interval known) const {
    if (!is_negated) return known.within(values);
    if (values.low <= known.low) return {std::max(known.low, values.high + 1), known.high};
    if (values.high >= known.high) return {known.low, std::min(known.high, values.low - 1)};
    return known;
}

Knowledge Knowledge::of_new_game() {
    Knowledge known;
    known.is_new_game_ = true;
    return known;
}

const Knowledge::Item* Knowledge::find(Fact fact) const {
    const auto item = std::partition_point(items_.begin(), items_.end(),
                                           [fact](const Item& each) { return each.fact < fact; });
    return item != items_.end() && item->fact == fact ? &*item : nullptr;
}

Knowledge::Item& Knowledge::item_for(Fact fact) {
    const auto item = std::partition_point(items_.begin(), items_.end(),
                                           [fact](const Item& each) { return each.fact < fact; });
    return item != items_.end() && item->fact == fact ? *item : *items_.insert(item, {fact});
}

Interval Knowledge::of(Fact fact) const {
    const Item* item = find(fact);
    return item != nullptr ? item->values : Interval{};
}

Interval Knowledge::at_once(Fact fact) const {
    return is_new_game_ && fact.kind != Fact::Kind::actor && find(fact) == nullptr ? Interval::just(0)
                                                                                   : of(fact);
}

bool Knowledge::has_set(Fact fact) const {
    const Item* item = find(fact);
    return item != nullptr && item->is_set;
}

bool Knowledge::has_set_any() const {
    return std::any_of(items_.begin(), items_.end(), [](const Item& item) { return item.is_set; });
}

bool Knowledge::agrees_on(std::span<const int> variables, const Knowledge& other) const {
    return std::all_of(variables.begin(), variables.end(), [&](int id) {
        const Fact fact{Fact::Kind::variable, id};
        return (!has_set(fact) && !other.has_set(fact)) || of(fact) == other.of(fact);
    });
}

void Knowledge::assume(const Condition& condition) {
    Item& item = item_for(condition.fact);
    item.values = condition.narrowed(item.values);
}

void Knowledge::forget() {
    std::erase_if(items_, [](const Item& item) { return !item.is_set; });
    for (Item& item : items_)
        item.values = {};
    is_new_game_ = false;
}

void Knowledge::join(const Knowledge& other) {
    for (Item& item : items_)
        item.values = item.values.joined(other.of(item.fact));
    for (const Item& item : other.items_)
        if (item.is_set) item_for(item.fact).is_set = true;
    std::erase_if(items_, [](const Item& item) { return !item.is_set && item.values == Interval{}; });
    is_new_game_ = is_new_game_ && other.is_new_game_;
}

std::size_t Facts::Hash::operator()(const Fact& fact) const {
    auto hash = static_cast<std::size_t>(fact.kind);
    for (const int part : {fact.map, fact.event, fact.id})
        hash = hash * 1009 + static_cast<std::size_t>(part);
    return hash;
}

Facts::Facts(std::span<const int> party) {
    for (const int actor : party)
        entry_for({Fact::Kind::actor, actor}).values = {Interval::just(1)};
}

Facts Facts::unknown() {
    Facts facts{std::span<const int>()};
    facts.at_first_ = {};
    return facts;
}

Facts::Entry& Facts::entry_for(Fact fact) {
    const auto known = entries_.find(fact);
    return (known != entries_.end() ? known : entries_.emplace(fact, Entry{{at_first_}}).first)->second;
}

void Facts::watch(Entry& entry) const {
    if (entry.watchers.empty() || entry.watchers.back() != job_) entry.watchers.push_back(job_);
}

std::span<const Interval> Facts::values_of(Fact fact) {
    Entry& entry = entry_for(fact);
    watch(entry);
    return entry.values;
}

bool Facts::allows(const Condition& condition, Interval known) {
    if (condition.narrowed(known).empty()) return false;
    Entry& entry = entry_for(condition.fact);
    for (const Interval values : entry.values)
        if (const Interval both = values.within(known); !both.empty() && !condition.narrowed(both).empty())
            return true;
    watch(entry);
    return false;
}

bool Facts::includes(Fact fact, Interval values) {
    const std::vector<Interval>& all = entry_for(fact).values;
    return std::any_of(all.begin(), all.end(),
                       [values](Interval each) { return each.within(values) == values; });
}

void Facts::add(Fact fact, Interval values, bool is_computed) {
    if (includes(fact, values)) return;
    Entry& entry = entry_for(fact);
    if (is_computed && ++entry.growths > most_growths) values = {};
    const Interval rim{values.low - 1, values.high + 1};
    const auto touches = [rim](Interval each) { return !each.within(rim).empty(); };
    for (const Interval each : entry.values)
        if (touches(each)) values = values.joined(each);
    std::erase_if(entry.values, touches);
    entry.values.insert(std::lower_bound(entry.values.begin(), entry.values.end(), values), values);
    ++age_;
    wake(fact);
}

void Facts::wake(Fact fact) {
    for (const JobId job : std::exchange(entry_for(fact).watchers, {}))
        make_due(job);
}

void Facts::make_due(JobId job) {
    if (job >= is_due_.size()) is_due_.resize(job + 1);
    if (!is_due_[job]) due_.push_back(job);
    is_due_[job] = true;
}

std::optional<JobId> Facts::take_job() {
    if (due_.empty()) return std::nullopt;
    job_ = due_.front();
    due_.pop_front();
    is_due_[job_] = false;
    return job_;
}

JobId Facts::work_for(JobId job) {
    return std::exchange(job_, job);
}

}  // namespace walkbake::rpg_maker
