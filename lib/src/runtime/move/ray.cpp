#include "surface.hpp"

#include <walkbake/move/ray.hpp>
#include <walkbake/path/line.hpp>

#include <cstdlib>

namespace walkbake {
namespace {

/// The pixels of a bitmap, of which those that equal `free_bit` are free.
class PixelField {
public:
    PixelField(const Bitmap& bits, bool free_bit) : bits_(bits), free_bit_(free_bit) {}

    [[nodiscard]] bool operator()(Point p) const {
        return bits_.rect().contains(p) && bits_.test(p) == free_bit_;
    }

    /// How many pixels in a row are free, up to `most`, from the free pixel `from` on by the straight `step`.
    [[nodiscard]] int free_run(Point from, Point step, int most) const {
        constexpr int worth_a_word = 4;
        int run = 1;
        if (step.x == 0 || most < worth_a_word) {
            for (Point p = from + step; run < most && (*this)(p); p = p + step)
                ++run;
            return run;
        }
        most = std::min(most, step.x > 0 ? bits_.width() - from.x : from.x + 1);
        const Word flip = free_bit_ ? 0 : ~Word{0};
        for (int found = word_bits; run < most && found == word_bits; run += found) {
            const int first = step.x > 0 ? from.x + run : from.x - run - (word_bits - 1);
            const Word free = window(bits_.row(from.y), first) ^ flip;
            found = step.x > 0 ? std::countr_one(free) : std::countl_one(free);
        }
        return std::min(run, most);
    }

private:
    const Bitmap& bits_;
    bool free_bit_;
};

/// The line from `from` to `to`, and what it meets in a field of free pixels.
template <class IsFree>
class Beam {
public:
    Beam(const IsFree& is_free, Point from, Point to) : is_free_(is_free), from_(from), whole_(to - from) {
        const Point signs = signs_of(whole_);
        along_ = std::abs(whole_.y) > std::abs(whole_.x) ? Point{0, signs.y} : Point{signs.x, 0};
    }

    /// The straight step along its longer axis.
    [[nodiscard]] Point along() const { return along_; }

    /// What stops its step from the free pixel `last` to its neighbour `next`, if anything does.
    [[nodiscard]] std::optional<RayHit> cross(Point last, Point next) const {
        const Point step = next - last;
        const Point across = step - along_;
        if (is_free_(next)) {
            if (!is_slanted(step) || is_free_(last + along_) || is_free_(last + across)) return std::nullopt;
            return hit(last, last + along_, last + along_, along_);
        }
        if (across == Point{} || is_free_(last + across)) return hit(last, next, next, along_);
        if (is_free_(last + along_)) return hit(last, next, next, across);
        return hit(last, next, last + along_, along_);
    }

private:
    [[nodiscard]] RayHit hit(Point last, Point point, Point wall, Point into) const {
        return {point, last, normal_at(is_free_, wall, into, whole_), length_of(to_vector(point - from_))};
    }

    const IsFree& is_free_;
    Point from_;
    Point whole_;
    Point along_;
};

/// Bresenham's run-length slices ("Run length slice algorithm for incremental lines", 1985).
std::optional<RayHit> cast_by_runs(const PixelField& field, Point from, Point to) {
    if (!field(from)) return RayHit{from, {}, {}};
    const Beam beam(field, from, to);
    const Point along = beam.along();
    const Point diagonal = signs_of(to - from);
    const int steps = line_steps(from, to);
    const int rise = static_cast<int>(dot(to - from, diagonal - along));

    // Run n ends before the step ceil((2n + 1) * steps / (2 * rise)), which is `end` less `slack` parts.
    const int parts = 2 * std::max(rise, 1);
    const int least_run = 2 * steps / parts;
    const int spare = 2 * steps % parts;
    int end = rise == 0 ? steps + 1 : ceil_div(steps, parts);
    int slack = rise == 0 ? 0 : end * parts - steps;
    Point at = from;
    for (int begin = 0;;) {
        const int length = std::min(end, steps + 1) - begin;
        const int run = field.free_run(at, along, length);
        const Point last = at + Point{along.x * (run - 1), along.y * (run - 1)};
        if (run < length) return beam.cross(last, last + along);
        if (end > steps) return std::nullopt;
        at = last + diagonal;
        if (!field(at) || !field(last + along))
            if (const auto hit = beam.cross(last, at)) return hit;
        begin = end;
        const bool is_longer = slack < spare;
        end += least_run + (is_longer ? 1 : 0);
        slack += (is_longer ? parts : 0) - spare;
    }
}

/// The first step at which a line of `steps` steps, which goes `whole` pixels from `start` along one axis,
/// has left the pixels [low, high) of that axis.
std::int64_t step_out_of(int low, int high, int start, int whole, std::int64_t steps) {
    if (whole == 0) return steps + 1;
    const std::int64_t distance = whole > 0 ? high - start : start - low + 1;
    const std::int64_t parts = 2 * std::llabs(whole);
    return ((2 * distance - 1) * steps + parts - 1) / parts;
}

}  // namespace

std::optional<RayHit> cast_ray(const Mask& mask, Point from, Point to) {
    return cast_by_runs({mask.solid, false}, from, to);
}

std::optional<RayHit> sweep(const FreeSpace& space, Point from, Point to) {
    return cast_by_runs({space.open, true}, from, to);
}

std::optional<RayHit> cast_ray(const Mask& cells, const Tiling& tiling, Point from, Point to) {
    const auto is_free = [&](Point p) {
        const Cell cell = tiling.cell_at(p);
        return tiling.contains(cell) && !cells.solid.test(cell.x, cell.y);
    };
    if (!is_free(from)) return RayHit{from, {}, {}};
    const Beam beam(is_free, from, to);
    const int steps = line_steps(from, to);
    for (Point at = from;;) {
        const Rect cell = tiling.rect_of(tiling.cell_at(at));
        const std::int64_t out = std::min(step_out_of(cell.x, cell.right(), from.x, to.x - from.x, steps),
                                          step_out_of(cell.y, cell.bottom(), from.y, to.y - from.y, steps));
        if (out > steps) return std::nullopt;
        at = line_point(from, to, static_cast<int>(out));
        if (const auto hit = beam.cross(line_point(from, to, static_cast<int>(out) - 1), at)) return hit;
    }
}

}  // namespace walkbake
