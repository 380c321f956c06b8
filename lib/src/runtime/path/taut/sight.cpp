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

/// Columns a row, with 32 bits of fraction, rounded down or up. It is off by less than a pixel within a map,
/// and only says where to look. The division does not wait for `slant.x`, which is known last.
template <bool Up>
std::uint64_t run_of(Point slant) {
    return std::uint64_t{static_cast<unsigned>(slant.x)} *
           (std::uint64_t{UINT32_MAX / static_cast<unsigned>(std::max(slant.y, 1))} + (Up ? 1 : 0));
}

}  // namespace

void Lookout::reset(const Bitmap& open, const Horizon& horizon) {
    open_ = &open;
    horizon_ = horizon;
    sights_.clear();
    escapes_.clear();
}

/// The sweep of one quadrant. It mirrors that, so that columns and rows rise from the origin.
template <int SignX>
class Lookout::Sweep {
public:
    Sweep(Lookout& lookout, Point from, int sign_y)
        : out_(lookout), from_(from), sign_y_(sign_y),
          edge_(SignX > 0 ? lookout.open_->width() - 1 - from.x : from.x),
          rows_(sign_y > 0 ? lookout.open_->height() - 1 - from.y : from.y),
          pitch_(sign_y * lookout.open_->stride()), first_row_(lookout.open_->row(from.y).data()) {}

    void run(const Wedge& wedge) {
        out_.fans_.push_back({0, wedge.steep, wedge.flat, false, false});
        while (!out_.fans_.empty()) {
            const Fan fan = out_.fans_.back();
            out_.fans_.pop_back();
            follow(fan);
        }
    }

private:
    [[nodiscard]] Point pixel_of(Point place) const {
        return from_ + Point{SignX * place.x, sign_y_ * place.y};
    }

    /// Goes on with the last part of a fan that splits, and leaves the others for later.
    void follow(Fan fan) {
        const int last_row = std::min(rows_, out_.horizon_.rows);
        int next_check = std::max(fan.row, 1);
        while (fan.row < last_row) {
            const std::uint64_t least_run = run_of<false>(fan.steep);
            const std::uint64_t most_run = run_of<true>(fan.flat);
            Strip<SignX> strip{first_row_, first_row_, from_.x};
            int first = 0;
            int last = 0;
            int end = 0;
            // Rows in which nothing comes within a pixel of the rays leave the fan as it is.
            do {
                first = std::max(static_cast<int>(least_run * fan.row >> 32) - 1, 0);
                last = fan.row == 0 ? strip.template find<false>(0, edge_)
                                    : static_cast<int>(most_run * (fan.row + 1) >> 32) + 1;
                if (fan.row >= next_check) {
                    const double spare = room_at(first, std::min(last, edge_), fan.row);
                    if (spare < 0) return;
                    // A row down uses up about 2 pixels at most.
                    next_check = fan.row + 4 + static_cast<int>(std::min<double>(spare / 2, rows_));
                }
                strip.near_row = first_row_ + fan.row * pitch_;
                strip.far_row = strip.near_row + pitch_;
                end = std::min(strip.template find<false>(first, std::min(last, edge_)), edge_ + 1);
            } while (end > last && ++fan.row < last_row);
            if (end > last) break;

            last = std::min(last, edge_);
            const Fan whole = fan;
            bool goes_on = first < end && pass(fan, strip, first, end);
            while (end < last) {
                const int begin = strip.template find<true>(end + 1, last);
                if (begin > last || steeper_by({begin, whole.row}, whole.flat) < 0) break;
                end = std::min(strip.template find<false>(begin, last), last + 1);
                Fan part = whole;
                if (!pass(part, strip, begin, end)) continue;
                if (goes_on) out_.fans_.push_back(fan);
                fan = part;
                goes_on = true;
            }
            if (!goes_on) return;
        }
        if (last_row < rows_) out_.escapes_.push_back({{SignX, sign_y_}, fan.steep, fan.flat});
    }

    /// Cuts `fan` down to the rays that enter and leave `strip` within its free places from `begin` up to
    /// `end`. False if none do. Where either end cuts it, that is a grazed corner, or a wall that rays hit.
    [[gnu::always_inline]] bool pass(Fan& fan, const Strip<SignX>& strip, int begin, int end) {
        const Point entry{begin, fan.row};
        const Point exit{end - 1, ++fan.row};
        if (begin > 0 && steeper_by(fan.steep, entry) >= int{fan.is_steep_spent}) {
            fan.steep = entry;
            fan.is_steep_spent = strip.holds(strip.near_row, begin - 1);
            if (fan.is_steep_spent) out_.sights_.push_back({pixel_of(entry), false});
        }
        if (steeper_by(fan.steep, exit) < 0) return false;
        if (steeper_by(exit, fan.flat) >= int{fan.is_flat_spent}) {
            const bool is_corner = end <= edge_ && strip.holds(strip.far_row, end);
            if (is_corner) out_.sights_.push_back({pixel_of(exit), true});
            fan.flat = exit;
            fan.is_flat_spent = is_corner && exit.x > 0;
        }
        return steeper_by(fan.steep, fan.flat) >= int{fan.is_steep_spent || fan.is_flat_spent};
    }

    /// How much shorter than the horizon allows the best way through those places is. That way meets the row
    /// as near as it can to where a ray would, that the row lets through or mirrors to the goal.
    [[nodiscard]] double room_at(int first, int last, int row) const {
        const Horizon& horizon = out_.horizon_;
        if (horizon.longest == infinity) return infinity;
        const double across = SignX * (horizon.goal.x - from_.x);
        const double before = row;
        const double after = std::abs(sign_y_ * (horizon.goal.y - from_.y) - row);
        const double x = std::min<double>(std::max<double>(across * before / (before + after), first), last);
        return horizon.longest - std::sqrt(x * x + before * before) -
               std::sqrt((across - x) * (across - x) + after * after);
    }

    Lookout& out_;
    const Point from_;
    const int sign_y_;
    const int edge_;  ///< The last column.
    const int rows_;  ///< The last row.
    const std::ptrdiff_t pitch_;
    const Word* const first_row_;
};

void Lookout::sweep(Point from, const Wedge& wedge) {
    wedge.signs.x > 0 ? Sweep<1>(*this, from, wedge.signs.y).run(wedge)
                      : Sweep<-1>(*this, from, wedge.signs.y).run(wedge);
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
