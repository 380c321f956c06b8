#include "course.hpp"

#include "harness/harness.hpp"

#include <walkbake/core/cell_as_point.hpp>
#include <walkbake/query/query_lines.hpp>

#include <cmath>

namespace walkbake::bench {

Course::Course(const std::string& name)
    : file(*data_path("movingai/" + name + ".map")), level(load_level(session, {&file, 1}, {})),
      grid(level.grid(level.default_body())) {
    QueryLines lines(session, file + ".scen");
    while (const WrittenQuery* query = lines.next(true))
        queries.emplace_back(as_cell(*query->from.at), as_cell(*query->goals.front().at));
}

Queries Course::sample(std::size_t count) const {
    Queries some;
    for (std::size_t i = 0; i < count; ++i)
        some.push_back(queries[(2 * i + 1) * queries.size() / (2 * count)]);
    return some;
}

bool same_lengths(const std::vector<double>& a, const std::vector<double>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](double x, double y) { return std::abs(x - y) < 1e-5; });
}

}  // namespace walkbake::bench
