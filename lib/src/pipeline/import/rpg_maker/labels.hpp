#pragma once

#include "record.hpp"

#include <walkbake/scene/story.hpp>

/// Events and conditions, named as the editor names them.
namespace walkbake::rpg_maker {

class Labels {
public:
    Labels(const GameState& state, const Record& record) : state_(state), record_(record) {}

    /// Null unless it is an event of a map.
    [[nodiscard]] const Event* event_of(Doer doer) const;
    [[nodiscard]] std::string name_of(Doer doer) const;
    [[nodiscard]] Place place_of(Doer doer) const;
    /// `event 3 "Lever"`.
    [[nodiscard]] std::string of(Doer doer) const;
    /// `a script in event 3 "Lever" in Map002 "Cave"`, or nothing.
    [[nodiscard]] std::string of_script(std::optional<Doer> doer) const;
    [[nodiscard]] std::string of_unknown_move(std::optional<Doer> doer) const;

    /// The key that stands for `condition`. It enters that in `story`, and the keys of its sources too.
    [[nodiscard]] std::string key_for(const Condition& condition, Story& story) const;
    [[nodiscard]] bool has_source(const Condition& condition) const { return !chances_of(condition).empty(); }

private:
    [[nodiscard]] std::string with_map(Doer doer) const;
    [[nodiscard]] std::string key_of(const Condition& condition) const;
    [[nodiscard]] std::vector<const Chance*> chances_of(const Condition& condition) const;

    const GameState& state_;
    const Record& record_;
};

}  // namespace walkbake::rpg_maker
