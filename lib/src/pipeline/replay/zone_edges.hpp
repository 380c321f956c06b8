#pragma once

#include <walkbake/play/rules.hpp>

namespace walkbake {

/// Where in a map a step of one body may cross the edge of a point, a key, a gate or a touch link. The rules
/// have nothing to say of any other step, and this tells so by two bits.
class ZoneEdges {
public:
    ZoneEdges(const PlayRules& rules, std::size_t map, const Body& body);

    /// `from` and `to` are the pixels of one step.
    [[nodiscard]] bool may_cross(Point from, Point to) const {
        return is_near(to) || (minds_leaving_ && is_near(from));
    }

private:
    [[nodiscard]] bool is_near(Point pixel) const {
        const Point bit = lattice_.has_tiles() ? lattice_.bit_at(pixel).index() : pixel;
        return blocks_.test(bit.x >> shift_, bit.y >> shift_);
    }
    void add(const Zone& zone, const Body& body);
    void mark(Rect bits);

    Lattice lattice_;
    bool minds_leaving_;  ///< Nothing comes of leaving a point or a key.
    int shift_;           ///< From bits to blocks, which are few enough to stay in the cache.
    Bitmap blocks_;
};

}  // namespace walkbake
