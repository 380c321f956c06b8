#include "subgoals.hpp"

namespace walkbake::path {
namespace {

constexpr auto at_corners = [](auto near) {
    const auto corner = [near](int dx, int dy) { return near(dx, 0) & near(0, dy) & ~near(dx, dy); };
    return near(0, 0) & (corner(1, 1) | corner(1, -1) | corner(-1, 1) | corner(-1, -1));
};

BitPlane stops_of(const BitPlane& open) {
    return open.derive(~Word{0}, [](auto near) { return ~near(0, 0) | at_corners(near); });
}

}  // namespace

Subgoals::Subgoals(const Bitmap& walkable)
    : open_(walkable), marks_(open_.derive(0, at_corners)), stops_(stops_of(open_)),
      turned_stops_(stops_of(BitPlane(transposed(walkable)))) {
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
int Subgoals::gap(Cell from) const {
    return Dx != 0 ? stops_.gap<Dx + Dy>(stops_.at(from.x, from.y))
                   : turned_stops_.gap<Dx + Dy>(turned_stops_.at(from.y, from.x));
}

/// Notes the first stop along an axis if it is a subgoal closer than `reach`. Returns the new reach.
template <int Dx, int Dy>
inline int Subgoals::look(Cell from, int reach, std::vector<Cell>& found) const {
    const int steps = gap<Dx, Dy>(from);
    if (steps >= reach) return reach;
    const Cell stop{from.x + Dx * steps, from.y + Dy * steps};
    if (holds(stop)) found.push_back(stop);
    return steps;
}

bool Subgoals::can_step(Cell from, int dx, int dy) const {
    const BitPlane::Bit bit = open_.at(from.x, from.y);
    const BitPlane::Bit row = dy * open_.pitch();
    return open_.test(bit + dx) && open_.test(bit + row) && open_.test(bit + row + dx);
}

template <int Dx, int Dy>
void Subgoals::sweep(Cell from, int across, int down, std::vector<Cell>& found) const {
    while (can_step(from, Dx, Dy)) {
        from = {from.x + Dx, from.y + Dy};
        if (holds(from)) return found.push_back(from);
        across = look<Dx, 0>(from, across, found);
        down = look<0, Dy>(from, down, found);
    }
}

void Subgoals::neighbours(Cell from, std::vector<Cell>& found) const {
    found.clear();
    const int east = look<1, 0>(from, INT32_MAX, found);
    const int south = look<0, 1>(from, INT32_MAX, found);
    const int west = look<-1, 0>(from, INT32_MAX, found);
    const int north = look<0, -1>(from, INT32_MAX, found);
    sweep<1, 1>(from, east, south, found);
    sweep<-1, 1>(from, west, south, found);
    sweep<-1, -1>(from, west, north, found);
    sweep<1, -1>(from, east, north, found);
}

bool Subgoals::joined_directly(Cell from, Cell to) const {
    const Cell turn = diagonal_first(from, to);
    // The straight leg is tried first, since that takes one scan.
    const int dx = to.x - turn.x;
    const int dy = to.y - turn.y;
    const int clear = dx > 0   ? gap<-1, 0>(to)
                      : dx < 0 ? gap<1, 0>(to)
                      : dy > 0 ? gap<0, -1>(to)
                               : gap<0, 1>(to);
    if (clear < std::abs(dx + dy)) return false;
    const Point step{sign(turn.x - from.x), sign(turn.y - from.y)};
    for (Cell cell = from; cell != turn; cell = {cell.x + step.x, cell.y + step.y})
        if (!can_step(cell, step.x, step.y)) return false;
    return true;
}

}  // namespace walkbake::path
