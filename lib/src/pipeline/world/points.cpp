// From what a user wrote to a pixel of a level.
#include <walkbake/core/limits.hpp>
#include <walkbake/grid/parts.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/level/level.hpp>
#include <walkbake/scene/notation.hpp>
#include <walkbake/world/world.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

/// From a cell's top-left pixel to the one that stands for it, as in a route.
Point stand_in_first_cell(const Level& level) {
    const Size cell = level.cell_size();
    const GridOptions options = level.grid_options(level.default_body());
    if (options.rule.kind == CellRule::Kind::fit) return stand_of(level.default_body().body, options);
    return {cell.w / 2, cell.h / 2};
}

}  // namespace

Point Level::pixel_at(Point written, PointUnits units) const {
    if (units == PointUnits::pixels) return coordinates().read(written);
    const Cell cell = coordinates().read(Cell{written.x, written.y});
    const auto times = [](std::int64_t index, int side) {
        return static_cast<int>(
            std::clamp<std::int64_t>(index * side, -limits::coordinate, limits::coordinate));
    };
    const Point first = scene().tiles ? scene().tiles->tiling.offset : Point{};
    return first + Point{times(cell.x, cell_size().w), times(cell.y, cell_size().h)} +
           stand_in_first_cell(*this);
}

Point Level::point(const std::string& text, const Place& place) const {
    return point(Mention{text, place});
}

Point Level::point(const Mention& mention) const {
    const auto& [text, place, units] = mention;
    std::vector<Point> found;
    for (const PointSpec& point : scene().points)
        if (point.name == text) found.push_back(point.at);
    if (found.size() == 1) return require_inside(found.front(), place);
    if (found.size() > 1) {
        std::vector<std::string> places;
        for (const Point at : found)
            places.push_back(coordinates().text(at));
        throw Error(
            place,
            fmt::format("{} points are called {}: those at {}", found.size(), quote(text), quote_all(places)),
            "give one of those places, or a name of its own to each");
    }
    if (const auto written = parse_point(text)) return require_inside(pixel_at(*written, units), place);

    std::vector<std::string> names;
    for (const PointSpec& point : scene().points)
        names.push_back(point.name);
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    if (names.empty() || text.find(',') != std::string::npos)
        throw Error(place, quote(text) + " is not a point", "write two numbers, as in 120,48");
    throw Error(place, "there is no point called " + quote(text), suggest(text, names));
}

Point Level::require_inside(Point pixel, const Place& place) const {
    const Rect all = Rect::at({}, size());
    // A cell may jut out of the map, and its centre with it.
    if (all.contains(pixel) || (tiling() != nullptr && tiling()->contains(tiling()->cell_at(pixel))))
        return pixel;
    const Rect shown = coordinates().shown(all);
    throw Error(
        place,
        fmt::format("the point {} lies outside the map {}", coordinates().text(pixel), quote(scene().file)),
        fmt::format("keep x from {} to {} and y from {} to {}", shown.x, shown.right() - 1, shown.y,
                    shown.bottom() - 1));
}

}  // namespace walkbake
