#include "pinned_routes.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "twin.hpp"

#include <cstring>

namespace walkbake::test {

TEST_CASE("pinned routes have the waypoints that b89df7f gave without an index, with one too") {
    const auto plain = [](const Grid& grid) { return *SearchIndex::build(grid); };
    CHECK(checksum_of_routes({.pinned = true}, [](const Grid&) { return std::nullopt; }) ==
          0x4E809D2C4317DB94);
    CHECK(checksum_of_routes({.pinned = true}, plain) == 0x4E809D2C4317DB94);
    const auto old = [&](const Grid& grid) { return plain(grid).for_old_records(); };
    CHECK(checksum_of_routes({.pinned = true}, old) == 0x7DEF15CFAE974363);
}

TEST_CASE("a stored index over costs opens, whatever its version") {
    const Grid grid = muddy_grid();
    SearchScratch scratch;
    for (const int version : {1, 2}) {
        CAPTURE(version);
        const std::string file =
            read_file(source_path("tests/path/stored/costs-" + std::to_string(version) + ".index"));
        std::vector<Word> words(file.size() / sizeof(Word));
        std::memcpy(words.data(), file.data(), file.size());
        CHECK(words[0] >> 32 == static_cast<Word>(version));
        const auto index = SearchIndex::open(std::as_bytes(std::span(words)), grid);
        REQUIRE(index);
        const GridSearch search(grid, *index);
        const GridSearch bare(grid);
        const Dijkstra twin(grid, {0, 1}, Moves::eight);
        for (int y = 0; y < grid.rows(); ++y) {
            CHECK(same_cost(search.find({0, 1}, {7, y}, scratch)->cost, twin.to({7, y})));
            CHECK(search.find({0, 1}, {7, y}, scratch, {.pinned = true})->turns ==
                  bare.find({0, 1}, {7, y}, scratch, {.pinned = true})->turns);
        }
    }
}

}  // namespace walkbake::test
