#pragma once

#include <walkbake/io/json_reader.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/scene/rules.hpp>

namespace walkbake {

/// One end of a query, before it is looked up in any map.
struct WrittenEnd {
    std::optional<Point> at;  ///< If it is written as two numbers. Fractions are rounded down.
    std::string name = {};    ///< Else its text, such as `spawn`, `4,5` or `village:spawn`.

    // Where it stands. A `Place` costs more than a short query, so `QueryLines` makes one only on request.
    std::string_view cell = {};
    std::optional<Json> json = {};
};

struct WrittenQuery {
    WrittenEnd from;
    std::vector<WrittenEnd> goals;
    std::optional<Json> vias;  ///< As written, since only a path reads them. See `ends_in`.
    /// For a line of a Moving AI scenario, whose ends are always cells: the size of the map that it is for.
    std::optional<Size> scenario_size;
};

/// One end, or a list of them.
[[nodiscard]] std::vector<WrittenEnd> ends_in(const Json& json);

/// Reads a file of queries: lines of numbers, JSON Lines, a table with a header, or a Moving AI scenario.
class QueryLines {
public:
    /// `path` is `-` for standard input.
    QueryLines(Session& session, const std::string& path);
    ~QueryLines();

    /// The next query, valid until the next call. None at the end, or where a pipe has no more for now and
    /// `may_wait` is false. A bad line is an `Error`.
    [[nodiscard]] const WrittenQuery* next(bool may_wait);

    // These are for the ends of the latest query.
    [[nodiscard]] Place place_of(const WrittenEnd& end) const;
    /// Its name or `X,Y`, and its place.
    [[nodiscard]] Mention mention_of(const WrittenEnd& end, PointUnits units) const;

    /// The share of a file that has been read, from 0 to 1. Nothing for a pipe.
    [[nodiscard]] std::optional<double> progress() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace walkbake
