#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace walkbake {

/// Without the white space at both ends, no-break spaces included.
[[nodiscard]] std::string_view trim(std::string_view text);
/// ASCII letters in lower case.
[[nodiscard]] std::string lower(std::string_view text);
/// The pieces between any of `separators`, trimmed, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// A decimal whole number with an optional sign, and nothing else but white space. `010` is ten.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);
/// A finite decimal number, whatever the locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// `text` with U+FFFD in place of each byte that is not valid UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view text);
/// The same, with a space for each control character but those in `kept`, since a terminal would obey them.
[[nodiscard]] std::string without_controls(std::string_view text, std::string_view kept = {});
/// `text` as a JSON string, which is also how a message shows a user's text.
[[nodiscard]] std::string quote(std::string_view text);
/// `1 cell` or `2 cells`.
[[nodiscard]] std::string counted(std::size_t count, std::string_view thing);
/// `"a", "b" and "c"`, cut short after a dozen.
[[nodiscard]] std::string quote_all(std::span<const std::string> names);
/// A remedy for an unknown name: `did you mean "x"?` if one of `known` is close, else the choices.
[[nodiscard]] std::string suggest(std::string_view unknown, std::span<const std::string> known);
/// Its two steps: the one of `known` that is closest, or null if none is close; and the words for that.
[[nodiscard]] const std::string* nearest_name(std::string_view unknown, std::span<const std::string> known);
[[nodiscard]] std::string suggestion_text(const std::string* nearest, std::span<const std::string> known);

}  // namespace walkbake
