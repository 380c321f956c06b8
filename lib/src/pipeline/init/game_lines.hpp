#pragma once

#include "commented_json.hpp"
#include "game.hpp"

#include <algorithm>

namespace walkbake::init {

/// Keeps each guess, with the line that it is about.
struct GameLines : CommentedJson {
    std::vector<Guess> guesses;

    /// It is about the next line.
    void guess(const std::string& doubt) {
        if (doubt.empty()) return;
        comment("UNSURE: " + doubt + ".");
        guesses.push_back({static_cast<int>(std::count(text().begin(), text().end(), '\n')) + 1, doubt});
    }

    void guessed_entry(std::string_view why, const std::string& doubt, std::string_view key,
                       const std::string& value) {
        comment(why);
        guess(doubt);
        entry("", key, value);
    }
};

void write_aliases(GameLines& lines, const GamePlan& plan);

}  // namespace walkbake::init
