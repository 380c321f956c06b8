#pragma once

#include <walkbake/grid/grid.hpp>
#include <walkbake/image/solid_rule.hpp>
#include <walkbake/io/error.hpp>
#include <walkbake/space/body.hpp>

#include <string_view>

/// How users write values, in flags and files alike, in any letter case.
/// A function that takes a `Place` throws an `Error` there.
namespace walkbake {

/// `12,34`, also with spaces or brackets. A fraction means the pixel that holds it.
/// Nothing if it is not two numbers within the limits.
[[nodiscard]] std::optional<Point> parse_point(std::string_view text);

/// A body as written, parted at the `@` of its anchor.
struct AnchoredText {
    std::string_view shape;
    std::optional<Point> anchor;
};

/// `12x8@6,7` or `hero.png@8,31`. An `@` without a point after it belongs to the shape, as in `hero@2x.png`.
[[nodiscard]] AnchoredText split_anchor(std::string_view text);
/// `body` with that anchor, if there is one.
[[nodiscard]] Body with_anchor(const Body& body, std::optional<Point> anchor, const Place& place);

/// `24x32`, `24×32`, `ellipse:24x16` or `capsule:24x16`, and then perhaps an anchor.
/// Nothing if `text` has neither form, as a name or a path has not.
[[nodiscard]] std::optional<Body> parse_shape(std::string_view text, const Place& place);
/// As that reads it; `sprite:24x32` for a sprite. An anchor off the middle follows.
[[nodiscard]] std::string to_string(const Body& body);

/// `#RRGGBB` or `#RGB`.
[[nodiscard]] Rgba parse_rgb(std::string_view text, const Place& place);

/// `#RRGGBB`.
[[nodiscard]] std::string to_string(Rgba colour);

/// `alpha`, `dark`, `light`, or colours joined by commas, into the mode and colours of `choice`.
void parse_solid(std::string_view text, const Place& place, SolidChoice& choice);

/// `any`, `fit`, `center` or `coverage:P`.
[[nodiscard]] CellRule parse_cell_rule(std::string_view text, const Place& place);
[[nodiscard]] std::string to_string(CellRule rule);

/// `center` or `corner`.
[[nodiscard]] Align parse_align(std::string_view text, const Place& place);
[[nodiscard]] std::string to_string(Align align);

}  // namespace walkbake
