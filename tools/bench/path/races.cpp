#include "course.hpp"
#include "flat_dijkstra.hpp"
#include "harness/harness.hpp"
#include "nav_mesh.hpp"

#include <walkbake/path/field.hpp>
#include <walkbake/path/route.hpp>

#include <fmt/format.h>

#include <cmath>
#include <random>

namespace walkbake::bench {
namespace {

struct Measure {
    std::string name;
    Target target = {};
};

/// Prints the geometric mean over the maps of each figure that `race` gives.
template <class Race>
void print_means(const std::string& work, const std::vector<Measure>& measures, Race race) {
    std::vector<double> means(measures.size(), 1);
    for (const char* name : game_maps) {
        const std::vector<double> figures = race(Course(name));
        for (std::size_t i = 0; i < means.size(); ++i)
            means[i] *= std::pow(figures[i], 1.0 / game_maps.size());
    }
    for (std::size_t i = 0; i < means.size(); ++i)
        print_row(work, measures[i].name, means[i], measures[i].target);
}

/// `grid` with at least `count` cells at cost 3, in discs of from `least` to `most` cells in radius.
Grid with_mud(Grid grid, std::int64_t count, int least, int most) {
    std::mt19937 random(1);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    std::vector<std::uint8_t> terrain(grid.walkable.size().area());
    while (count > 0) {
        const Point centre{below(grid.columns()), below(grid.rows())};
        const int radius = least + below(most - least + 1);
        if (!grid.walkable.test(centre)) continue;
        const Rect box = intersection(Rect::at(centre, {1, 1}).grown(radius), grid.walkable.rect());
        for (int y = box.y; y < box.bottom(); ++y) {
            for (int x = box.x; x < box.right(); ++x) {
                std::uint8_t& kind = terrain[y * grid.columns() + x];
                if (kind == 1 || std::hypot(x - centre.x, y - centre.y) > radius) continue;
                kind = 1;
                count -= grid.allows({x, y}) ? 1 : 0;
            }
        }
    }
    grid.costs = {Array(std::move(terrain)), Array(std::vector<double>{1, 3})};
    return grid;
}

Grid with_pools(const Grid& grid) {
    return with_mud(grid, count_set(grid.walkable) / 4, 8, 31);
}

Grid with_specks(const Grid& grid) {
    return with_mud(grid, count_set(grid.walkable) / 4, 0, 0);
}

/// A job that answers `queries`, and leaves their costs in `costs`.
std::function<void()> answering(const GridSearch& search, Algorithm algorithm, const Queries& queries,
                                SearchScratch& scratch, std::vector<double>& costs) {
    return [&, algorithm] {
        costs.clear();
        for (const auto& [from, to] : queries)
            costs.push_back(search.find(from, to, scratch, {.algorithm = algorithm}).value().cost);
    };
}

std::vector<double> race_one_dear_cell(const Course& course, std::size_t count) {
    const Queries queries = course.sample(count);
    const Grid grid = with_mud(course.grid, 1, 0, 0);
    const GridSearch plain(course.grid);
    const GridSearch dear(grid);
    SearchScratch scratch;
    std::array<std::vector<double>, 3> costs;
    const auto times = best_times({answering(plain, Algorithm::jps, queries, scratch, costs[0]),
                                   answering(dear, Algorithm::automatic, queries, scratch, costs[1])},
                                  5);
    answering(dear, Algorithm::astar, queries, scratch, costs[2])();
    require_agreement(same_lengths(costs[1], costs[2]), "costs on " + course.file);
    return {times[1] / times[0]};
}

std::vector<double> race_over_mud(const Grid& grid, const Queries& queries) {
    std::optional<SearchIndex> index;
    const double build = best_times({[&] { index = *SearchIndex::build(grid); }}, 1)[0];
    const GridSearch bare(grid);
    const GridSearch indexed(grid, index);
    SearchScratch scratch;
    std::array<std::vector<double>, 3> costs;
    const auto times = best_times({answering(bare, Algorithm::astar, queries, scratch, costs[0]),
                                   answering(bare, Algorithm::automatic, queries, scratch, costs[1]),
                                   answering(indexed, Algorithm::automatic, queries, scratch, costs[2])},
                                  2);
    require_agreement(same_lengths(costs[0], costs[1]) && same_lengths(costs[0], costs[2]), "costs over mud");
    return {times[0] / times[1], times[0] / times[2], build,
            static_cast<double>(index->bytes().size()) / 1e6};
}

double race_field(const Grid& grid, const Queries& queries) {
    const FlatDijkstra peer(grid);
    std::vector<double> theirs(queries.size());
    std::vector<double> ours(queries.size());
    const auto flat = [&] {
        for (std::size_t i = 0; i < queries.size(); ++i)
            theirs[i] = peer.flood(queries[i].second);
    };
    const auto field = [&] {
        for (std::size_t i = 0; i < queries.size(); ++i)
            ours[i] = DistanceField(grid, {&queries[i].second, 1}).max_distance();
    };
    const auto times = best_times({flat, field}, 4);
    require_agreement(same_lengths(theirs, ours), "the greatest distances of fields");
    return times[0] / times[1];
}

constexpr const char* waypoints_alone = "speed against Detour, waypoints alone";
constexpr const char* with_grid_cost = "the same, with the grid's `cost` as by default";

/// Only the queries that Detour answers count, since its mesh loses a few narrow ways.
std::vector<double> race_detour(const Course& course, std::size_t count) {
    NavMesh mesh(course.grid);
    std::vector<std::pair<NavMesh::Place, NavMesh::Place>> places;
    Queries queries;
    for (const auto& [from, to] : course.sample(count)) {
        if (!mesh.find(mesh.place_of(from), mesh.place_of(to))) continue;
        places.emplace_back(mesh.place_of(from), mesh.place_of(to));
        queries.emplace_back(from, to);
    }
    const Router router(course.grid, course.level.free_space(course.level.default_body()),
                        *SearchIndex::build(course.grid));
    SearchScratch scratch;
    double their_length = 0;
    double our_length = 0;
    const auto detour = [&] {
        their_length = 0;
        for (const auto& [from, to] : places)
            their_length += *mesh.find(from, to);
    };
    const auto smooth = [&](bool needs_grid_cost) {
        our_length = 0;
        for (const auto& [from, to] : queries)
            our_length += router
                              .find(router.pixel_of(from), router.pixel_of(to), scratch,
                                    {.smooth = true, .list_cells = false, .needs_grid_cost = needs_grid_cost})
                              .length;
    };
    const auto times = best_times({detour, [&] { smooth(false); }, [&] { smooth(true); }}, 7);
    const bool are_alike = queries.size() > count / 2 && std::abs(our_length / their_length - 1) < 0.2;
    require_agreement(are_alike, "smoothed lengths on " + course.file);
    const std::string name = course.file.substr(course.file.rfind('/') + 1);
    print_row(name, waypoints_alone, times[0] / times[1], at_least(1));
    print_row(name, with_grid_cost, times[0] / times[2], at_least(1));
    return {times[0] / times[1], times[0] / times[2], our_length / their_length};
}

}  // namespace

void race_smoothing(std::size_t count) {
    print_heading("Smoothed paths, with an index");
    print_means(
        "Geometric mean of those six",
        {{waypoints_alone, at_least(2.5)}, {with_grid_cost, at_least(2.5)}, {"length against Detour's"}},
        [&](const Course& course) { return race_detour(course, count); });
    race_painted(count);
}

void race_costs(std::size_t count) {
    print_heading("Paths over costs: geometric means of six maps");
    print_means("One cell at cost 3", {{"time against `jps` without it", at_most(2)}},
                [&](const Course& course) { return race_one_dear_cell(course, count); });
    const auto measures = [](Target indexed) {
        return std::vector<Measure>{{"no index, speed against `astar`"},
                                    {"`index`, the same", indexed},
                                    {"building the index, in seconds", at_most(3)},
                                    {"size of the index, in MB", at_most(10)}};
    };
    print_means("A quarter at cost 3, in pools", measures(at_least(16)), [&](const Course& course) {
        return race_over_mud(with_pools(course.grid), course.sample(count));
    });
    print_means("A quarter at cost 3, in single cells", measures({}), [&](const Course& course) {
        return race_over_mud(with_specks(course.grid), course.sample(count));
    });
}

void race_turns(std::size_t count) {
    print_heading(fmt::format("Turns: geometric means of the six maps, {} queries each", count));
    const std::vector<Measure> measures{{"turns, against `--tidy`", at_most(1.05)},
                                        {"time, against leaving the turns in", at_most(1.5)}};
    const auto print = [&](const std::string& work, SearchOptions search, bool has_mud) {
        print_means(work, measures, [&](const Course& course) {
            const Grid grid = has_mud ? with_pools(course.grid) : course.grid;
            const bool is_indexed = search.algorithm == Algorithm::index;
            const Router router(grid, course.level.free_space(course.level.default_body()),
                                is_indexed ? std::optional(*SearchIndex::build(grid)) : std::nullopt);
            const Queries queries = course.sample(count);
            SearchScratch scratch;
            const auto turns = [&](bool rough, bool tidy) {
                const RouteOptions options{.search = {search.moves, search.algorithm, false, rough},
                                           .tidy = tidy};
                double sum = 0;
                for (const auto& [from, to] : queries) {
                    const Route route =
                        router.find(router.pixel_of(from), router.pixel_of(to), scratch, options);
                    sum += static_cast<double>(std::max<std::size_t>(route.waypoints.size(), 2) - 2);
                }
                return sum;
            };
            const auto times = best_times({[&] { turns(false, false); }, [&] { turns(true, false); }}, 5);
            return std::vector{turns(false, false) / turns(false, true), times[0] / times[1]};
        });
    };
    print("`jps`", {.algorithm = Algorithm::jps}, false);
    print("`index`", {.algorithm = Algorithm::index}, false);
    print("4-way", {.moves = Moves::four}, false);
    print("Mud in pools", {}, true);
}

void race_fields() {
    print_heading("Fields, against Dijkstra's search on flat arrays");
    const std::vector<Measure> measures{{"speed without costs", at_least(1.2)},
                                        {"with a quarter at cost 3, in pools", at_least(1.2)},
                                        {"with a quarter at cost 3, in single cells"}};
    print_means("Geometric mean of six maps", measures, [](const Course& course) {
        const Queries goals = course.sample(3);
        return std::vector{race_field(course.grid, goals), race_field(with_pools(course.grid), goals),
                           race_field(with_specks(course.grid), goals)};
    });
}

}  // namespace walkbake::bench
