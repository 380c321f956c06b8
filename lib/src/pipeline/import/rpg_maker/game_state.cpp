#include "interpreter.hpp"

#include <fmt/format.h>

namespace walkbake::rpg_maker {

Stage* GameState::stage_of(int map) {
    const auto stage = stages.find(map);
    return stage == stages.end() ? nullptr : &stage->second;
}

void GameState::follow(Stage& stage) {
    const JobId own = facts.work_for(stage.review);
    stage.follow(facts);
    facts.work_for(own);
    announce(stage);
}

void GameState::announce(const Stage& stage) {
    if (!stage.changed.empty()) facts.make_due(stage.review);
}

void GameState::charge(std::size_t work) {
    steps += static_cast<std::int64_t>(work);
    if (steps > limits::story_steps)
        throw Error(place,
                    fmt::format("playing this game's events takes more than {} steps", limits::story_steps),
                    "check its maps one by one, or let its common events call each other less");
}

}  // namespace walkbake::rpg_maker
