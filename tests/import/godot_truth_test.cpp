// Godot scenes against the answers of the engine's own physics.
#include "importing.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/io/strings.hpp>

namespace walkbake::test {
namespace {

/// The patches of 2 by 2 samples that all differ between `truth` and `ours`, which answers for a pixel of the
/// scene.
template <class Ours>
int differing_patches(const std::string& truth, Point origin, int step, Rect excused, Ours ours) {
    Session session;
    Bitmap differs = read_mask(session.open(truth), {.rule = {.mode = SolidRule::Mode::light}}).mask.solid;
    for (int y = 0; y < differs.height(); ++y)
        for (int x = 0; x < differs.width(); ++x)
            if (ours(origin + Point{x * step, y * step})) differs.set(x, y, !differs.test(x, y));
    fill(differs, excused, false);
    blend(differs, cropped(differs, differs.rect().moved({1, 0})), {}, Blend::intersect);
    blend(differs, cropped(differs, differs.rect().moved({0, 1})), {}, Blend::intersect);
    return static_cast<int>(count_set(differs));
}

void compare_with_engine(const std::function<bool(std::string_view game)>& is_wanted) {
    const std::string table = read_file(data_path("godot/truth/truth.tsv"));
    int rows = 0;
    for (const std::string_view line : split(trim(table), "\n")) {
        const std::vector<std::string_view> row = split(line, "\t");
        if (row[0] == "game" || !is_wanted(row[0])) continue;
        ++rows;
        const auto number = [&](std::size_t column) {
            return static_cast<int>(parse_integer(row[column]).value());
        };
        const std::string scene = data_path("godot/" + std::string(row[0]) + std::string(row[1].substr(5)));
        const Imported map(scene, choosing({.collision_mask = static_cast<std::uint32_t>(number(2))}));
        const Point origin = Point{number(3), number(4)} - map.scene.origin;
        const std::string truth = data_path("godot/truth/" + std::string(row[8]));
        CAPTURE(scene, row[2]);
        // The engine fills a polygon that crosses itself in a way of its own.
        const bool has_lines = row[1] == "res://05_polygons.tscn";
        const Rect bow_tie = has_lines ? Rect{92, 12, 32, 28} : Rect{};
        CHECK(differing_patches(truth, origin, number(7), bow_tie,
                                [&](Point at) { return map.solid.test(at); }) == 0);
        if (!has_lines) continue;

        // The engine also says where a circle of radius 2.25 touches a wall, which shows shapes without
        // area.
        const auto touches = [&](Point at) {
            return any_set(map.solid, {at.x - 2, at.y - 1, 5, 3}) ||
                   any_set(map.solid, {at.x - 1, at.y - 2, 3, 5});
        };
        CHECK(differing_patches(replaced(truth, ".png", ".body.png"), origin, 1, bow_tie, touches) == 0);
    }
    CHECK(rows > 0);
}

}  // namespace

TEST_CASE("Godot scenes block where the engine does", "[data]") {
    compare_with_engine([](std::string_view game) { return game != "threadbare"; });
}

TEST_CASE("the levels of Threadbare block where the engine does", "[data]") {
    compare_with_engine([](std::string_view game) { return game == "threadbare"; });
}

}  // namespace walkbake::test
