#pragma once

#include <walkbake/io/json_writer.hpp>
#include <walkbake/level/level.hpp>
#include <walkbake/move/ray.hpp>
#include <walkbake/scene/rules.hpp>

#include <functional>

namespace walkbake {

/// Answers rays on one level, which must outlive it.
class RayCaster {
public:
    /// With `by_body` it sweeps the level's default body.
    RayCaster(const Level& level, bool by_body, PointUnits units);

    /// A point's name, or `X,Y`, which may lie outside the map.
    [[nodiscard]] Point pixel(const Mention& mention) const;
    /// Adds the fields of the answer to an open object.
    void write_answer(JsonWriter& json, Point from, Point to) const;

    /// Writes a line of a report, with the fields that its second argument adds.
    using LineWriter = std::function<void(JsonWriter&, const std::function<void(JsonWriter&)>&)>;
    /// A line for each query in the file at `path`. Those from a pipe are answered as they come.
    void answer_queries(const std::string& path, Output& out, const LineWriter& write_line) const;

private:
    const Level& level_;
    const FreeSpace* space_;  ///< Null for a sight line.
    PointUnits units_;
};

}  // namespace walkbake
