#pragma once

#include <walkbake/import/pick.hpp>

/// `{key}` in a text stands for what `parse` read by that name, or else for a field of the matched piece, or
/// else for its `type`, `name`, `id`, `layer`, `level`, `tile` or `tileset`.
namespace walkbake {

struct FilledText {
    /// At least one: a placeholder that stands alone gives every item of a list.
    std::vector<std::string> texts;
    /// If not, a placeholder without a value still stands in the text.
    bool complete = true;
};

[[nodiscard]] bool has_placeholder(std::string_view text);

/// An empty value counts as none.
[[nodiscard]] FilledText fill_in(std::string_view text, const Match& match);

/// The items of a list are joined by commas, and an empty value counts. Nothing if a key is missing.
[[nodiscard]] std::optional<std::string> fill_in_joined(std::string_view text, const Match& match);

/// `text` with a `*` for each placeholder.
[[nodiscard]] std::string starred(std::string_view text);

/// A pick whose values were filled in from another object.
struct TargetPick {
    Pick pick;
    bool complete = true;  ///< If not, it matches nothing.
    /// Set if it follows a reference to an object of this map, whose id other maps use as well.
    std::optional<std::string> home = {};
};

[[nodiscard]] TargetPick fill_in(const Pick& pick, const Match& match);

}  // namespace walkbake
