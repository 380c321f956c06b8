#pragma once

#include <walkbake/collide/overlap.hpp>
#include <walkbake/grid/grid.hpp>
#include <walkbake/move/mover.hpp>

#include <array>

namespace walkbake {

enum class ContactKind : std::uint8_t {
    graze,  ///< The probe touches, but the body went as it wanted.
    slide,  ///< The body was turned aside.
    stop,   ///< It could not go on.
    wedge,  ///< It could not go on, and at least three of the probe's corners touch.
};

/// The name of the enumerator.
[[nodiscard]] const char* name_of(ContactKind kind);

/// An obstacle as a probe sees it. It explains a move, and never decides one.
struct Contact {
    /// The probe's corners in reading order, as directions from the body.
    static constexpr std::array<Point, 4> corners{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

    ContactKind kind = ContactKind::graze;
    Point position;                         ///< The body's.
    Rect rect;                              ///< The bounding box of what the probe touches.
    std::array<bool, 4> free_corners = {};  ///< Which of `corners` touch nothing.

    [[nodiscard]] Centre point() const { return Centre::of(rect); }
    /// From the position to `point`. Its signs say where the obstacle lies.
    [[nodiscard]] Centre offset() const { return {point().x - position.x, point().y - position.y}; }
};

/// The body's box, grown by one frame's travel on every side.
[[nodiscard]] inline Rect probe_of(const Mover& mover, const Body& body) {
    return body.box_at(mover.position).grown(mover.options.speed.whole_pixels());
}

/// What the probe touches of `mask` after the frame that `motion` describes. Outside the map counts as solid.
/// Linear in the words under the probe.
[[nodiscard]] std::optional<Contact> find_contact(const Mask& mask, const Body& body, const Mover& mover,
                                                  Motion motion);

/// Picks the new contacts from one body's frames: a first touch, the start of a slide, and each stop.
/// A gentle slope turns the body only now and then, so a slide lasts until it has gone its own size straight.
class ContactWatch {
public:
    /// Call it after every frame.
    [[nodiscard]] std::optional<Contact> update(const Mask& mask, const Body& body, const Mover& mover,
                                                Motion motion);
    /// The same under tile movement, where the only contact is a stop.
    [[nodiscard]] std::optional<Contact> update(const Grid& tiles, const Mover& mover, Motion motion);
    /// Call it when the mask has changed.
    void forget_mask();

private:
    [[nodiscard]] bool touches(const Mask& mask, Rect probe);

    /// For a fast body, whose probe is large: a bit for each square of the mask that may hold a solid pixel.
    Bitmap suspects_;
    Rect clear_;  ///< Known to hold no solid pixel, so that a frame reads only what the probe newly covers.
    bool probed_ = false;  ///< The probe has looked since the body last moved.
    bool touching_ = false;
    ContactKind kind_ = ContactKind::graze;  ///< Of the last frame, with `stop` for a wedge too.
    int slide_left_ = 0;                     ///< Straight steps until the slide has ended.
};

}  // namespace walkbake
