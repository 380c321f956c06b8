#include "drawn_body.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

constexpr std::string_view drawn_prefix = "pixels:";

}  // namespace

std::string drawn_body(const Body& body) {
    std::string text(drawn_prefix);
    for (int y = 0; y < body.size().h; ++y) {
        if (y > 0) text += '/';
        for (int x = 0; x < body.size().w; ++x)
            text += body.mask().solid.test(x, y) ? '#' : '.';
    }
    return body.is_centred() ? text : fmt::format("{}@{},{}", text, body.anchor().x, body.anchor().y);
}

std::optional<Body> parse_drawn_body(std::string_view text, const Place& place) {
    if (!text.starts_with(drawn_prefix)) return std::nullopt;
    const auto [rows, anchor] = split_anchor(text.substr(drawn_prefix.size()));
    const std::string remedy = R"(write rows of "#" and "." that are equally long, as in pixels:.#./###)";
    const std::size_t width = std::min(rows.find('/'), rows.size());
    const std::size_t height = (rows.size() + 1) / (width + 1);
    if (std::max(width, height) > limits::body_side)
        throw Error(place, fmt::format("these pixels pass a body's limit of {} a side", limits::body_side),
                    "use a smaller body");

    bool is_sound = width > 0 && height * (width + 1) == rows.size() + 1;
    Mask pixels{Bitmap({static_cast<int>(width), static_cast<int>(height)})};
    for (std::size_t i = 0; is_sound && i < rows.size(); ++i) {
        const std::size_t x = i % (width + 1);
        is_sound = x == width ? rows[i] == '/' : rows[i] == '#' || rows[i] == '.';
        if (is_sound && rows[i] == '#')
            pixels.solid.set(static_cast<int>(x), static_cast<int>(i / (width + 1)));
    }
    if (!is_sound) throw Error(place, "these pixels do not form a rectangle", remedy);
    return with_anchor(value_or_throw(Body::sprite(std::move(pixels)), place, remedy), anchor, place);
}

}  // namespace walkbake
