#include <walkbake/core/bitmap.hpp>
#include <walkbake/import/pattern.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace walkbake {
namespace {

/// The bytes of one UTF-8 character, packed, with an ASCII letter in lower case.
using Letter = std::uint32_t;
constexpr Letter any_letter = UINT32_MAX;
constexpr std::size_t no_offset = std::string_view::npos;

char folded(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

bool continues_letter(char c) {
    return (c & 0xC0) == 0x80;
}

/// Moves `at` past the letter.
Letter take_letter(std::string_view text, std::size_t& at) {
    Letter letter = static_cast<unsigned char>(folded(text[at++]));
    while (at < text.size() && continues_letter(text[at]))
        letter = letter << 8 | static_cast<unsigned char>(text[at++]);
    return letter;
}

/// Where the last `count` letters of `text` start.
std::size_t start_of_last(std::string_view text, std::size_t count) {
    std::size_t at = text.size();
    while (count > 0 && at > 0) {
        if (!continues_letter(text[--at])) --count;
    }
    return count == 0 ? at : no_offset;
}

}  // namespace

/// What stands between two gaps of a pattern, where a gap is a `*` or a field.
struct Pattern::Stretch {
    std::string field = {};  ///< The name of the gap before it; empty for a `*`.
    std::vector<Letter> letters = {};
    /// For each distinct letter, a bit for each place that it may take. The first row is for all others.
    std::vector<std::vector<Word>> places = {};
    std::array<std::uint16_t, 128> ascii_rows = {};
    std::map<Letter, std::uint16_t> other_rows = {};

    void index() {
        places.emplace_back(letters.size() / word_bits + 1);
        for (std::size_t i = 0; i < letters.size(); ++i) {
            if (letters[i] == any_letter) places.front()[i / word_bits] |= Word{1} << (i % word_bits);
        }
        for (std::size_t i = 0; i < letters.size(); ++i) {
            std::uint16_t& row =
                letters[i] < ascii_rows.size() ? ascii_rows[letters[i]] : other_rows[letters[i]];
            if (row == 0) {
                row = static_cast<std::uint16_t>(places.size());
                places.push_back(places.front());
            }
            places[row][i / word_bits] |= Word{1} << (i % word_bits);
        }
    }

    [[nodiscard]] const std::vector<Word>& places_of(Letter letter) const {
        if (letter < ascii_rows.size()) return places[ascii_rows[letter]];
        const auto known = other_rows.find(letter);
        return places[known == other_rows.end() ? 0 : known->second];
    }

    /// Where it ends, if it fits at `at`.
    [[nodiscard]] std::size_t fit(std::string_view text, std::size_t at) const {
        for (const Letter wanted : letters) {
            if (at == text.size()) return no_offset;
            const Letter letter = take_letter(text, at);
            if (letter != wanted && wanted != any_letter) return no_offset;
        }
        return at;
    }

    /// Where its first occurrence from `at` on ends.
    /// Shift-and: Baeza-Yates and Gonnet, "A new approach to text searching", CACM, 1992.
    [[nodiscard]] std::size_t find(std::string_view text, std::size_t at) const {
        if (letters.empty()) return at;
        const std::size_t last = letters.size() - 1;
        // Bit i: the text so far ends in letters 0 to i. Few stretches need more than the first word.
        Word fitting = 0;
        std::vector<Word> further(last / word_bits);
        while (at < text.size()) {
            const Word* allowed = places_of(take_letter(text, at)).data();
            Word carry = fitting >> (word_bits - 1);
            Word top = fitting = (fitting << 1 | 1) & *allowed;
            for (Word& word : further) {
                const Word shifted = word << 1 | carry;
                carry = word >> (word_bits - 1);
                top = word = shifted & *++allowed;
            }
            if ((top >> (last % word_bits) & 1) != 0) return at;
        }
        return no_offset;
    }
};

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return folded(x) == folded(y); });
}

std::string normal_value(std::string_view text) {
    const auto number = parse_number(text);
    // Adding zero turns -0 into 0.
    return number ? fmt::format("{}", *number + 0.0) : lower(trim(text));
}

Pattern Pattern::literal(std::string_view text) {
    Pattern pattern;
    pattern.text_ = trim(text);
    pattern.number_ = parse_number(text);
    return pattern;
}

Pattern Pattern::wildcards(std::string_view text, const Place& place) {
    return compile(text, false, place);
}

Pattern Pattern::with_fields(std::string_view text, const Place& place) {
    return compile(text, true, place);
}

Pattern Pattern::compile(std::string_view text, bool has_fields, const Place& place) {
    Pattern pattern = literal(text);
    text = trim(text);
    if (text.find_first_of(has_fields ? "*?{" : "*?") == no_offset) return pattern;
    if (text.size() > max_bytes)
        throw Error(place, fmt::format("a pattern is at most {} bytes", max_bytes), "shorten it with a *");

    std::vector<Stretch> stretches(1);
    for (std::size_t at = 0; at < text.size();) {
        if (has_fields && text[at] == '{') {
            const std::size_t close = text.find_first_of("{}", at + 1);
            if (close == no_offset || text[close] != '}' || close == at + 1) {
                throw Error(place, "a { in " + quote(text) + " does not start a field",
                            "write a field as {name}, and ? for a brace in the text");
            }
            stretches.push_back({std::string(text.substr(at + 1, close - at - 1))});
            at = close + 1;
        } else if (const Letter letter = take_letter(text, at); letter == '*') {
            stretches.emplace_back();
        } else {
            stretches.back().letters.push_back(letter == '?' ? any_letter : letter);
        }
    }
    for (Stretch& stretch : stretches)
        stretch.index();
    pattern.stretches_ = std::make_shared<const std::vector<Stretch>>(std::move(stretches));
    return pattern;
}

// The earliest place for a stretch leaves the most room for the rest, so no later one needs trying.
std::size_t Pattern::scan(std::string_view value, Fields* fields) const {
    const std::vector<Stretch>& stretches = *stretches_;
    std::size_t at = stretches.front().fit(value, 0);
    if (at == no_offset || (stretches.size() == 1 && at != value.size())) return 0;
    for (std::size_t i = 1; i < stretches.size(); ++i) {
        const Stretch& stretch = stretches[i];
        const bool is_last = i + 1 == stretches.size();
        const std::size_t end = is_last ? value.size() : stretch.find(value, at);
        if (end == no_offset) return i;
        const std::size_t start = start_of_last(value.substr(0, end), stretch.letters.size());
        if (start == no_offset || start < at || stretch.fit(value, start) == no_offset) return i;
        if (fields && !stretch.field.empty())
            fields->push_back({stretch.field, std::string(trim(value.substr(at, start - at)))});
        at = end;
    }
    return stretches.size();
}

bool Pattern::matches(std::string_view value) const {
    value = trim(value);
    if (stretches_) return scan(value, nullptr) == stretches_->size();
    return equal_ignoring_case(value, text_) || (number_ && number_ == parse_number(value));
}

std::optional<Pattern::Fields> Pattern::read(std::string_view value) const {
    Fields fields;
    const bool covers = stretches_ ? scan(trim(value), &fields) == stretches_->size() : matches(value);
    return covers ? std::optional(std::move(fields)) : std::nullopt;
}

bool Pattern::fits_start_of(std::string_view value) const {
    if (!stretches_) return false;
    const auto first_field = std::find_if(stretches_->begin(), stretches_->end(),
                                          [](const Stretch& stretch) { return !stretch.field.empty(); });
    const bool has_lead = std::any_of(stretches_->begin(), first_field,
                                      [](const Stretch& stretch) { return !stretch.letters.empty(); });
    return has_lead &&
           scan(trim(value), nullptr) >= static_cast<std::size_t>(first_field - stretches_->begin());
}

}  // namespace walkbake
