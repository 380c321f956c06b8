#pragma once

#include <walkbake/collide/transform.hpp>
#include <walkbake/image/solid_rule.hpp>
#include <walkbake/io/session.hpp>

namespace walkbake {

/// One frame of a sprite sheet.
struct SheetFrame {
    Rect rect;  ///< Of frame 0.
    /// Counts frames of that size in reading order, from 0.
    int index = 0;
    Place place = {};  ///< Where it was written.
};

/// `X,Y,W,H`, or `WxH:N` for frame N of a sheet that is cut evenly.
[[nodiscard]] SheetFrame parse_sheet_frame(std::string_view text, const Place& place);

/// An image, and how it lies in a common space.
struct SpriteSpec {
    std::string path;
    Point at = {};  ///< The top-left pixel of the image or its frame, before the transform.
    std::optional<SheetFrame> frame = {};
    Transform transform = {};
};

/// Its solid pixels. An opaque image is simply a rectangle.
[[nodiscard]] Patch load_sprite(Session& session, const SpriteSpec& spec, const SolidRule& rule);

}  // namespace walkbake
