#include "made_maps.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <walkbake/export/export.hpp>
#include <walkbake/io/parallel.hpp>
#include <walkbake/store/write.hpp>
#include <walkbake/world/routing.hpp>

#include <cstring>
#include <set>

namespace walkbake::test {
namespace {

/// Grows from `start` until nothing changes, by the steps of `grid`.
Bitmap walked_from(const Grid& grid, Point start) {
    Bitmap reached(grid.walkable.size());
    if (grid.walkable.test(start)) reached.set(start.x, start.y);
    for (std::int64_t count = 0; std::exchange(count, count_set(reached)) != count_set(reached);) {
        for (int i = 0; i < reached.size().area() * 4; ++i) {
            const Cell cell{i / 4 % reached.width(), i / 4 / reached.width()};
            const Sides one = side::each[i % 4];
            if (!reached.test(cell.x, cell.y) || (grid.exits(cell) & one) == 0) continue;
            const Point next = Point{cell.x, cell.y} + side::step(one);
            reached.set((next.x + reached.width()) % reached.width(), next.y);
        }
    }
    return reached;
}

std::optional<Point> closest_of(const Bitmap& bits, Point to) {
    const auto distance = [to](Point p) { return (p.x - to.x) * (p.x - to.x) + (p.y - to.y) * (p.y - to.y); };
    std::optional<Point> best;
    for (int y = 0; y < bits.height(); ++y)
        for (int x = 0; x < bits.width(); ++x)
            if (bits.test(x, y) && (!best || distance({x, y}) < distance(*best))) best = Point{x, y};
    return best;
}

std::vector<Word> words_of(const std::string& bytes) {
    std::vector<Word> words(bytes.size() / sizeof(Word) + 1);
    std::memcpy(words.data(), bytes.data(), bytes.size());
    return words;
}

}  // namespace

TEST_CASE("a map says what is connected and what is nearest as a plain search does") {
    for (std::uint64_t seed = 1; seed <= 24; ++seed) {
        INFO(seed);
        Random random(seed);
        const bool has_tiles = seed % 2 == 0;
        Map map = *Map::make(has_tiles ? MapParts{random_tiles(random, {12, 9})}
                                       : MapParts{Mask{noise(random, {24, 16}, 12)}});
        const MapBody& body = **map.add_body(
            {"hero", "", has_tiles ? Body() : random_anchored_body(random, 2)}, {.cell_size = 1});
        const Grid& grid = **body.grid();
        const Point from = random.point_in(Rect::at({}, map.size()));
        const Bitmap reached = walked_from(grid, map.lattice().bit_at(from).index());
        for (int query = 0; query < 20; ++query) {
            const Point to = random.point_in(Rect::at({}, map.size()).grown(4));
            const Point bit = map.lattice().bit_at(to).index();
            CHECK(*body.fits(to) == grid.walkable.test(bit));
            CHECK(*body.connected(from, to) == reached.test(bit));
            for (const bool from_start : {false, true}) {
                const auto wanted = closest_of(from_start ? reached : grid.walkable, bit);
                const auto found = body.nearest_free(to, from_start ? std::optional(from) : std::nullopt);
                REQUIRE(static_cast<bool>(found) == wanted.has_value());
                if (wanted) CHECK(*found == (*wanted == bit ? to : map.lattice().pixel_of(Bit::at(*wanted))));
            }
        }
    }
}

TEST_CASE("a map refuses parts that searches could not trust") {
    Random random(1);
    Tiles tiles{plain_tiling({4, 3}, {8, 8}), Bitmap({4, 3})};
    Map map = *Map::make({tiles});
    CHECK(map.add_body({"ogre", "", *Body::box({2, 2})}).status() == Status::invalid_argument);
    tiles.tiling.sides.edit()[0] |= side::up;
    CHECK(Map::make({tiles}).status() == Status::invalid_argument);
    CHECK(Map::make({Mask{}}).status() == Status::too_large);
    CHECK(Map::make({.solid = Mask{Bitmap({4, 4})}, .cost_layers = {{{}, 0}}}).status() ==
          Status::invalid_argument);
    CHECK(Map::make({Mask{Bitmap({4, 4})}})->add_body({}, {.cell_size = 0}).status() ==
          Status::invalid_argument);
}

TEST_CASE("an opened map uses its bytes in place until an edit, and never writes to them") {
    const Folder folder;
    Random random(3);
    const Mask mask = random_map(random, {200, 120}, 12);
    Session session;
    LoadOptions options;
    options.bodies = {"hero=6x4@3,3", "ogre=12x12"};
    options.cell_size = 4;
    export_level(load_level(session, std::vector{folder.write_png("m.png", mask.solid)}, options),
                 folder / "m.wbk", {.index = true});
    session.commit();
    const std::vector<Word> words = words_of(folder.read("m.wbk"));

    Map map = *Map::open(std::as_bytes(std::span(words)));
    const MapBody& hero = *map.find_body("hero");
    const FreeSpace& space = **hero.free_space();
    CHECK(hero.body().anchor() == Point{3, 3});
    CHECK((space.open.words().data() > words.data() && space.open.words().data() < &words.back()));
    CHECK(hero.router()->search().algorithm_for({}) == Algorithm::index);

    map.fill(*Body::box({4, 400}), {100, 60});
    CHECK_FALSE(hero.has_baked_index());
    CHECK(space == free_space(map.mask(), hero.body()));
    CHECK(**map.body(1).free_space() == free_space(map.mask(), map.body(1).body()));
    CHECK(words == words_of(folder.read("m.wbk")));
}

TEST_CASE("threads, and copies of a body, all get one grid from a level") {
    const Folder folder;
    Random random(5);
    Session session;
    LoadOptions options;
    options.bodies = {"ellipse:9x7"};
    const Level level = load_level(
        session, std::vector{folder.write_png("m.png", random_map(random, {300, 300}, 20).solid)}, options);
    std::vector<const Grid*> grids(8);
    parallel_for(grids.size(), 4, [&](std::size_t i, int) {
        grids[i] = &router_for(level, NamedBody(level.default_body())).search().grid();
    });
    CHECK(std::set(grids.begin(), grids.end()) == std::set{&level.grid(level.default_body())});
    CHECK(level.map().body_count() == 1);
}

}  // namespace walkbake::test
