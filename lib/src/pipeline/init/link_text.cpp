#include "links.hpp"
#include "words.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace walkbake::starter {
namespace {

constexpr std::string_view token_ends = " \t,;:|#@=()[]\"'";

std::vector<std::string_view> tokens_of(std::string_view text) {
    std::vector<std::string_view> tokens = split(text, token_ends);
    std::erase(tokens, std::string_view());
    return tokens;
}

/// A value with its destination taken out.
struct Reading {
    std::string pattern;  ///< Up to the destination's last part.
    std::string tail;     ///< A pattern for the rest.
    Way way;
};

std::optional<Reading> read_destination(const Atlas& atlas, std::size_t from, std::string_view text) {
    if (text.find_first_of("*?{}\n") != text.npos) return std::nullopt;
    const std::vector<std::string_view> tokens = tokens_of(text);
    const auto end_of = [](std::string_view token) { return token.data() + token.size(); };
    const auto before = [&](std::size_t i) { return std::string(end_of(tokens[i - 1]), tokens[i].data()); };
    const auto coordinate = [&](std::size_t i) -> std::optional<int> {
        const auto number = i < tokens.size() ? parse_number(tokens[i]) : std::nullopt;
        if (!number || std::abs(*number) > limits::coordinate) return std::nullopt;
        return static_cast<int>(std::floor(*number));
    };
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const auto map = atlas.map_named(tokens[i]);
        if (!map) continue;
        Reading reading{
            std::string(text.data(), tokens[i].data()) + "{map}" + before(i + 1), "", {from, *map}};
        std::size_t last = i + 1;
        if (coordinate(i + 1) && coordinate(i + 2)) {
            reading.way.position = Point{*coordinate(i + 1), *coordinate(i + 2)};
            reading.pattern += "{x}" + before(++last) + "{y}";
        } else if (atlas.point_named(*map, tokens[i + 1]) != nullptr) {
            reading.way.point = tokens[i + 1];
            reading.pattern += "{point}";
        } else {
            continue;
        }
        const bool goes_on = last + 1 < tokens.size();
        reading.tail = goes_on ? before(last + 1) + "*" : std::string(end_of(tokens[last]), end_of(text));
        return reading;
    }
    return std::nullopt;
}

/// The values of one field that share a pattern.
struct Form {
    std::vector<std::string> tails;
    std::vector<Way> ways;
};

/// `act1` and `act20` are one field, `act*`.
std::string family_of(const std::string& field) {
    const std::size_t end = field.find_last_not_of("0123456789") + 1;
    return end == field.size() || end == 0 ? field : field.substr(0, end) + "*";
}

}  // namespace

std::optional<LinkRule> link_by_text(const Atlas& atlas, const Kind& kind) {
    std::map<std::pair<std::string, std::string>, Form> forms;  // By field and pattern.
    for (const Found& found : kind.members) {
        for (const SurveyField& field : found.object->fields) {
            const std::optional<Reading> reading = read_destination(atlas, found.map, trim(field.value));
            if (!reading) continue;
            Form& form = forms[{family_of(field.name), reading->pattern}];
            form.ways.push_back(reading->way);
            if (std::find(form.tails.begin(), form.tails.end(), reading->tail) == form.tails.end())
                form.tails.push_back(reading->tail);
        }
    }
    const auto commonest = std::max_element(forms.begin(), forms.end(), [](const auto& a, const auto& b) {
        return a.second.ways.size() < b.second.ways.size();
    });
    if (commonest == forms.end()) return std::nullopt;
    const auto& [field, pattern] = commonest->first;
    Form& form = commonest->second;
    const bool has_position = form.ways.front().position.has_value();
    const std::string names = kind.label + " " + field + " " + pattern.substr(0, pattern.find('{'));
    if (!has_position && !means_passage(names) && !means_destination(field)) return std::nullopt;

    // The first pattern that fits is taken, and one without a tail fits them all.
    std::sort(form.tails.rbegin(), form.tails.rend());
    std::vector<std::string> patterns;
    for (const std::string& tail : form.tails)
        patterns.push_back(quote(pattern + tail));
    return LinkRule{
        fmt::format(R"({}, "parse": {{{}: [{}]}})", kind.pick, quote(field), fmt::join(patterns, ", ")),
        has_position ? R"("{map}:{x},{y}")" : R"("{map}:{point}")",
        fmt::format("In {} {} objects, the text of {} names a map and a place in it.", form.ways.size(),
                    quote(kind.label), quote(field)),
        form.ways};
}

}  // namespace walkbake::starter
