#include "sight.hpp"

namespace walkbake::path {
namespace {

/// Two rows, seen from a column toward one side. Places count from that column.
template <int SignX>
struct Strip {
    const Word* near_row;
    const Word* far_row;
    int origin;

    [[nodiscard]] bool holds(const Word* row, int place) const {
        const int x = origin + SignX * place;
        return (row[x >> 6] >> (x & 63) & 1) != 0;
    }

    /// The first place from `first` on that is free in both rows or, without `Free`, that is not. Any place
    /// beyond `last` stands for none up to there. Both lie inside.
    template <bool Free>
    [[nodiscard]] int find(int first, int last) const {
        const auto word = [&](int i) {
            return Free ? near_row[i] & far_row[i] : ~(near_row[i] & far_row[i]);
        };
        const int x = origin + SignX * first;
        int i = x >> 6;
        const int skipped = SignX > 0 ? x & 63 : ~x & 63;
        Word ahead = SignX > 0 ? word(i) >> skipped : word(i) << skipped;
        if (ahead == 0) {
            for (first += word_bits - skipped; first <= last; first += word_bits)
                if (ahead = word(i += SignX); ahead != 0) break;
            if (ahead == 0) return first;
        }
        return first + (SignX > 0 ? std::countr_zero(ahead) : std::countl_zero(ahead));
    }
};

}  // namespace

void Lookout::reset(const Bitmap& open, int top, int bottom) {
    open_ = &open;
    top_ = std::max(top, 0);
    bottom_ = std::min(bottom, open.height() - 1);
    sights_.clear();
    escapes_.clear();
}

/// A ray gets from one row to the next if it enters and leaves within one run of places that are free in
/// both. Where a run's end cuts a fan short, that end is a grazed corner, or else a wall that the rays hit.
template <int SignX>
void Lookout::sweep_side(Point from, const Wedge& wedge) {
    const Bitmap& open = *open_;
    const int edge = SignX > 0 ? open.width() - 1 - from.x : from.x;
    const int sign_y = wedge.signs.y;
    const int last_row = sign_y > 0 ? bottom_ - from.y : from.y - top_;
    const std::ptrdiff_t pitch = sign_y * open.stride();
    const Word* const first_row = open.row(from.y).data();
    const auto see = [&](Point place, bool turns_level) {
        sights_.push_back({from + Point{SignX * place.x, sign_y * place.y}, turns_level});
    };

    fans_.push_back({0, wedge.steep, wedge.flat, false, false});
    while (!fans_.empty()) {
        const Fan fan = fans_.back();
        fans_.pop_back();
        Strip<SignX> strip{first_row, first_row, from.x};
        int row = fan.row;
        int first = 0;
        int last = 0;
        int blocked = 0;
        // Rows in which nothing comes within a pixel of the rays leave the fan as it is.
        for (; row < last_row; ++row) {
            last = row == 0 ? strip.template find<false>(0, edge) : fan.flat.x * (row + 1) / fan.flat.y + 1;
            if (row > 0) first = std::max(fan.steep.x * row / fan.steep.y - 1, 0);
            strip.near_row = first_row + row * pitch;
            strip.far_row = strip.near_row + pitch;
            blocked = strip.template find<false>(first, std::min(last, edge));
            if (blocked <= last || last > edge) break;
        }
        if (row >= last_row) {
            if (const int y = from.y + sign_y * row; y > 0 && y < open.height() - 1)
                escapes_.push_back({wedge.signs, fan.steep, fan.flat});
            continue;
        }

        last = std::min(last, edge);
        for (int begin = first, end = std::min(blocked, last + 1);;) {
            if (begin < end) {
                Fan next = fan;
                next.row = row + 1;
                const Point entry{begin, row};
                if (begin > 0 && steeper_by(fan.steep, entry) >= int{fan.is_steep_spent}) {
                    next.steep = entry;
                    next.is_steep_spent = strip.holds(strip.near_row, begin - 1);
                    if (next.is_steep_spent) see(entry, false);
                }
                if (const Point exit{end - 1, row + 1}; steeper_by(next.steep, exit) >= 0) {
                    if (steeper_by(exit, fan.flat) >= int{fan.is_flat_spent}) {
                        const bool is_corner = end <= edge && strip.holds(strip.far_row, end);
                        if (is_corner) see(exit, true);
                        next.flat = exit;
                        next.is_flat_spent = is_corner && exit.x > 0;
                    }
                    if (steeper_by(next.steep, next.flat) >= int{next.is_steep_spent || next.is_flat_spent})
                        fans_.push_back(next);
                }
            }
            if (end >= last) break;
            begin = strip.template find<true>(end + 1, last);
            if (begin > last || steeper_by({begin, row}, fan.flat) < 0) break;
            end = std::min(strip.template find<false>(begin, last), last + 1);
        }
    }
}

void Lookout::sweep(Point from, const Wedge& wedge) {
    wedge.signs.x > 0 ? sweep_side<1>(from, wedge) : sweep_side<-1>(from, wedge);
}

void Lookout::look(Point from, const Wedge& wedge) {
    sweep(from, wedge);
    // A ray along an axis also grazes corners in the quadrant next door.
    if (wedge.flat.y == 0) sweep(from, {{wedge.signs.x, -wedge.signs.y}, level_slant, level_slant});
    if (wedge.steep.x == 0) sweep(from, {{-wedge.signs.x, wedge.signs.y}, upright_slant, upright_slant});
}

void Lookout::look_all_round(Point from) {
    for (const Point signs : quadrants)
        sweep(from, {signs});
}

void Lookout::look_past(Point corner, Point step) {
    for (const Point wall : quadrants) {
        const Point toward{step.x * wall.x, step.y * wall.y};
        if ((toward.x < 0) == (toward.y < 0) || !is_corner_of(*open_, corner, wall)) continue;
        look(corner,
             toward.y < 0 ? to_level_side(wall, slant_of(step)) : to_upright_side(wall, slant_of(step)));
    }
}

}  // namespace walkbake::path
