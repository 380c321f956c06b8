#include "probe.hpp"
#include "solid_squares.hpp"

namespace walkbake {
namespace {

/// The bounding box of the part of `probe` that lies outside `map`. They overlap.
Rect part_outside(Rect probe, Rect map) {
    const Rect left{probe.x, probe.y, map.x - probe.x, probe.h};
    const Rect right{map.right(), probe.y, probe.right() - map.right(), probe.h};
    const Rect above{probe.x, probe.y, probe.w, map.y - probe.y};
    const Rect below{probe.x, map.bottom(), probe.w, probe.bottom() - map.bottom()};
    return hull(hull(left, right), hull(above, below));
}

bool any_solid_outside(const Mask& mask, Rect area, Rect clear) {
    const Rect known = intersection(area, clear);
    if (known.w != area.w) return any_set(mask.solid, area);
    return any_set(mask.solid, {area.x, area.y, area.w, known.y - area.y}) ||
           any_set(mask.solid, {area.x, known.bottom(), area.w, area.bottom() - known.bottom()});
}

/// `solid` is the box round the solid pixels under the probe.
std::optional<Contact> contact_with(Rect solid, const Mask& mask, Rect probe, Point position, Motion motion) {
    const Rect map = mask.solid.rect();
    const Rect touched = hull(solid, part_outside(probe, map));
    if (touched.empty()) return std::nullopt;
    Contact contact{kind_of(motion), position, touched};
    test_corners(contact, probe, [&](Point p) { return !map.contains(p) || mask.solid.test(p); });
    return contact;
}

}  // namespace

const char* name_of(ContactKind kind) {
    switch (kind) {
    case ContactKind::graze: return "graze";
    case ContactKind::slide: return "slide";
    case ContactKind::stop: return "stop";
    default: return "wedge";
    }
}

std::optional<Contact> find_contact(const Mask& mask, const Body& body, const Mover& mover, Motion motion) {
    const Rect probe = probe_of(mover, body);
    return contact_with(overlap_rect({mask}, probe).value_or(Rect{}), mask, probe, mover.position, motion);
}

void ContactWatch::forget_mask() {
    suspects_ = {};
    clear_ = {};
    probed_ = false;
}

bool ContactWatch::touches(const Mask& mask, Rect probe) {
    if (intersection(probe, clear_) == probe) return false;
    if (intersection(probe, mask.solid.rect()) != probe) return true;
    if (SolidSquares::pays_for(probe)) return SolidSquares(mask, suspects_).any_in(probe);
    // Whole words cost no more to read, and stay known for longer.
    const int left = probe.x / word_bits * word_bits;
    const int right = std::min(words_for(probe.right()) * word_bits, mask.size().w);
    for (const Rect area : {Rect{left, probe.y, right - left, probe.h}, probe}) {
        if (any_solid_outside(mask, area, clear_)) continue;
        clear_ = area;
        return false;
    }
    return true;
}

std::optional<Contact> ContactWatch::update(const Mask& mask, const Body& body, const Mover& mover,
                                            Motion motion) {
    const ContactKind last = std::exchange(kind_, kind_of(motion));
    const bool was_sliding = slide_left_ > 0;
    const int steps = motion.straight_steps + motion.diagonal_steps;
    slide_left_ = kind_ == ContactKind::slide ? std::max(body.size().w, body.size().h)
                                              : std::max(slide_left_ - steps, 0);
    if (!motion.driven || motion.blocked) slide_left_ = 0;
    if (!motion.driven) return std::nullopt;

    const bool was_touching = touching_;
    if (motion.moved() || !probed_) touching_ = touches(mask, probe_of(mover, body));
    probed_ = true;
    if (!touching_) return std::nullopt;

    const bool is_new = !was_touching || (kind_ == ContactKind::slide && !was_sliding) ||
                        (kind_ == ContactKind::stop && (last != ContactKind::stop || motion.moved()));
    if (!is_new) return std::nullopt;
    const Rect probe = probe_of(mover, body);
    if (!SolidSquares::pays_for(probe)) return find_contact(mask, body, mover, motion);
    return contact_with(SolidSquares(mask, suspects_).box_in(probe), mask, probe, mover.position, motion);
}

}  // namespace walkbake
