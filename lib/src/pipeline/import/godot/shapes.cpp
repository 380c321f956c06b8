#include "shapes.hpp"

#include <walkbake/core/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace walkbake::godot {
namespace {

Figure centred(Figure::Kind kind, Vec size) {
    size = {std::abs(size.x), std::abs(size.y)};
    return {kind, size, {}, Affine::shift(-size.x / 2, -size.y / 2)};
}

Figure through(Figure::Kind kind, std::vector<Vec> points) {
    return points.size() < 2 ? Figure{} : Figure{kind, {}, std::move(points)};
}

Figure rectangle(const Section& shape) {
    const Value* extents = shape.find("extents");
    const Value* size = shape.find("size");
    if (size != nullptr || extents == nullptr)
        return centred(Figure::Kind::box, size ? size->vec() : Vec{20, 20});
    return centred(Figure::Kind::box, {2 * extents->vec().x, 2 * extents->vec().y});
}

/// Each of its two properties pushes the other along, in the order written.
Figure capsule(const Section& shape) {
    double radius = 10;
    double height = 30;
    for (const auto& [key, value] : shape.entries) {
        if (key == "radius") height = std::max(height, 2 * (radius = value.number()));
        if (key == "height") radius = std::min(radius, (height = value.number()) / 2);
    }
    return centred(Figure::Kind::capsule, {2 * radius, height});
}

Figure half_plane(Vec normal, double distance, double far) {
    const double length = std::hypot(normal.x, normal.y);
    if (!(length > 0)) return {};
    normal = {normal.x / length, normal.y / length};
    const double edge = distance / length;
    const double back = std::min(edge, -far);
    Figure plane = through(Figure::Kind::polygon, {{edge, -far}, {edge, far}, {back, far}, {back, -far}});
    plane.place = {normal.x, -normal.y, normal.y, normal.x};
    return plane;
}

}  // namespace

Figure figure_of_shape(Project& project, const Node& node, double far) {
    using Kind = Figure::Kind;
    if (const Value* polygon = node.is("CollisionPolygon2D") ? node.find("polygon") : nullptr) {
        std::vector<Vec> points = polygon->points();
        if (node.number("build_mode", 0) == 0)
            return points.size() < 3 ? Figure{} : through(Kind::polygon, points);
        if (!points.empty()) points.push_back(points.front());
        return through(Kind::polyline, std::move(points));
    }
    const Value* value = node.find("shape");
    if (value == nullptr) return {};
    const std::pair<const Section*, std::string> resource = project.resource(*value);
    const Section& shape = *resource.first;
    const std::string& type = resource.second;
    const auto number = [&](const char* key, double fallback) {
        return shape.find(key) != nullptr ? shape.find(key)->number() : fallback;
    };
    const auto vec = [&](const char* key, Vec fallback) {
        return shape.find(key) != nullptr ? shape.find(key)->vec() : fallback;
    };
    const auto points = [&](const char* key) {
        return shape.find(key) != nullptr ? shape.find(key)->points() : std::vector<Vec>();
    };

    if (type == "RectangleShape2D") return rectangle(shape);
    if (type == "CircleShape2D")
        return centred(Kind::ellipse, {2 * number("radius", 10), 2 * number("radius", 10)});
    if (type == "CapsuleShape2D") return capsule(shape);
    if (type == "SegmentShape2D") return through(Kind::polyline, {vec("a", {}), vec("b", {0, 10})});
    if (type == "SeparationRayShape2D") return through(Kind::polyline, {{}, {0, number("length", 20)}});
    if (type == "ConvexPolygonShape2D") return through(Kind::polygon, points("points"));
    if (type == "WorldBoundaryShape2D") return half_plane(vec("normal", {0, -1}), number("distance", 0), far);
    if (type != "ConcavePolygonShape2D")
        value->fail("this is no 2D shape that walkbake knows", "use one of Godot's own");
    Figure segments = through(Kind::polyline, points("segments"));
    segments.is_dashed = true;
    return segments;
}

std::string body_of(Project& project, const Tree& tree, NodeIndex body) {
    const Node& owner = tree.nodes[body];
    std::vector<Figure::Kind> kinds;
    std::vector<Vec> corners;
    for (const NodeIndex index : owner.children) {
        const Node& node = tree.nodes[index];
        if (!node.is_shape() || node.flag("disabled", false)) continue;
        Figure figure = figure_of_shape(project, node, 0);
        if (figure.kind == Figure::Kind::point) continue;
        // A body that is turned in the editor may well be turned back by its script, so only scale counts.
        const Affine& all = owner.place;
        figure.place = Affine::stretch(std::hypot(all.xx, all.yx), std::hypot(all.xy, all.yy)) *
                       all.inverse() * node.place * figure.place;
        const bool is_upright = std::min(std::abs(figure.place.xx), std::abs(figure.place.xy)) < 0.01;
        if (figure.kind == Figure::Kind::ellipse && !is_upright) {
            const Vec centre = figure.place({figure.size.x / 2, figure.size.y / 2});
            const double width = figure.size.x * std::hypot(figure.place.xx, figure.place.yx);
            figure = centred(figure.kind, {width, width});
            figure.place = Affine::shift(centre.x, centre.y) * figure.place;
        }
        const bool fills_box = figure.kind == Figure::Kind::box || figure.points.size() == 4;
        const bool is_diamond = figure.points.size() == 4 && figure.points[0].x != figure.points[1].x &&
                                figure.points[0].y != figure.points[1].y;
        kinds.push_back(fills_box && is_upright && !is_diamond ? Figure::Kind::box : figure.kind);
        for (const Vec corner : outline_of(figure))
            corners.push_back(corner);
    }
    if (corners.empty()) return {};

    const auto [low, high] = extremes_of(corners);
    const auto is_within = [](double value) { return std::abs(value) <= limits::body_side / 2.0; };
    if (!is_within(low.x) || !is_within(low.y) || !is_within(high.x) || !is_within(high.y)) return {};
    const long width = std::max(1L, std::lround(high.x - low.x));
    const long height = std::max(1L, std::lround(high.y - low.y));
    const long across = width / 2 - std::lround((low.x + high.x) / 2);
    const long down = height / 2 - std::lround((low.y + high.y) / 2);
    // Whatever is no one box or capsule counts as the ellipse in its box.
    const char* form = "ellipse:";
    if (kinds == std::vector{Figure::Kind::box}) form = "";
    if (kinds == std::vector{Figure::Kind::capsule} && width != height) form = "capsule:";
    const bool is_centred = across == width / 2 && down == height / 2;
    return fmt::format("{}{}x{}{}", form, width, height,
                       is_centred ? "" : fmt::format("@{},{}", across, down));
}

}  // namespace walkbake::godot
