#include "made_maps.hpp"
#include "support/catch.hpp"

#include <walkbake/path/field.hpp>

namespace walkbake::test {
namespace {

/// The twin of a map under edits: its walls, pixel by pixel, and its gates apart from them.
struct PlainMap {
    Bitmap walls;
    std::vector<Gate> gates;
    const Tiling* tiling = nullptr;
    std::vector<bool> shut = std::vector<bool>(gates.size());

    void paint(const Body& shape, Point at, bool solid) {
        const Point corner = shape.box_at(at).corner();
        bool has_painted = false;
        for (int y = 0; y < walls.height(); ++y) {
            for (int x = 0; x < walls.width(); ++x) {
                const Point pixel = tiling != nullptr ? tiling->centre_of({x, y}) : Point{x, y};
                if (!shape.mask().solid.test(pixel - corner)) continue;
                walls.set(x, y, solid);
                has_painted = true;
            }
        }
        if (has_painted || tiling == nullptr) return;
        const Rect box = bounds(shape.mask().solid)->moved(corner);
        const Point middle{box.x + box.w / 2, box.y + box.h / 2};
        for (int i = 0; i < std::max(box.w, box.h); ++i) {
            const Cell cell =
                tiling->cell_at({box.w > box.h ? box.x + i : middle.x, box.h > box.w ? box.y + i : middle.y});
            if (tiling->contains(cell)) walls.set(cell.x, cell.y, solid);
        }
    }

    [[nodiscard]] Mask mask() const {
        Mask all{walls};
        for (std::size_t i = 0; i < gates.size(); ++i)
            if (shut[i]) blend(all.solid, gates[i].area.mask.solid, gates[i].area.at, Blend::unite);
        return all;
    }
};

void edit_both(Random& random, Map& map, PlainMap& twin) {
    Bitmap changed = map.mask().solid;
    Rect told;
    if (random.percent(40)) {
        const auto gate = static_cast<std::size_t>(random.between(0, 3));
        twin.shut[gate] = random.percent(60);
        told = map.set_gate(gate, twin.shut[gate]);
    } else {
        const Body shape = random_anchored_body(random, 14);
        const Point at = random.point_in(Rect::at({}, map.size()).grown(6));
        const bool solid = random.percent(40);
        twin.paint(shape, at, solid);
        told = solid ? map.fill(shape, at) : map.carve(shape, at);
    }
    REQUIRE(map.mask() == twin.mask());
    blend(changed, map.mask().solid, {}, Blend::toggle);
    REQUIRE(told == bounds(changed).value_or(Rect{}));
}

/// What a game took from a body before any edit.
struct Held {
    const MapBody& body;
    const FreeSpace& space = **body.free_space();
    const Grid& grid = **body.grid();
    Router plain = *body.router();
    Router indexed = *body.router({.algorithm = Algorithm::index});
    Cell goal = {grid.columns() / 2, grid.rows() / 2};
    DistanceField field{grid, {&goal, 1}};
    Point pixel = plain.pixel_of(goal) + Point{1, 1};
    DistanceField pixel_field{plain, {&pixel, 1}};
    SearchScratch scratch = {};
};

void require_as_fresh(Random& random, Held& held, const FreeSpace& space, const Grid& grid, Size size) {
    REQUIRE(held.space == space);
    REQUIRE(held.grid.walkable == grid.walkable);
    REQUIRE(held.grid.regions.count == grid.regions.count);
    const Router router(grid, space);
    const DistanceField field(grid, {&held.goal, 1});
    SearchScratch scratch;
    const std::optional<Cell> joined = router.cell_for(held.pixel, scratch);
    REQUIRE(held.pixel_field.reached_cells() ==
            (joined ? DistanceField(grid, {&*joined, 1}).reached_cells() : 0));
    if (joined) REQUIRE(held.pixel_field.distance(*joined) == 0.0);
    for (int query = 0; query < 4; ++query) {
        const Point from = random.point_in(Rect::at({}, size));
        const Point to = random.point_in(Rect::at({}, size));
        const Cell cell = grid.cell_at(from);
        REQUIRE(held.grid.region(cell) == grid.region(cell));
        REQUIRE(held.field.distance(cell).value_or(-1) == Approx(field.distance(cell).value_or(-1)));
        const RouteOptions options{.pixel_fallback = query % 2 == 0};
        const Route wanted = router.find(from, to, scratch, options);
        for (const Router& old : {held.plain, held.indexed, *held.body.router()}) {
            const Route route = old.find(from, to, held.scratch, options);
            REQUIRE(route.reason == wanted.reason);
            REQUIRE(route.cost == Approx(wanted.cost));
        }
    }
}

}  // namespace

TEST_CASE("after any run of edits a map is as a fresh bake") {
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        INFO(seed);
        Random random(seed);
        const Size size{random.between(30, 140), random.between(30, 70)};
        PlainMap twin{random_map(random, size, 8).solid, random_gates(random, size, 25)};
        std::vector<CostLayer> layers;
        if (seed % 3 == 0) layers.push_back({{{noise(random, {30, 30}, 60)}, {5, 5}}, 3});
        Map map = *Map::make({Mask{twin.walls}, twin.gates, layers});
        const NamedBody named{"hero", "", random_anchored_body(random, 7)};
        const GridOptions options = random_options(random);
        Held held{**map.add_body(named, options)};

        for (int edit = 0; edit < 12; ++edit) {
            edit_both(random, map, twin);
            Grid grid = *bake_grid(twin.mask(), named.body, options);
            grid.costs = *bake_costs(layers, size, options.cell_size);
            require_as_fresh(random, held, free_space(twin.mask(), named.body), grid, size);
        }
        const NamedBody late{"late", "", random_body(random, 5)};
        CHECK(**(*map.add_body(late))->free_space() == free_space(twin.mask(), late.body));
    }
}

TEST_CASE("after any run of edits a map of tiles is as a fresh one") {
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        INFO(seed);
        Random random(seed);
        const Tiles tiles = random_tiles(random, {random.between(5, 70), random.between(5, 14)});
        PlainMap twin{tiles.blocked, random_gates(random, tiles.tiling.cells, 4), &tiles.tiling};
        Map map = *Map::make({tiles, twin.gates});
        Held held{**map.add_body({"point", "", Body()})};
        for (int edit = 0; edit < 12; ++edit) {
            edit_both(random, map, twin);
            require_as_fresh(random, held, free_space(twin.mask(), Body()),
                             grid_of(Tiles{tiles.tiling, twin.mask().solid, tiles.costs}), map.size());
        }
    }
}

TEST_CASE("a gate's name stands for all its parts, and a fork is edited on its own") {
    const Patch leaf{{drawn({"#", "#"})}, {2, 0}};
    const Map map =
        *Map::make({Mask{Bitmap({5, 4})}, {{"door", leaf, {}}, {"door", {leaf.mask, {2, 2}}, {}}}});
    Map fork = map.fork();
    const MapBody& body = **fork.add_body({"point", "", Body()}, {.cell_size = 1});
    CHECK(*body.connected({0, 0}, {4, 3}));
    CHECK(*fork.set_gate("door", true) == Rect{2, 0, 1, 4});
    CHECK_FALSE(*body.connected({0, 0}, {4, 3}));
    CHECK(fork.carve(*Body::box({3, 3}), {2, 2}).empty());
    CHECK(fork.set_gate("hatch", false).status() == Status::missing);
    CHECK(count_set(map.mask().solid) == 0);
    CHECK_FALSE(map.is_shut(0));
}

}  // namespace walkbake::test
