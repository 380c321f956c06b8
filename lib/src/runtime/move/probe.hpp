#pragma once

#include <walkbake/move/contact.hpp>

namespace walkbake {

[[nodiscard]] constexpr ContactKind kind_of(Motion motion) {
    if (motion.blocked) return ContactKind::stop;
    return motion.deflected ? ContactKind::slide : ContactKind::graze;
}

/// Fills in which corners of `probe` are free of the pixels that `touches` is true of, and tells a wedge.
template <class Touches>
void test_corners(Contact& contact, Rect probe, Touches touches) {
    int free_count = 0;
    for (std::size_t i = 0; i < Contact::corners.size(); ++i) {
        const Point corner = Contact::corners[i];
        contact.free_corners[i] = !touches(
            Point{corner.x < 0 ? probe.x : probe.right() - 1, corner.y < 0 ? probe.y : probe.bottom() - 1});
        free_count += contact.free_corners[i] ? 1 : 0;
    }
    if (contact.kind == ContactKind::stop && free_count <= 1) contact.kind = ContactKind::wedge;
}

}  // namespace walkbake
