#include "labels.hpp"

#include "rpg_maker.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake::rpg_maker {
namespace {

/// A finding tells of one source, the best of at most these.
constexpr std::size_t most_sources = 64;

std::string numbered(std::string_view thing, int number, const std::string& name) {
    return fmt::format("{} {}{}", thing, number, name.empty() ? "" : " " + quote(name));
}

std::string values_text(const Condition& condition) {
    const Interval values = condition.values;
    if (values.is_one()) return fmt::format("{}to be {}", condition.is_negated ? "not " : "", values.low);
    const Interval wanted = condition.narrowed({});
    if (wanted.low != -unbounded && wanted.high != unbounded)
        return fmt::format("to be from {} to {}", wanted.low, wanted.high);
    return wanted.high == unbounded ? fmt::format("to be at least {}", wanted.low)
                                    : fmt::format("to be at most {}", wanted.high);
}

StoryNeed need_for(Fact::Kind kind) {
    switch (kind) {
    case Fact::Kind::game_switch:
    case Fact::Kind::self_switch: return {"sets", {}, "nothing sets"};
    case Fact::Kind::item: return {"gives", {}, "nothing gives"};
    case Fact::Kind::stop: return {"", {}, "it lacks"};
    case Fact::Kind::page: return {"", {}, "a later page always hides"};
    default: return {"brings about", {}, "nothing brings about"};
    }
}

}  // namespace

const Event* Labels::event_of(Doer doer) const {
    if (doer.map == 0) return nullptr;
    const GameMap& map = state_.stages.at(doer.map).map;
    const auto event = map.find_event(doer.id);
    return event ? &map.events[*event] : nullptr;
}

std::string Labels::name_of(Doer doer) const {
    if (const Event* event = event_of(doer)) return event->name;
    const auto common = state_.database.common_events.find(doer.id);
    return doer.is_troop || common == state_.database.common_events.end() ? "" : common->second.name;
}

Place Labels::place_of(Doer doer) const {
    if (const Event* event = event_of(doer)) return event->place;
    const auto common = state_.database.common_events.find(doer.id);
    return doer.is_troop || common == state_.database.common_events.end() ? Place{} : common->second.place;
}

std::string Labels::of(Doer doer) const {
    return numbered(doer.is_troop               ? "troop"
                    : event_of(doer) == nullptr ? "common event"
                                                : "event",
                    doer.id, name_of(doer));
}

std::string Labels::with_map(Doer doer) const {
    if (event_of(doer) == nullptr) return of(doer);
    const auto title = state_.database.map_titles.find(doer.map);
    const bool has_title = title != state_.database.map_titles.end() && !title->second.empty();
    return fmt::format("{} in {}{}", of(doer), map_name(doer.map),
                       has_title ? " " + quote(title->second) : "");
}

std::string Labels::of_script(std::optional<Doer> doer) const {
    return doer ? "a script or plugin command of " + with_map(*doer) : "";
}

std::string Labels::of_unknown_move(std::optional<Doer> doer) const {
    return doer ? with_map(*doer) + ", which moves the player in a way that is not followed," : "";
}

std::string Labels::key_of(const Condition& condition) const {
    const Fact fact = condition.fact;
    const auto name = state_.database.names.find({fact.kind, fact.id});
    const auto called = [&](std::string_view thing) {
        return numbered(thing, fact.id, name == state_.database.names.end() ? "" : name->second);
    };
    const auto owner = [&] { return with_map({fact.map, fact.event}); };
    const auto text = [&]() -> std::string {
        switch (fact.kind) {
        case Fact::Kind::game_switch: return called("switch");
        case Fact::Kind::self_switch:
            return fmt::format("self switch {} of {}",
                               fact.id >= 'A' && fact.id <= 'Z' ? static_cast<char>(fact.id) : '?', owner());
        case Fact::Kind::variable: return called("variable") + " " + values_text(condition);
        case Fact::Kind::item: return called("item");
        case Fact::Kind::actor:
            return called("actor") + (condition.is_negated ? " out of the party" : " in the party");
        case Fact::Kind::event_gone: return owner() + " out of the way";
        case Fact::Kind::autorun_end: return "the end of the autorun " + owner();
        case Fact::Kind::stop:
            return fact.map == 0 ? "a command that turns its switch off" : "a later page or Erase Event";
        case Fact::Kind::page: return fmt::format("page {} of {}", fact.id + 1, owner());
        default: return "Return to Title";
        }
    };
    return std::string(story_key_prefix) + text();
}

std::vector<const Chance*> Labels::chances_of(const Condition& condition) const {
    std::vector<const Chance*> chances;
    for (auto [chance, end] = record_.chances.equal_range(condition.fact);
         chance != end && chances.size() < most_sources; ++chance)
        if (!condition.narrowed(chance->second.values).empty()) chances.push_back(&chance->second);
    return chances;
}

std::string Labels::key_for(const Condition& condition, Story& story) const {
    for (std::vector<Condition> left{condition}; !left.empty();) {
        const Condition next = left.back();
        left.pop_back();
        const auto [need, is_new] = story.needs.try_emplace(key_of(next), need_for(next.fact.kind));
        for (const Chance* chance : is_new ? chances_of(next) : std::vector<const Chance*>()) {
            need->second.sources.push_back(
                {of(chance->doer), map_name(chance->at.map),
                 state_.stages.at(chance->at.map).map.tiling.centre_of(chance->at.cell()),
                 place_of(chance->doer), chance->from, chance->unmet ? key_of(*chance->unmet) : ""});
            if (chance->unmet) left.push_back(*chance->unmet);
        }
    }
    return key_of(condition);
}

}  // namespace walkbake::rpg_maker
