#include <walkbake/core/limits.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/world/sprite.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

Rect rect_in_sheet(const SheetFrame& frame, Size sheet, const std::string& path) {
    const Rect first = frame.rect;
    if (first.right() > sheet.w || first.bottom() > sheet.h)
        throw Error(frame.place, fmt::format("the frame reaches outside {}", quote(path)),
                    fmt::format("keep it within {}x{} pixels", sheet.w, sheet.h));
    const Size frames{(sheet.w - first.x) / first.w, (sheet.h - first.y) / first.h};
    if (frame.index >= frames.area())
        throw Error(frame.place, fmt::format("{} has no frame {}", quote(path), frame.index),
                    fmt::format("its frames of that size count from 0 to {}", frames.area() - 1));
    return first.moved({frame.index % frames.w * first.w, frame.index / frames.w * first.h});
}

}  // namespace

SheetFrame parse_sheet_frame(std::string_view text, const Place& place) {
    std::string plain = lower(text);
    constexpr std::string_view times = "\xC3\x97";
    if (const auto at = plain.find(times); at != std::string::npos) plain.replace(at, times.size(), "x");

    std::vector<int> n;
    const bool is_numbered = plain.find('x') != std::string::npos;
    const auto parts = split(plain, is_numbered ? "x:" : ",");
    for (const std::string_view part : parts)
        if (const auto number = parse_integer(part);
            number && *number >= 0 && *number <= limits::map_pixels - 1)
            n.push_back(static_cast<int>(*number));
    if (n.size() == parts.size() && n.size() == (is_numbered ? 3 : 4)) {
        SheetFrame frame = is_numbered ? SheetFrame{{0, 0, n[0], n[1]}, n[2], place}
                                       : SheetFrame{{n[0], n[1], n[2], n[3]}, 0, place};
        if (!frame.rect.empty()) return frame;
    }
    throw Error(place, quote(text) + " is not a frame of a sprite sheet",
                "write X,Y,W,H, or WxH:N for frame N counted from 0");
}

Patch load_sprite(Session& session, const SpriteSpec& spec, const SolidRule& rule) {
    Mask mask = read_mask(session.open(spec.path), {.rule = rule, .threads = session.threads()}).mask;
    if (spec.frame) mask.solid = cropped(mask.solid, rect_in_sheet(*spec.frame, mask.size(), spec.path));
    if (spec.transform == Transform{}) return {std::move(mask), spec.at};
    return value_or_throw(transformed({mask, spec.at}, spec.transform), {spec.path}, "use a smaller scale");
}

}  // namespace walkbake
