// A tile's number holds a kind and a shape. The kind is a block of a sheet, and the shape says on which sides
// and corners that kind of ground ends. The engine lists the quarters of each shape, in rpg_core/Tilemap.js.
#include "autotile.hpp"

namespace walkbake::rpg_maker {
namespace {

constexpr int first_autotile = 2048;
constexpr int shapes_a_kind = 48;
constexpr int kinds_a_row = 8;
constexpr int kind_rows = 16;  // Two of A1, four of A2, four of A3 and six of A4.

/// Both are sets of four bits that go round clockwise: rims from the left, notches from the top left. So
/// corner `i` lies between the rims `i` and `i + 1`.
struct Outline {
    int rims = 0;
    int notches = 0;  ///< Inner corners, where the ground goes on along both sides but not across.
};

int turned(int bits, int quarter_turns) {
    return (bits << quarter_turns | bits >> (4 - quarter_turns)) & 15;
}

/// Shapes are ordered by their number of rims, then by quarter turns, then by the notches that are left.
Outline floor_outline(int shape) {
    if (shape < 16) return {0, shape};
    if (shape < 32) return {turned(0b0001, shape / 4 - 4), turned(shape % 4 << 1, shape / 4 - 4)};
    if (shape < 34) return {turned(0b0101, shape - 32)};
    if (shape < 42) return {turned(0b0011, shape / 2 - 17), turned(shape % 2 << 2, shape / 2 - 17)};
    if (shape < 46) return {turned(0b1110, 45 - shape)};
    return {0b1111};
}

/// In a square of 4x4 quarters that has a rim all round. The inner ones change places, since they are the
/// halves of a tile that lies across its middle.
Point quarter_of_square(int rims, Point corner) {
    const auto along = [rims](int half, int first_rim) {
        const bool has_rim = (rims >> (first_rim + 2 * half) & 1) != 0;
        return has_rim ? 3 * half : 2 - half;
    };
    return {along(corner.x, 0), along(corner.y, 1)};
}

/// Above its square, a floor has the tile that the editor's palette shows, and a tile with four notches.
Point floor_quarter(int shape, Point corner) {
    if (shape == shapes_a_kind - 1) return corner;
    const Outline outline = floor_outline(shape);
    const int clockwise = corner.y == 0 ? corner.x : 3 - corner.x;
    if ((outline.notches >> clockwise & 1) != 0) return corner + Point{2, 0};
    return quarter_of_square(outline.rims, corner) + Point{0, 2};
}

/// It has rims only to the left and the right.
Point waterfall_quarter(int shape, Point corner) {
    return {quarter_of_square((shape & 1) | (shape & 2) << 1, corner).x, corner.y};
}

struct KindLayout {
    int sheet;
    Point block;  ///< In tiles.
    Point (*quarter)(int shape, Point corner) = floor_quarter;
    int shapes = shapes_a_kind;
};

KindLayout layout_of(int kind) {
    const int column = kind % kinds_a_row;
    const int row = kind / kinds_a_row;
    if (kind < 4) return {0, {kind / 2 * 6, kind % 2 * 3}};
    if (row < 2) {
        // The three frames of some water lie side by side, and then comes its waterfall.
        const Point water{column / 4 * 8, row * 6 + column / 2 % 2 * 3};
        return kind % 2 == 0 ? KindLayout{0, water}
                             : KindLayout{0, water + Point{6, 0}, waterfall_quarter, 4};
    }
    if (row < 6) return {1, {2 * column, 3 * (row - 2)}};
    if (row < 10) return {2, {2 * column, 2 * (row - 6)}, quarter_of_square, 16};
    // The top of a wall has its side below it.
    const Point top{2 * column, 5 * (row / 2 - 5)};
    return row % 2 == 0 ? KindLayout{3, top} : KindLayout{3, top + Point{0, 3}, quarter_of_square, 16};
}

}  // namespace

std::optional<Autotile> autotile_of(int tile) {
    const int kind = floor_div(tile - first_autotile, shapes_a_kind);
    if (kind < 0 || kind >= kind_rows * kinds_a_row) return std::nullopt;
    const int shape = (tile - first_autotile) % shapes_a_kind;
    const KindLayout layout = layout_of(kind);
    if (shape >= layout.shapes) return std::nullopt;
    Autotile autotile{layout.sheet, layout.block + layout.block};
    for (int i = 0; i < 4; ++i)
        autotile.quarters.at(i) = layout.quarter(shape, {i % 2, i / 2});
    return autotile;
}

}  // namespace walkbake::rpg_maker
