#pragma once

#include <walkbake/core/mask.hpp>
#include <walkbake/space/body.hpp>

#include <string>
#include <vector>

namespace walkbake {

struct NamedPoint {
    std::string name;  ///< An editor's objects may share one.
    Point at;

    friend bool operator==(const NamedPoint&, const NamedPoint&) = default;
};

struct NamedBody {
    std::string name;
    /// As a user writes it: `24x32`, `ellipse:24x16` or a sprite's file name.
    /// Empty for the single pixel that stands in when a map has no body.
    std::string spec;
    Body body;

    friend bool operator==(const NamedBody&, const NamedBody&) = default;
};

/// Where a robot's map lies in the world. Metres and radians, with y up.
struct MetricFrame {
    double x = 0;  ///< Of the top-left corner of pixel (0,0).
    double y = 0;
    double resolution = 1;  ///< Metres a pixel.
    double yaw = 0;

    friend bool operator==(const MetricFrame&, const MetricFrame&) = default;
};

/// Solid until every point in `opened_by` has been reached.
struct Gate {
    std::string name;
    Patch area;
    std::vector<std::string> opened_by;

    friend bool operator==(const Gate&, const Gate&) = default;
};

}  // namespace walkbake
