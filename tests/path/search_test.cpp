#include "runtime/path/bucket_queue.hpp"
#include "runtime/path/index_data.hpp"
#include "support/catch.hpp"
#include "twin.hpp"

#include <walkbake/path/field.hpp>

#include <cstring>
#include <set>

namespace walkbake::test {

namespace {

constexpr Algorithm algorithms[] = {Algorithm::astar, Algorithm::jps, Algorithm::index};

/// Shapes or noise, in sizes on both sides of a word and of a page.
Grid random_grid(Random& random) {
    constexpr int sides[] = {1, 2, 9, 31, 33, 63, 64, 65, 128};
    const Size size{sides[random.between(0, 8)], sides[random.between(0, 7)]};
    Bitmap open = random.percent(50) ? noise(random, size, random.between(0, 35))
                                     : random_map(random, size, random.between(0, 30)).solid;
    invert(open);
    return grid_of(std::move(open));
}

bool is_optimal(const std::optional<CellPath>& path, const Grid& grid, Cell from, Cell to, Moves moves,
                double expected) {
    if (!path) return expected == no_path;
    const std::vector<Cell> cells = path->cells();
    return cells.front() == from && cells.back() == to && same_cost(path->cost, expected) &&
           same_cost(cost_of(grid, cells, moves), expected);
}

/// A hierarchy on any grid, however dense, whose contraction may stop early.
struct BareHierarchy {
    BareHierarchy(const Grid& grid, std::int64_t max_work)
        : subgoals(grid.walkable), graph(*path::contract(subgoals, max_work, SearchIndex::max_bytes)),
          node_of(subgoals.count()) {
        for (std::uint32_t node = 0; node < node_of.size(); ++node)
            node_of[subgoals.number_of(path::unpack(graph.cells[node]))] = node;
    }

    std::vector<Cell> find(Cell from, Cell to, SearchScratch& scratch) const {
        return path::hierarchy_path(graph, subgoals, node_of, from, to, scratch);
    }

    path::Subgoals subgoals;
    path::Hierarchy graph;
    std::vector<std::uint32_t> node_of;
};

void compare_with_dijkstra(const Grid& grid, Random& random, SearchScratch& scratch, int goals) {
    const auto built = SearchIndex::build(grid);
    REQUIRE(built);
    const GridSearch search(grid, *SearchIndex::open(built->bytes(), grid));
    const BareHierarchy hierarchy(grid, random.percent(30) ? random.between(0, 20'000) : INT64_MAX);
    for (const Moves moves : {Moves::eight, Moves::four}) {
        const Cell from = random_cell(random, grid);
        const Dijkstra twin(grid, from, moves);
        for (int i = 0; i < goals; ++i) {
            const Cell to = i == 0 ? from : random_cell(random, grid);
            for (const Algorithm algorithm : algorithms) {
                const auto path = search.find(from, to, scratch, {moves, algorithm});
                if (!is_optimal(path, grid, from, to, moves, twin.to(to)))
                    FAIL("algorithm " << int(algorithm) << " to " << to.x << "," << to.y);
            }
            // `find` would hide a hierarchy without an answer behind A*.
            if (!grid.costs.empty() || moves == Moves::four || twin.to(to) == no_path) continue;
            const CellPath found{hierarchy.find(from, to, scratch)};
            if (found.turns.empty() || !same_cost(cost_of(grid, found.cells(), moves), twin.to(to)))
                FAIL("the hierarchy to " << to.x << "," << to.y);
        }
    }
}

std::vector<Word> copy_of(std::span<const std::byte> bytes) {
    std::vector<Word> words(bytes.size() / sizeof(Word));
    std::memcpy(words.data(), bytes.data(), bytes.size());
    return words;
}

}  // namespace

TEST_CASE("every algorithm costs what Dijkstra's does") {
    SearchScratch scratch;
    for (int seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Grid grid = random_grid(random);
        if (seed % 4 == 0) grid.costs = random_costs(random, grid.walkable.size(), 1);
        compare_with_dijkstra(grid, random, scratch, 20);
    }
}

TEST_CASE("every algorithm costs what Dijkstra's does, on many more maps", "[long]") {
    SearchScratch scratch;
    for (int seed = 1000; seed < 4000; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        compare_with_dijkstra(random_grid(random), random, scratch, 100);
    }
}

TEST_CASE("an index stays exact where its distances pass 32 bits") {
    Bitmap open({60'000, 27});
    for (int y = 0; y < open.height(); ++y)
        fill(open,
             y % 2 == 0 ? Rect{0, y, open.width(), 1} : Rect{y % 4 == 1 ? open.width() - 1 : 0, y, 1, 1});
    const Grid grid = grid_of(std::move(open));
    const BareHierarchy hierarchy(grid, INT64_MAX);
    CHECK(hierarchy.graph.core_distance.empty());
    SearchScratch scratch;
    const CellPath found{hierarchy.find({0, 0}, {0, 26}, scratch)};
    CHECK(found.cells().size() == 14 * 60'000 + 13);
}

TEST_CASE("an index takes at most 5 MB for 512 by 512 cells, however many corners they have", "[long]") {
    Random random(5);
    for (const int blocked : {1, 2, 25}) {
        const Grid grid = grid_of(noise(random, {512, 512}, 100 - blocked));
        const SearchIndex index = *SearchIndex::build(grid);
        CHECK(index.bytes().size() <= 5'000'000);
        if (blocked == 25) CHECK(index.empty());
    }
}

TEST_CASE("the fastest exact algorithm is chosen") {
    Random random(1);
    Grid grid = grid_of(noise(random, {20, 20}, 80));
    CHECK(GridSearch(grid).algorithm_for({}) == Algorithm::jps);
    const GridSearch indexed(grid, *SearchIndex::build(grid));
    CHECK(indexed.algorithm_for({}) == Algorithm::index);
    CHECK(indexed.algorithm_for({.moves = Moves::four}) == Algorithm::jps);
    CHECK(indexed.algorithm_for({.algorithm = Algorithm::jps}) == Algorithm::jps);
    grid.costs = random_costs(random, {20, 20}, 1);
    CHECK(GridSearch(grid).algorithm_for({}) == Algorithm::jps);
    CHECK(GridSearch(grid).algorithm_for({.pinned = true}) == Algorithm::astar);
}

TEST_CASE("an index refuses bytes that are not its own") {
    Random random(2);
    const Grid grid = grid_of(noise(random, {40, 30}, 97));
    const SearchIndex index = *SearchIndex::build(grid);
    const auto bytes = index.bytes();
    CHECK(copy_of(bytes) == copy_of(SearchIndex::build(grid)->bytes()));
    CHECK(SearchIndex::open(bytes, grid_of(noise(random, {40, 30}, 97))).status() ==
          Status::invalid_argument);
    for (const std::size_t size : {std::size_t{0}, std::size_t{16}, bytes.size() - 8, bytes.size() - 1})
        CHECK(SearchIndex::open(bytes.first(size), grid).status() == Status::damaged);

    const auto status_with = [&](Word change) {
        std::vector<Word> words = copy_of(bytes);
        words[0] += change;
        return SearchIndex::open(std::as_bytes(std::span(words)), grid).status();
    };
    CHECK(status_with(1) == Status::wrong_file);
    CHECK(status_with(Word{1} << 32) == Status::wrong_version);
}

TEST_CASE("a forged index keeps its paths inside the grid") {
    Random random(3);
    SearchScratch scratch;
    for (const bool with_costs : {false, true}) {
        Grid grid = grid_of(noise(random, {24, 16}, 96));
        if (with_costs) grid.costs = random_costs(random, {24, 16}, 1);
        const std::vector<Word> sound = copy_of(SearchIndex::build(grid)->bytes());
        int opened = 0;
        for (int round = 0; round < 600; ++round) {
            std::vector<Word> words = sound;
            for (int flips = random.between(1, with_costs ? 200 : 4); flips > 0; --flips)
                words[random.next() % words.size()] ^= Word{1} << random.between(0, 63);
            const auto index = SearchIndex::open(std::as_bytes(std::span(words)), grid);
            if (!index) continue;
            ++opened;
            const GridSearch search(grid, *index);
            for (int query = 0; query < 10; ++query) {
                const auto path = search.find(random_cell(random, grid), random_cell(random, grid), scratch);
                for (const Cell cell : path ? path->cells() : std::vector<Cell>{})
                    if (!grid.contains(cell)) FAIL("round " << round);
            }
        }
        CHECK(opened > 50);
    }
}

TEST_CASE("an index that would be too large is refused") {
    Bitmap open({6000, 6000});
    for (int y = 0; y < open.height(); ++y)
        for (Word& word : open.edit_row(y).first(open.stride() - 1))
            word = y % 4 == 0 ? 0x7777777777777777 : ~Word{0};
    Grid grid;
    grid.walkable = std::move(open);
    CHECK(SearchIndex::estimated_size(grid) > SearchIndex::max_bytes);
    CHECK(SearchIndex::build(grid).status() == Status::too_large);
}

TEST_CASE("a field holds Dijkstra's distances, and its flow follows them") {
    for (int seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Grid grid = random_grid(random);
        if (seed % 2 == 0) grid.costs = random_costs(random, grid.walkable.size(), 1);
        const Moves moves = seed % 3 == 0 ? Moves::four : Moves::eight;
        const Cell goals[] = {random_cell(random, grid), random_cell(random, grid)};
        const DistanceField field(grid, goals, moves);
        const Dijkstra first(grid, goals[0], moves);
        const Dijkstra second(grid, goals[1], moves);
        std::int64_t reached = 0;
        double farthest = 0;
        for (int i = 0; i < grid.columns() * grid.rows(); ++i) {
            const Cell cell{i % grid.columns(), i / grid.columns()};
            const double expected = std::min(first.to(cell), second.to(cell));
            if (!same_cost(field.distance(cell).value_or(no_path), expected)) FAIL("distance of " << i);
            if (expected == no_path) continue;
            ++reached;
            farthest = std::max(farthest, expected);
            const Cell next{cell.x + field.flow(cell)->x, cell.y + field.flow(cell)->y};
            const double onward =
                next == cell ? 0 : step_cost(grid, cell, next, moves) + *field.distance(next);
            if (!same_cost(onward, expected)) FAIL("flow of " << i);
        }
        CHECK(field.reached_cells() == reached);
        CHECK(same_cost(field.max_distance(), farthest));
    }
}

TEST_CASE("the bucket queue gives keys in order, near and far") {
    Random random(4);
    const auto queue = std::make_unique<path::BucketQueue>();
    std::multiset<std::uint32_t> twin;
    queue->reset(0);
    std::uint32_t last = 0;
    for (int i = 0; i < 20'000; ++i) {
        if (random.percent(50)) {
            const std::uint32_t key = last + random.between(0, random.percent(50) ? 70 : 9000);
            queue->push(key, key);
            twin.insert(key);
        } else if (queue->pop(path::BucketQueue::no_limit, last)) {
            if (last != twin.extract(twin.begin()).value()) FAIL("step " << i);
        } else {
            REQUIRE(twin.empty());
        }
    }
}

}  // namespace walkbake::test
