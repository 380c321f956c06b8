#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

/// What the names that a team gave its layers, objects and fields say about them.
namespace walkbake::init {

/// `destMap`, `dest_map` and `Dest Map 2` all give `dest` and `map`.
[[nodiscard]] std::vector<std::string> words_of(std::string_view name);

/// Whether a word of `name` is one of `wanted`, or its plural. One that ends in `*` is the start of a word.
[[nodiscard]] bool has_word(std::string_view name, std::initializer_list<std::string_view> wanted);

/// Whether it has words, and each is one of `wanted`.
[[nodiscard]] bool has_only_words(std::string_view name, std::initializer_list<std::string_view> wanted);

/// `enemy_collision` or `camera walls`: it does not hold the player up.
[[nodiscard]] bool is_for_others(std::string_view name);
/// `collision` or `solid`: it says that something blocks, and nothing else.
[[nodiscard]] bool means_blocking(std::string_view name);
/// `wall` or `obstacle`: it blocks, but may be only the art of that.
[[nodiscard]] bool means_wall(std::string_view name);
/// `trees` or `water`: it blocks in most games, unless something else says what does.
[[nodiscard]] bool means_scenery(std::string_view name);
/// `breakable` or `secret`: it gives way, sooner or later.
[[nodiscard]] bool means_yielding(std::string_view name);
/// `walkable` or `no_collision`.
[[nodiscard]] bool means_open(std::string_view name);
/// `warp` or `door`.
[[nodiscard]] bool means_passage(std::string_view name);
/// `target` or `to`.
[[nodiscard]] bool means_destination(std::string_view name);
/// `spawn` or `entrance`.
[[nodiscard]] bool means_arrival(std::string_view name);

/// `dest_x` and `dest_y`, or `tx` and `ty`, or `toCol` and `toRow`.
[[nodiscard]] bool are_axes(const std::string& x, const std::string& y);

/// `wall*` for `wall12`, as a pick has it.
[[nodiscard]] std::string pattern_for_numbered(const std::string& name);

/// Nothing unless `value` is a yes or a no.
[[nodiscard]] std::optional<bool> truth_of(std::string_view value);

}  // namespace walkbake::init
