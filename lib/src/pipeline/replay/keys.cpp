#include "keys.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace walkbake {
namespace {

/// Both in the order of the bits of `Keys`.
constexpr std::array<std::string_view, 4> arrow_names{"left", "right", "up", "down"};
constexpr std::array<std::string_view, 4> wasd_names{"a", "d", "w", "s"};

/// Whether two words are SDL's name for one key, as `left shift` and `page up` are. Neither then steers.
bool is_one_key(const std::string& first, const std::string& second) {
    constexpr std::array<std::string_view, 9> paired{"shift", "ctrl", "control", "alt",    "meta",
                                                     "super", "gui",  "windows", "command"};
    const bool is_paired = std::find(paired.begin(), paired.end(), second) != paired.end();
    return first == "page" || ((first == "left" || first == "right") && is_paired);
}

/// In lower case, and without what libraries and action maps put round the name of a key.
std::string bare_key_name(std::string_view name) {
    std::string bare = lower(name.substr(name.find_last_of(".:") + 1));
    std::erase(bare, '_');
    for (const std::string_view prefix :
         {"sdlscancode", "sdlk", "vk", "ui", "move", "walk", "dpad", "dp", "arrow", "key", "k"})
        if (bare.starts_with(prefix)) bare.erase(0, prefix.size());
    for (const std::string_view suffix : {"pressed", "held", "key", "arrow"})
        if (bare.ends_with(suffix)) bare.resize(bare.size() - suffix.size());
    return bare;
}

}  // namespace

Point Keys::direction() const {
    const auto held = [this](int key) { return static_cast<int>((bits >> key) & 1); };
    return {held(1) - held(0), held(3) - held(2)};
}

std::optional<Keys> steering_key(std::string_view name) {
    const std::string bare = bare_key_name(name);
    for (unsigned key = 0; key < arrow_names.size(); ++key) {
        if (bare == arrow_names[key] || bare == wasd_names[key]) return Keys{1U << key};
        if (!bare.starts_with(arrow_names[key])) continue;
        const std::string_view rest = std::string_view(bare).substr(arrow_names[key].size());
        for (unsigned other = 0; other < arrow_names.size(); ++other)
            if (other / 2 != key / 2 && rest == arrow_names[other]) return Keys{1U << key | 1U << other};
    }
    return std::nullopt;
}

std::optional<std::string> misspelt_direction(std::string_view name) {
    const std::string bare = bare_key_name(name);
    const std::vector<std::string> directions(arrow_names.begin(), arrow_names.end());
    const std::string* nearest = bare.size() > 1 ? nearest_name(bare, directions) : nullptr;
    if (nearest == nullptr || bare.size() > nearest->size() + 1) return std::nullopt;  // As `RightAlt` is.
    // `fight` and `light` are as near to `right`, and are meant.
    const bool is_shuffled = std::is_permutation(bare.begin(), bare.end(), nearest->begin(), nearest->end());
    if (bare.front() != nearest->front() && !is_shuffled) return std::nullopt;
    return fmt::format("write {}, or another name if it does not steer", quote(*nearest));
}

void refuse_initials(std::span<const std::string> names, const Place& place) {
    for (const std::string& name : names) {
        if (lower(name) == "u" || lower(name) == "l" || lower(name) == "r")
            throw Error(place,
                        fmt::format("cannot tell whether D means down or right, beside {}", quote(name)),
                        "write up, down, left and right");
    }
}

std::vector<std::string_view> key_names_in(std::string_view text) {
    std::vector<std::string_view> names;
    for (const std::string_view piece : split(text, "+,;|&-[](){}'\"")) {
        const std::size_t first = names.size();
        for (const std::string_view word : split(piece, " \t")) {
            if (word.empty() || lower(word) == "none") continue;
            if (names.size() > first && is_one_key(lower(names.back()), lower(word))) {
                names.back() = {names.back().data(), word.data() + word.size()};
            } else {
                names.push_back(word);
            }
        }
    }
    return names;
}

Keys parse_keys(std::string_view text, const std::function<Place()>& place) {
    Keys keys;
    for (const std::string_view name : key_names_in(text)) {
        const std::optional<Keys> key = steering_key(name);
        if (!key)
            throw Error(
                place(), "unknown direction key " + quote(name),
                suggest(lower(name), std::vector<std::string>(arrow_names.begin(), arrow_names.end())));
        keys.bits |= key->bits;
    }
    return keys;
}

Point direction_of(double dx, double dy) {
    const double longer = std::max(std::abs(dx), std::abs(dy));
    if (longer <= limits::coordinate && dx == std::floor(dx) && dy == std::floor(dy))
        return {static_cast<int>(dx), static_cast<int>(dy)};
    return {static_cast<int>(std::lround(dx / longer * limits::coordinate)),
            static_cast<int>(std::lround(dy / longer * limits::coordinate))};
}

Displacement displacement_of(double dx, double dy, const std::function<Place()>& place) {
    if (const auto by = Displacement::pixels(dx, dy)) return *by;
    throw Error(place(), fmt::format("a move by ({}, {}) is too fast", dx, dy),
                fmt::format("give at most {} pixels a frame along each axis", limits::speed));
}

}  // namespace walkbake
