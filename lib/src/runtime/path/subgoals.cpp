#include "subgoals.hpp"

namespace walkbake::path {
namespace {

/// The open cells with a convex corner at (1, Slope) or (-1, -Slope).
template <int Slope, class Near>
Word at_corners(Near near) {
    const auto corner = [near](int dx, int dy) { return near(dx, 0) & near(0, dy) & ~near(dx, dy); };
    return near(0, 0) & (corner(1, Slope) | corner(-1, -Slope));
}

template <int Slope>
BitPlane stops_of(const BitPlane& open) {
    return open.derive(~Word{0}, [](auto near) { return ~near(0, 0) | at_corners<Slope>(near); });
}

}  // namespace

Subgoals::Subgoals(const Bitmap& walkable)
    : open_(walkable),
      marks_(open_.derive(0, [](auto near) { return at_corners<1>(near) | at_corners<-1>(near); })) {
    const BitPlane turned(transposed(walkable));
    rising_ = {stops_of<1>(open_), stops_of<1>(turned)};
    falling_ = {stops_of<-1>(open_), stops_of<-1>(turned)};
    before_.reserve(marks_.words().size() + 1);
    for (const Word word : marks_.words())
        before_.push_back(before_.back() + count_run({&word, 1}, 0, word_bits));
}

std::uint32_t Subgoals::number_of(Cell subgoal) const {
    const BitPlane::Bit bit = marks_.at(subgoal.x, subgoal.y);
    return before_[bit >> 6] + count_run(marks_.words().subspan(bit >> 6, 1), 0, bit & 63);
}

std::vector<Cell> Subgoals::list(std::uint32_t stride) const {
    std::vector<Cell> cells;
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < marks_.words().size(); ++i) {
        for (Word word = marks_.words()[i]; word != 0; word &= word - 1) {
            const int offset = static_cast<int>(i) * word_bits + std::countr_zero(word) - marks_.at(0, 0);
            if (number++ % stride == 0) cells.push_back({offset % marks_.pitch(), offset / marks_.pitch()});
        }
    }
    return cells;
}

template <int Dx, int Dy>
inline int Subgoals::Stops::gap(Cell from) const {
    return Dx != 0 ? rows.gap<Dx + Dy>(rows.at(from.x, from.y))
                   : columns.gap<Dx + Dy>(columns.at(from.y, from.x));
}

std::array<int, 4> Subgoals::Stops::gaps(Cell from) const {
    return {gap<1, 0>(from), gap<0, 1>(from), gap<-1, 0>(from), gap<0, -1>(from)};
}

/// Notes the first stop along an axis if it is a subgoal closer than `reach`. Returns the new reach.
template <int Dx, int Dy>
inline int Subgoals::look(const Stops& stops, Cell from, int reach, std::vector<Cell>& found) const {
    const int gap = stops.gap<Dx, Dy>(from);
    if (gap >= reach) return reach;
    const Cell stop{from.x + Dx * gap, from.y + Dy * gap};
    if (holds(stop)) found.push_back(stop);
    return gap;
}

inline bool Subgoals::can_step(Cell from, int dx, int dy) const {
    const BitPlane::Bit bit = open_.at(from.x, from.y);
    const BitPlane::Bit row = dy * open_.pitch();
    return open_.test(bit + dx) && open_.test(bit + row) && open_.test(bit + row + dx);
}

template <int Dx, int Dy>
void Subgoals::sweep(Cell from, int across, int down, std::vector<Cell>& found) const {
    const Stops& stops = Dx == Dy ? falling_ : rising_;
    while (can_step(from, Dx, Dy)) {
        from = {from.x + Dx, from.y + Dy};
        if (stops.holds(from)) return found.push_back(from);
        if (across > 1) across = look<Dx, 0>(stops, from, across, found);
        if (down > 1) down = look<0, Dy>(stops, from, down, found);
    }
}

void Subgoals::scan(Cell from, bool rising, bool falling, std::vector<Cell>& found) const {
    found.clear();
    const std::array<int, 4> up = rising_.gaps(from);
    const std::array<int, 4> down = falling_.gaps(from);
    for (std::size_t i = 0; i < up.size(); ++i) {
        const int gap = std::min(up[i], down[i]);
        const Cell stop{from.x + compass[i].x * gap, from.y + compass[i].y * gap};
        if (holds(stop)) found.push_back(stop);
    }
    if (rising) {
        sweep<1, -1>(from, up[0], up[3], found);
        sweep<-1, 1>(from, up[2], up[1], found);
    }
    if (falling) {
        sweep<1, 1>(from, down[0], down[1], found);
        sweep<-1, -1>(from, down[2], down[3], found);
    }
}

void Subgoals::neighbours(Cell subgoal, std::vector<Cell>& found) const {
    scan(subgoal, rising_.holds(subgoal), falling_.holds(subgoal), found);
}

bool Subgoals::joined_directly(Cell from, Cell to) const {
    const Stops& stops = (to.x > from.x) == (to.y > from.y) ? falling_ : rising_;
    const Cell turn = diagonal_first(from, to);
    // The straight leg is tried first, since that takes one scan.
    const int dx = to.x - turn.x;
    const int dy = to.y - turn.y;
    const int back = dx > 0 ? 2 : dx < 0 ? 0 : dy > 0 ? 3 : 1;
    if (stops.gaps(to)[back] < std::abs(dx + dy)) return false;
    const Point step{sign(turn.x - from.x), sign(turn.y - from.y)};
    for (Cell cell = from; cell != turn; cell = {cell.x + step.x, cell.y + step.y})
        if (!can_step(cell, step.x, step.y)) return false;
    return true;
}

}  // namespace walkbake::path
