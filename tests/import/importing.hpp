#pragma once

#include "support/catch.hpp"
#include "support/files.hpp"

#include <walkbake/level/level.hpp>
#include <walkbake/scene/scene.hpp>

namespace walkbake::test {

/// One map, loaded as a command would load it.
struct Imported {
    explicit Imported(const std::string& path, const ImportOptions& options = {}) {
        Session session;
        const Level level = load_level(session, {&path, 1}, {.import = options});
        scene = level.scene();
        solid = level.mask().solid;
        gates = level.gates();
        for (const std::string& line : session.take_messages())
            messages += line + "\n";
    }

    [[nodiscard]] std::vector<Point> points(std::string_view name) const {
        std::vector<Point> found;
        for (const PointSpec& point : scene.points) {
            if (point.name == name) found.push_back(point.at);
        }
        return found;
    }

    Scene scene;
    Bitmap solid;
    std::vector<Gate> gates;
    std::string messages;
};

/// The names and positions alone, to compare.
inline std::vector<NamedPoint> points_of(const Scene& scene) {
    std::vector<NamedPoint> points;
    for (const PointSpec& point : scene.points)
        points.push_back({point.name, point.at});
    return points;
}

inline ImportOptions choosing(EditorChoice choice) {
    return {.editor = std::move(choice)};
}

inline std::string import_error(const std::string& path, const ImportOptions& options = {}) {
    return error_of([&] { Imported{path, options}; });
}

/// `text` with the first `from` replaced.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    REQUIRE(text == Containing{std::string(from)});
    return text.replace(text.find(from), from.size(), to);
}

inline Bitmap with_rects(Size size, std::initializer_list<Rect> rects) {
    Bitmap bits(size);
    for (const Rect rect : rects)
        fill(bits, rect);
    return bits;
}

}  // namespace walkbake::test
