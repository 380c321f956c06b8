#include "map/made_maps.hpp"
#include "runtime/store/format.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <walkbake/io/input.hpp>
#include <walkbake/store/write.hpp>

namespace walkbake::test {
namespace {

std::vector<std::byte> file_of(const Mask& mask, const NamedBody& body, const Grid& grid,
                               std::span<const Link> links = {}) {
    const FreeSpace space = free_space(mask, body.body);
    std::vector<std::byte> bytes;
    write_baked_map(
        {.mask = mask, .bodies = {{body, space, grid}}, .links = links},
        [&](std::span<const std::byte> piece) { bytes.insert(bytes.end(), piece.begin(), piece.end()); });
    return bytes;
}

std::uint32_t version_of(const std::vector<std::byte>& file) {
    return reinterpret_cast<const wbk::Header*>(file.data())->version;
}

const std::vector<Link> some_links{
    {"stairs", {12, 4}, {{drawn({"##"})}, {1, 0}}, 3, false, "cellar", Point{-5, 40}, 2.5, {"inn:key"}},
    {.name = "", .anywhere = true, .to_map = "nowhere"}};

}  // namespace

TEST_CASE("tiles and links come back from a file as they went in") {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Random random(seed);
        Tiles tiles = random_tiles(random, {random.between(1, 80), random.between(1, 9)});
        if (seed % 2 == 0) tiles.tiling.diamond = Size{64, 32};
        const Grid grid = grid_of(tiles);
        const auto file = file_of({tiles.blocked}, {"point", "", Body()}, grid, some_links);
        const Map map = *Map::open(file);
        CHECK(map.links() == some_links);
        CHECK(map.tiling()->diamond == tiles.tiling.diamond);
        for (const Grid& again : {**map.body().grid(), *BakedMap::open(file)->grid()}) {
            CHECK(again.regions.count == grid.regions.count);
            for (int i = 0; i < tiles.tiling.cells.area(); ++i) {
                const Cell cell{i % grid.columns(), i / grid.columns()};
                REQUIRE(again.exits(cell) == grid.exits(cell));
                REQUIRE(again.cost(cell) == grid.cost(cell));
                REQUIRE(again.stand_in(cell) == grid.stand_in(cell));
            }
        }
    }
}

TEST_CASE("a file has version 2 just where a reader of version 1 would misread it") {
    const Mask mask{Bitmap({8, 8})};
    const auto version_for = [&](const Body& body) {
        return version_of(file_of(mask, {"hero", "", body}, *bake_grid(mask, body, {}), some_links));
    };
    CHECK(version_for(*Body::box({4, 4})) == 1);
    CHECK(version_for(*Body::box({4, 4})->anchored_at({2, 3})) == 2);
    CHECK(version_of(file_of(mask, {}, grid_of(Tiles{plain_tiling({8, 8}, {16, 16}), mask.solid}))) == 2);
}

TEST_CASE("a side that leads off the map is damage, whatever the checksums say") {
    Tiles tiles{plain_tiling({3, 3}, {16, 16}), Bitmap({3, 3})};
    Grid grid = grid_of(tiles);
    grid.tiling->sides.edit()[8] |= side::down;
    CHECK(Map::open(file_of({tiles.blocked}, {}, grid)).status() == Status::damaged);
}

TEST_CASE("stored files of version 2 open whole") {
    const InputFile tiles = InputFile::open(source_path("tests/store/stored/version-2-tiles.wbk"));
    const Map ledge = *Map::open(tiles.bytes());
    const Grid& grid = **ledge.body().grid();
    CHECK(ledge.size() == Size{48, 24});
    CHECK(grid.walkable == drawn({"###", "#.#", "###"}));
    CHECK(grid.exits({0, 0}) == (side::right | side::down));
    CHECK(grid.exits({0, 1}) == side::down);
    CHECK(grid.cost({2, 2}) == 3);
    CHECK(ledge.links() == some_links);

    const InputFile anchored = InputFile::open(source_path("tests/store/stored/version-2-anchor.wbk"));
    const Map room = *Map::open(anchored.bytes());
    CHECK(room.body().body() == *Body::box({4, 2})->anchored_at({2, 5}));
    CHECK(bounds((*room.body().free_space())->open) == Rect{2, 5, 13, 7});
}

}  // namespace walkbake::test
