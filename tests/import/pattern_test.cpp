#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/import/pattern.hpp>

namespace walkbake::test {
namespace {

/// The plain twin: it tries every length for each gap, shortest first. `@` stands for a field.
bool backtracks_to_fit(std::string_view pattern, std::string_view text, std::vector<std::string>& fields) {
    if (pattern.empty()) return text.empty();
    if (pattern[0] != '*' && pattern[0] != '@') {
        return !text.empty() && (pattern[0] == '?' || pattern[0] == text[0]) &&
               backtracks_to_fit(pattern.substr(1), text.substr(1), fields);
    }
    for (std::size_t taken = 0; taken <= text.size(); ++taken) {
        if (!backtracks_to_fit(pattern.substr(1), text.substr(taken), fields)) continue;
        if (pattern[0] == '@') fields.insert(fields.begin(), std::string(text.substr(0, taken)));
        return true;
    }
    return false;
}

std::string random_word(Random& random, std::string_view letters, int most) {
    std::string word;
    for (int i = random.between(0, most); i > 0; --i)
        word += letters[random.next() % letters.size()];
    return word;
}

}  // namespace

TEST_CASE("a pattern reads what a backtracking twin reads") {
    Random random(11);
    int fitted = 0;
    for (int round = 0; round < 4000; ++round) {
        const std::string plain = random_word(random, "aab,?*@@", 6);
        const std::string text = random_word(random, "aab,", 9);
        std::string written;
        for (const char c : plain)
            written += c == '@' ? "{f}" : std::string(1, c);
        CAPTURE(written, text);

        std::vector<std::string> expected;
        const auto read = Pattern::with_fields(written, {}).read(text);
        REQUIRE(read.has_value() == backtracks_to_fit(plain, text, expected));
        std::vector<std::string> fields;
        for (const Pattern::Field& field : read.value_or(Pattern::Fields()))
            fields.push_back(field.text);
        REQUIRE(fields == expected);
        fitted += read ? 1 : 0;
    }
    CHECK(fitted > 500);
}

TEST_CASE("a pattern counts characters, and minds neither letter case nor a number's spelling") {
    CHECK(matches_pattern("t?r", "TÜR"));
    CHECK_FALSE(matches_pattern("t??r", "tür"));
    CHECK(matches_pattern("*?壁", "a壁"));
    CHECK_FALSE(matches_pattern("*?壁", "壁"));
    CHECK(matches_pattern("1", " 1.0 "));
    CHECK_FALSE(matches_pattern("", "a"));
    CHECK_FALSE(Pattern::literal("a*").matches("ab"));
    CHECK(error_of([] { (void)Pattern::with_fields("{map", {}); }) == Containing{"does not start a field"});
}

TEST_CASE("a pattern that would make a backtracking matcher run for ever is decided") {
    std::string stars;
    for (int i = 0; i < 200; ++i)
        stars += "*a";
    const std::string text(20'000, 'a');
    CHECK_FALSE(matches_pattern(stars + "*b*", text));
    CHECK(matches_pattern(stars, text));

    const std::string long_stretch = "*" + std::string(70, 'a') + "?" + std::string(70, 'a') + "b*";
    CHECK_FALSE(matches_pattern(long_stretch, text));
    CHECK(matches_pattern(long_stretch, text + "bc"));
}

}  // namespace walkbake::test
