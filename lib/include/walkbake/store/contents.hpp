#pragma once

#include <walkbake/core/mask.hpp>
#include <walkbake/space/body.hpp>

#include <string>
#include <vector>

namespace walkbake {

struct NamedPoint {
    std::string name;  ///< An editor's objects may share one.
    Point at;
    BitArea area = {};            ///< Its object's shape. Empty for a bare position.
    bool is_all_of_area = false;  ///< As a start, it stands for every position that overlaps its area.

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

/// How far something reaches along each axis, in bits. In between, it reaches as far as an ellipse.
struct Radius {
    double x = 0;
    double y = 0;

    friend bool operator==(const Radius&, const Radius&) = default;
};

/// Solid until its keys open it. A key is `POINT` or `X,Y` in pixels, after `MAP:` if it lies in another map.
/// A name stands for every point that has it.
struct Gate {
    std::string name;
    Patch area;                          ///< In the map's bits.
    std::vector<std::string> opened_by;  ///< It opens once all these are reached. With none, it starts open.
    /// Coming onto one of these shuts it, until the player next comes onto one of `opened_by`.
    std::vector<std::string> shut_by = {};
    bool any = false;     ///< One of `opened_by` is enough.
    bool spends = false;  ///< Walking into it opens it for good, and uses up one of `opened_by`.

    friend bool operator==(const Gate&, const Gate&) = default;
};

/// What makes a link take the player.
enum class Trigger : std::uint8_t {
    choice,  ///< He may take it or pass over it.
    touch,   ///< It takes him in the step in which his body comes onto it.
};

/// A way from an area of one map to a place in that map or another.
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
    /// Keys that must have been reached, written as a gate's are.
    std::vector<std::string> needs = {};
    bool any = false;  ///< One of `needs` is enough.
    Trigger trigger = Trigger::choice;

    friend bool operator==(const Link&, const Link&) = default;
};

}  // namespace walkbake
