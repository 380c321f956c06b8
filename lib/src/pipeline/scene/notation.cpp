#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>
#include <walkbake/space/capsule.hpp>

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace walkbake {
namespace {

std::string normal(std::string_view text) {
    return lower(trim(text));
}

std::optional<int> coordinate_of(std::string_view text) {
    const auto number = parse_number(text);
    if (!number || std::abs(*number) > limits::coordinate) return std::nullopt;
    return static_cast<int>(std::floor(*number));
}

/// `#RRGGBB`, `#RGB`, or `RRGGBB` for those whose shell took the `#` for a comment.
std::optional<Rgba> colour_of(std::string_view text) {
    const bool marked = text.starts_with('#');
    std::string digits(text.substr(marked ? 1 : 0));
    if (marked && digits.size() == 3)
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    std::uint32_t value = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, value, 16).ptr != end) return std::nullopt;
    return Rgba{static_cast<std::uint8_t>(value >> 16), static_cast<std::uint8_t>(value >> 8),
                static_cast<std::uint8_t>(value), 255};
}

}  // namespace

std::optional<Point> parse_point(std::string_view text) {
    text = trim(text);
    if ((text.starts_with('[') && text.ends_with(']')) || (text.starts_with('(') && text.ends_with(')')))
        text = text.substr(1, text.size() - 2);
    const auto parts = split(text, ",");
    if (parts.size() != 2) return std::nullopt;
    const auto x = coordinate_of(parts[0]);
    const auto y = coordinate_of(parts[1]);
    return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

AnchoredText split_anchor(std::string_view text) {
    const std::size_t at = text.rfind('@');
    const auto anchor = at == std::string_view::npos ? std::nullopt : parse_point(text.substr(at + 1));
    return {anchor ? trim(text.substr(0, at)) : text, anchor};
}

Body with_anchor(const Body& body, std::optional<Point> anchor, const Place& place) {
    if (!anchor) return body;
    return value_or_throw(body.anchored_at(*anchor), place,
                          "count it from the shape's top-left pixel, as in 12x8@6,7");
}

std::optional<Body> parse_shape(std::string_view text, const Place& place) {
    const auto [shape, anchor] = split_anchor(text);
    std::string spec = normal(shape);
    const bool ellipse = spec.starts_with("ellipse:");
    const bool capsule = spec.starts_with("capsule:");
    const bool named = ellipse || capsule || spec.starts_with("box:");
    if (named) spec.erase(0, spec.find(':') + 1);
    constexpr std::string_view times = "×";
    if (const auto at = spec.find(times); at != std::string::npos) spec.replace(at, times.size(), "x");

    // A file's name has a dot, so without one this can only be a shape with a slip in its anchor.
    const std::size_t mark = spec.find('@');
    if (mark != std::string::npos && spec.find('.') == std::string::npos &&
        parse_shape(spec.substr(0, mark), place))
        throw Error(place, quote(text) + " has no anchor after its @", "write two numbers, as in 12x8@6,7");

    const auto sides = split(spec, "x");
    const auto w = parse_number(sides.front());
    const auto h = parse_number(sides.back());
    const bool sized = sides.size() == 2 && w && h;
    if (!sized && !named) return std::nullopt;
    const auto allowed = [](double side) {
        return side == std::floor(side) && side >= 1 && side <= limits::body_side;
    };
    if (!sized || !allowed(*w) || !allowed(*h))
        throw Error(place, quote(text) + " is not the size of a body",
                    fmt::format("write whole pixels from 1 to {} a side, as in 24x32 or ellipse:24x16",
                                limits::body_side));
    const Size size{static_cast<int>(*w), static_cast<int>(*h)};
    if (capsule) return with_anchor(*capsule_body(size), anchor, place);
    return with_anchor(*(ellipse ? Body::ellipse(size) : Body::box(size)), anchor, place);
}

std::string to_string(const Body& body) {
    const char* prefix = body.shape() == Body::Shape::ellipse  ? "ellipse:"
                         : body.shape() == Body::Shape::sprite ? "sprite:"
                                                               : "";
    if (body.shape() == Body::Shape::sprite && body.mask().solid == capsule_body(body.size())->mask().solid)
        prefix = "capsule:";
    const std::string anchor =
        body.is_centred() ? "" : fmt::format("@{},{}", body.anchor().x, body.anchor().y);
    return fmt::format("{}{}x{}{}", prefix, body.size().w, body.size().h, anchor);
}

Rgba parse_rgb(std::string_view text, const Place& place) {
    if (const auto colour = colour_of(normal(text))) return *colour;
    throw Error(place, quote(text) + " is not a colour", "write it as '#FF00FF'");
}

std::string to_string(Rgba colour) {
    return fmt::format("#{:02X}{:02X}{:02X}", colour.r, colour.g, colour.b);
}

void parse_solid(std::string_view text, const Place& place, SolidChoice& choice) {
    const std::string word = normal(text);
    if (word == "alpha") {
        choice.mode = SolidRule::Mode::alpha;
    } else if (word == "dark") {
        choice.mode = SolidRule::Mode::dark;
    } else if (word == "light") {
        choice.mode = SolidRule::Mode::light;
    } else if (const auto colours = split(word, ","); const auto colour = colour_of(trim(colours.front()))) {
        choice.mode = SolidRule::Mode::colour;
        choice.colour = *colour;
        choice.other_colours.clear();
        for (const std::string_view other : std::span(colours).subspan(1))
            choice.other_colours.push_back(parse_rgb(other, place));
    } else {
        throw Error(place, quote(text) + " does not say which pixels are solid",
                    "write alpha, dark, light, or colours such as '#FF0000,#0000FF'");
    }
}

CellRule parse_cell_rule(std::string_view text, const Place& place) {
    std::string word = normal(text);
    if (word == "any") return {CellRule::Kind::any};
    if (word == "fit") return {CellRule::Kind::fit};
    if (word == "center" || word == "centre") return {CellRule::Kind::center};
    if (word.starts_with("coverage:")) {
        if (word.ends_with('%')) word.pop_back();
        const auto percent = parse_number(word.substr(word.find(':') + 1));
        if (percent && *percent >= 0 && *percent <= 100) return {CellRule::Kind::coverage, *percent};
    }
    throw Error(place, quote(text) + " is not a cell rule",
                "write any, fit, center, or coverage:P with P from 0 to 100");
}

std::string to_string(CellRule rule) {
    switch (rule.kind) {
    case CellRule::Kind::fit: return "fit";
    case CellRule::Kind::center: return "center";
    case CellRule::Kind::coverage: return fmt::format("coverage:{}", rule.percent);
    default: return "any";
    }
}

Align parse_align(std::string_view text, const Place& place) {
    const std::string word = normal(text);
    if (word == "center" || word == "centre") return Align::center;
    if (word == "corner") return Align::corner;
    throw Error(place, quote(text) + " is not an alignment", "write center or corner");
}

std::string to_string(Align align) {
    return align == Align::center ? "center" : "corner";
}

}  // namespace walkbake
