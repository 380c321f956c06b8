#include "support/catch.hpp"

#include <walkbake/io/base64.hpp>
#include <walkbake/io/csv.hpp>

#include <random>

namespace walkbake::test {
namespace {

using Cells = std::vector<std::string>;

Cells cells_of(std::string_view text, char separator) {
    CsvRecord record;
    record.read(text, separator);
    Cells cells;
    for (const std::string_view cell : record.cells())
        cells.push_back(csv_text(cell));
    return cells;
}

}  // namespace

TEST_CASE("a record is cut at its separators, but not inside quotes") {
    CHECK(cells_of(", a b ,\"c,\n\"\"d\"\"\" ,5\" nail,\nnext", ',') ==
          Cells{"", "a b", "c,\n\"d\"", "5\" nail", ""});
    CHECK(cells_of("\"Boss\" room;1", ';') == Cells{"\"Boss\" room", "1"});
    CHECK(cells_of("\t\t1", '\t') == Cells{"", "", "1"});
    CHECK(cells_of("  \"a b\" \t 1 \"\" ", ' ') == Cells{"a b", "1", ""});

    CsvRecord record;
    record.read("1,\"open\n2,3", ',');
    CHECK(record.has_open_quote());
    record.read("1,2,,\n3", ',');
    CHECK(record.text() == "1,2,,");
    CHECK(record.filled() == 2);
}

TEST_CASE("any cells that are written as RFC 4180 says are read back") {
    std::mt19937 random(4180);
    for (int round = 0; round < 500; ++round) {
        const char separator = csv_separators[random() % csv_separators.size()];
        Cells cells(1 + random() % 5);
        std::string text;
        for (std::string& cell : cells) {
            for (std::size_t length = random() % 6; length > 0; --length)
                cell += "a,;\t| \"\n#"[random() % 9];
            cell = "<" + cell + ">";
            text += text.empty() ? "\"" : std::string{separator, '"'};
            for (const char letter : cell)
                text.append(letter == '"' ? 2 : 1, letter);
            text += '"';
        }
        REQUIRE(cells_of(text + "\nnext", separator) == cells);
    }
}

TEST_CASE("a cell's number may have a decimal comma") {
    CHECK(csv_number("-1,5") == -1.5);
    CHECK_FALSE(csv_number("1,234.5"));
    CHECK(may_group_thousands("1,250"));
    for (const char* fraction : {"0,250", "1,25", "1000,250", "1.250"})
        CHECK_FALSE(may_group_thousands(fraction));
}

TEST_CASE("base64 gives the vectors of RFC 4648") {
    const Cells vectors{"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (std::size_t length = 0; length < vectors.size(); ++length) {
        const std::string plain = std::string("foobar").substr(0, length);
        CHECK(to_base64(plain) == vectors[length]);
        const Base64Decoded decoded = from_base64("\n " + vectors[length]);
        CHECK(std::string(reinterpret_cast<const char*>(decoded.bytes.data()), decoded.bytes.size()) ==
              plain);
        CHECK_FALSE(decoded.stray);
    }
    CHECK(from_base64("Zm*v").stray == '*');
}

}  // namespace walkbake::test
