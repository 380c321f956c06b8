#pragma once

#include <walkbake/io/error.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace walkbake {

/// Whether two texts are the same but for the case of ASCII letters.
[[nodiscard]] bool equal_ignoring_case(std::string_view a, std::string_view b);

/// One spelling for all texts that a literal `Pattern` takes for the same.
[[nodiscard]] std::string normal_value(std::string_view text);

/// What a text must look like. Letter case and outer spaces do not matter, and a pattern without wildcards
/// also takes any spelling of the same number. Copies are cheap.
///
/// A match never goes back in the text: it takes one step a character, for every 64 characters of the
/// longest stretch of the pattern between two `*`.
class Pattern {
public:
    static constexpr std::size_t max_bytes = 65'536;

    /// The text that one `{name}` took.
    struct Field {
        std::string name;
        std::string text;
    };
    using Fields = std::vector<Field>;

    /// Takes only the empty text.
    Pattern() = default;
    /// Every character stands for itself.
    [[nodiscard]] static Pattern literal(std::string_view text);
    /// `*` is any run of characters and `?` is one. Throws at `place` past `max_bytes`.
    [[nodiscard]] static Pattern wildcards(std::string_view text, const Place& place);
    /// Likewise, and each `{name}` is a `*` whose text is kept.
    [[nodiscard]] static Pattern with_fields(std::string_view text, const Place& place);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] bool is_literal() const { return !stretches_; }

    [[nodiscard]] bool matches(std::string_view value) const;
    /// Nothing unless it covers all of `value`. From the left, each `*` and field takes as little as it can.
    [[nodiscard]] std::optional<Fields> read(std::string_view value) const;
    /// Whether something is written before the first field, and `value` fits that far.
    [[nodiscard]] bool fits_start_of(std::string_view value) const;

private:
    struct Stretch;

    [[nodiscard]] static Pattern compile(std::string_view text, bool has_fields, const Place& place);
    /// How many stretches fit in turn. All of them, if the pattern covers `value`.
    [[nodiscard]] std::size_t scan(std::string_view value, Fields* fields) const;

    std::string text_;
    std::optional<double> number_;
    std::shared_ptr<const std::vector<Stretch>> stretches_;
};

/// For one use of a pattern with wildcards.
[[nodiscard]] inline bool matches_pattern(std::string_view pattern, std::string_view text) {
    return Pattern::wildcards(pattern, {}).matches(text);
}

}  // namespace walkbake
