#pragma once

#include <walkbake/io/json_writer.hpp>
#include <walkbake/query/query_lines.hpp>
#include <walkbake/world/world.hpp>

#include <exception>

namespace walkbake {

enum class QueryKind : std::uint8_t {
    path,   ///< Its ends lie inside their maps.
    field,  ///< Likewise, and all in one map.
    ray,    ///< It has one goal, and both ends lie in or round one map.
};

struct Query {
    WorldPoint from;
    std::vector<WorldPoint> goals;
    std::vector<WorldPoint> vias = {};  ///< Where a path stops on its way, in order.
};

/// The places that `ends` mean. One that names no map lies in that of the first.
[[nodiscard]] std::vector<WorldPoint> find_ends(const World& world, std::span<const Mention> ends,
                                                QueryKind kind);

/// Reads a file of queries, and looks up their ends.
class QueryReader {
public:
    /// `path` is `-` for standard input. `world` must outlive the reader. `vias` are for each path
    /// that has none of its own.
    QueryReader(const World& world, const std::string& path, PointUnits units, QueryKind kind,
                std::vector<Mention> vias = {})
        : world_(world), lines_(world.session(), path), units_(units), kind_(kind), vias_(std::move(vias)) {}

    /// Up to `most` further queries, and none at the end. It waits on a pipe only while it has none to give.
    /// A bad line is an `Error`, thrown once the queries before it have been given.
    [[nodiscard]] std::vector<Query> next(std::size_t most);

    /// Writes the line that answers a query. Calls with the same `worker` do not overlap.
    using Answer = std::function<void(JsonWriter& json, const Query& query, int worker)>;
    /// Answers every query in order, and flushes `out` before it waits for more. The session's threads take
    /// `job_size` queries at a time.
    void answer_all(Output& out, std::size_t job_size, const Answer& answer);

private:
    [[nodiscard]] Query look_up(const WrittenQuery& written);
    void send(std::string_view answers, Output& out, bool is_last);

    const World& world_;
    QueryLines lines_;
    PointUnits units_;
    QueryKind kind_;
    std::vector<Mention> vias_;
    bool has_warned_ = false;
    std::exception_ptr failure_;
};

}  // namespace walkbake
