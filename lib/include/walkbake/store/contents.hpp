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

/// A way from an area of one map to a place in that map or another. Taking it is the walker's choice.
struct Link {
    std::string name;
    Point at = {};  ///< A pixel of the area, for people to look at.
    /// It can be taken wherever the body overlaps this. Under tile movement it has a bit for each cell.
    Patch area = {};
    int within = 0;           ///< Or from this many pixels away.
    bool anywhere = false;    ///< Or from all of its map.
    std::string to_map = {};  ///< The name of the map that it leads to.
    /// The pixel that it leads to. Unset if the map was baked without the one that could tell.
    std::optional<Point> to = {};
    double cost = 0;  ///< In cells.
    std::vector<std::string> needs =
        {};  ///< Places that must have been reached, as `MAP:POINT` or `MAP:X,Y`.

    friend bool operator==(const Link&, const Link&) = default;
};

}  // namespace walkbake
