#include "vocabulary.hpp"

#include <walkbake/io/strings.hpp>

#include <algorithm>

namespace walkbake::init {
namespace {

bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

bool is_small(char c) {
    return (c >= 'a' && c <= 'z') || (c & 0x80) != 0;
}

bool is_negated(std::string_view name) {
    return has_word(name, {"no", "not", "non"});
}

bool names_walking(std::string_view name) {
    return has_word(name, {"walk", "walkable", "passable", "traversable", "navigable"});
}

bool names_blocking(std::string_view name) {
    return has_word(name, {"collis*", "collid*", "colis*", "kollis*", "solid", "blocked", "blocking",
                           "blocker", "impassable", "unwalkable", "nowalk", "hitbox"});
}

}  // namespace

std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words;
    char previous = ' ';
    for (const char letter : name) {
        if (is_capital(letter) || is_small(letter)) {
            const bool goes_on = is_capital(previous) || (is_small(previous) && is_small(letter));
            if (!goes_on) words.emplace_back();
            words.back() += lower({&letter, 1});
        }
        previous = letter;
    }
    return words;
}

bool has_word(std::string_view name, std::initializer_list<std::string_view> wanted) {
    for (const std::string& word : words_of(name)) {
        for (const std::string_view each : wanted) {
            if (each.ends_with('*') && word.starts_with(each.substr(0, each.size() - 1))) return true;
            if (word == each || word == std::string(each) + "s") return true;
        }
    }
    return false;
}

bool has_only_words(std::string_view name, std::initializer_list<std::string_view> wanted) {
    const std::vector<std::string> words = words_of(name);
    return !words.empty() && std::all_of(words.begin(), words.end(),
                                         [&](const std::string& word) { return has_word(word, wanted); });
}

bool is_for_others(std::string_view name) {
    return has_word(name, {"enemy", "enemies", "npc", "monster", "mob", "camera", "bullet", "projectile",
                           "light", "sight", "trigger", "sensor"}) &&
           !has_word(name, {"player", "hero"});
}

bool means_blocking(std::string_view name) {
    if (is_for_others(name)) return false;
    return is_negated(name) ? names_walking(name) : names_blocking(name);
}

bool means_wall(std::string_view name) {
    const bool is_backdrop = has_word(name, {"top", "background", "bg", "back", "deco*", "shadow"});
    return !is_negated(name) && !is_backdrop && !is_for_others(name) &&
           has_word(name, {"wall", "obstacle", "barrier", "block", "fence", "boundary", "boundaries"});
}

bool means_scenery(std::string_view name) {
    return has_only_words(
        name, {"tree", "rock", "boulder", "water", "lava", "cliff", "building", "house", "furniture"});
}

bool means_yielding(std::string_view name) {
    return has_word(name, {"secret", "push*", "break*", "destruct*", "bombable", "cracked"});
}

bool means_open(std::string_view name) {
    return is_negated(name) ? names_blocking(name) : names_walking(name);
}

bool means_passage(std::string_view name) {
    return has_word(name, {"warp*", "door*", "portal", "exit", "teleport*", "stair*", "ladder", "transition",
                           "transfer", "gateway", "passage", "link", "entrance", "elevator", "lift", "goto"});
}

bool means_destination(std::string_view name) {
    return has_word(name, {"dest*", "target", "to", "next", "map", "level", "room", "scene", "zone", "lead"});
}

bool means_arrival(std::string_view name) {
    return has_word(name, {"spawn*", "start", "entry", "entrance", "arrival", "landing", "dest*", "player"});
}

bool are_axes(const std::string& x, const std::string& y) {
    const std::string across = lower(x);
    for (const auto& [first, second] : {std::pair{"x", "y"}, {"column", "row"}, {"col", "row"}}) {
        const std::string_view word = first;
        for (std::size_t at = across.find(word); at != across.npos; at = across.find(word, at + 1))
            if (std::string(across).replace(at, word.size(), second) == lower(y)) return true;
    }
    return false;
}

std::string pattern_for_numbered(const std::string& name) {
    const std::size_t end = name.find_last_not_of("0123456789") + 1;
    return end == name.size() || end == 0 ? name : name.substr(0, end) + "*";
}

std::optional<bool> truth_of(std::string_view value) {
    const std::string word = lower(trim(value));
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    return std::nullopt;
}

}  // namespace walkbake::init
