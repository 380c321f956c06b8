#pragma once

#include <walkbake/core/geometry.hpp>
#include <walkbake/io/error.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

/// What the events of a game come to, where its importer has followed them. All that some play can open is
/// open. What stays shut is a gate or a link whose key lies nowhere, and this says what such a key stands
/// for.
namespace walkbake {

/// It is followed by what is needed, as in `never:switch 7 "Bridge"`.
inline constexpr std::string_view story_key_prefix = "never:";

[[nodiscard]] inline bool is_story_key(std::string_view key) {
    return key.starts_with(story_key_prefix);
}

/// An event that would give a key, if some play came to it.
struct StorySource {
    std::string label;  ///< `event 3 "Lever"`.
    std::string map;
    Point at;
    Place place;
    std::vector<Cell> cells;  ///< From which it runs. None if it runs anywhere in its map.
    std::string needs = {};   ///< The key that it needs itself, if it does.
};

struct StoryNeed {
    std::string verb;  ///< What a source does to it: `sets`.
    std::vector<StorySource> sources = {};
    std::string lack = {};  ///< If there is none: `nothing sets`.
};

struct Story {
    std::map<std::string, StoryNeed, std::less<>> needs;  ///< By key.
    /// The key for returning to the title, if an event would and no play does.
    std::string missed_ending;
    bool has_finish = false;  ///< Some play comes to one.
    // What some play comes to, and is not followed. Each is empty, or the subject of "might explain that".
    std::string script;
    std::string leap;  ///< It may lead to any map.
};

struct StoryLink {
    std::string label;
    bool is_door = false;          ///< The player sets it off, and it is one transfer.
    bool is_guess = false;         ///< It may be that no real play has control where it lands.
    bool may_be_sealed = false;    ///< It is a transfer of an event that no play has come to.
    std::string fires_until = {};  ///< For one that fires on touch, a key that would let him pass.
};

struct MapStory {
    std::shared_ptr<const Story> game;
    bool is_only_shown = false;  ///< Plays come here, but in cutscenes or on board a vehicle alone.
    std::string doubt = {};      ///< As `Story::script`, of what may move him here.
    std::vector<Cell> endings = {};
    bool ends_anywhere = false;
    /// Where he may be put down though it is blocked, since it is only an event, or one takes him on.
    std::vector<Cell> perches = {};
    bool is_all_perches = false;
    std::vector<std::pair<Cell, std::string>> obstacles = {};  ///< The events that are walls.

    [[nodiscard]] bool is_perch(Bit bit) const {
        return is_all_perches ||
               std::find(perches.begin(), perches.end(), Cell{bit.x, bit.y}) != perches.end();
    }
};

}  // namespace walkbake
