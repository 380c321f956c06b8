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

Subgoals::Subgoals(const Bitmap& walkable, const Bitmap& more) {
    const BitPlane open(walkable);
    const BitPlane turned(transposed(walkable));
    squares_ = open.derive(0, [](auto near) { return near(0, 0) & near(1, 0) & near(0, 1) & near(1, 1); });
    marks_ = open.derive(0, [](auto near) { return at_corners<1>(near) | at_corners<-1>(near); });
    rising_ = {stops_of<1>(open), stops_of<1>(turned)};
    falling_ = {stops_of<-1>(open), stops_of<-1>(turned)};
    if (more.width() != 0) {
        const BitPlane rows(more);
        const BitPlane columns(transposed(more));
        marks_.unite(rows);
        for (Stops* stops : {&rising_, &falling_}) {
            stops->rows.unite(rows);
            stops->columns.unite(columns);
        }
    }
    before_.reserve(marks_.words().size() + 1);
    for (const Word word : marks_.words())
        before_.push_back(before_.back() + std::popcount(word));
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

/// Runs diagonally, and from each cell looks along both axes for a subgoal that is closer than any stop that
/// it saw before. `across` and `down` are how far those lay.
template <int Dx, int Dy>
void Subgoals::sweep(Cell from, int across, int down, std::vector<Cell>& found) const {
    const Stops& stops = Dx == Dy ? falling_ : rising_;
    const BitPlane::Bit pitch = marks_.pitch();
    const BitPlane::Bit turned_step = Dy + Dx * stops.columns.pitch();
    BitPlane::Bit bit = marks_.at(from.x, from.y);
    BitPlane::Bit turned = stops.columns.at(from.y, from.x);
    while (squares_.test(square_of(bit, Dx, Dy))) {
        from = {from.x + Dx, from.y + Dy};
        bit += Dx + Dy * pitch;
        turned += turned_step;
        if (stops.rows.test(bit)) return found.push_back(from);
        // Few stops are both, and each condition alone is hard to foresee, so one branch takes the two.
        const int gap_across = stops.rows.gap_within<Dx>(bit, across);
        const int gap_down = stops.columns.gap_within<Dy>(turned, down);
        if ((gap_across < across) & marks_.test(bit + Dx * gap_across))
            found.push_back({from.x + Dx * gap_across, from.y});
        if ((gap_down < down) & marks_.test(bit + Dy * gap_down * pitch))
            found.push_back({from.x, from.y + Dy * gap_down});
        across = std::min(across, gap_across);
        down = std::min(down, gap_down);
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
        if (!squares_.test(square_of(squares_.at(cell.x, cell.y), step.x, step.y))) return false;
    return true;
}

}  // namespace walkbake::path
