#include <walkbake/collide/overlap.hpp>

namespace walkbake {
namespace {

/// The 64 pixels of `shape` from `from` on, in the common space. That row must be one of the shape's.
Word pixels_from(Placed shape, Point from) {
    return window(shape.mask.solid.row(from.y - shape.at.y), from.x - shape.at.x);
}

/// Reads the pixels that are solid in both shapes.
auto both(Placed a, Placed b) {
    return [a, b](Point from) { return pixels_from(a, from) & pixels_from(b, from); };
}

/// Calls `visit(from, pixels)` for each word that `read` finds something in within `area`, in reading order.
/// Returns whether `visit` ended that by returning true.
template <class Read, class Visit>
bool any_word(Rect area, Read read, Visit visit) {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); x += word_bits) {
            const Word pixels = read(Point{x, y}) & low_bits(area.right() - x);
            if (pixels != 0 && visit(Point{x, y}, pixels)) return true;
        }
    }
    return false;
}

std::optional<Rect> unless_empty(Rect rect) {
    return rect.empty() ? std::nullopt : std::optional(rect);
}

template <class Read>
std::optional<Rect> box_round(Rect area, Read read) {
    Rect box;
    any_word(area, read, [&box](Point from, Word pixels) {
        const int first = std::countr_zero(pixels);
        box = hull(box, {from.x + first, from.y, word_bits - std::countl_zero(pixels) - first, 1});
        return false;
    });
    return unless_empty(box);
}

Rect solid_box(Placed shape) {
    return bounds(shape.mask.solid).value_or(Rect{}).moved(shape.at);
}

/// The box that holds the whole overlap. By bounds, it is the overlap.
Rect shared_box(Placed a, Placed b, Precision precision) {
    const Rect shared = intersection(a.rect(), b.rect());
    if (precision == Precision::pixel || shared.empty()) return shared;
    return intersection(solid_box(a), solid_box(b));
}

}  // namespace

bool collides(Placed a, Placed b, Precision precision) {
    const Rect shared = shared_box(a, b, precision);
    if (precision == Precision::bounds) return !shared.empty();
    return any_word(shared, both(a, b), [](Point, Word) { return true; });
}

std::optional<Rect> overlap_rect(Placed a, Placed b, Precision precision) {
    const Rect shared = shared_box(a, b, precision);
    return precision == Precision::bounds ? unless_empty(shared) : box_round(shared, both(a, b));
}

std::optional<Centre> overlap_centre(Placed a, Placed b, Precision precision) {
    const auto rect = overlap_rect(a, b, precision);
    return rect ? std::optional(Centre::of(*rect)) : std::nullopt;
}

std::int64_t overlap_area(Placed a, Placed b, Precision precision) {
    const Rect shared = shared_box(a, b, precision);
    if (precision == Precision::bounds) return shared.size().area();
    std::int64_t area = 0;
    any_word(shared, both(a, b), [&area](Point, Word pixels) {
        area += std::popcount(pixels);
        return false;
    });
    return area;
}

std::optional<Rect> overlap_rect(Placed shape, Rect box) {
    return box_round(intersection(shape.rect(), box),
                     [shape](Point from) { return pixels_from(shape, from); });
}

bool hits(Placed shape, Point point, Precision precision) {
    if (!shape.rect().contains(point)) return false;
    if (precision == Precision::bounds) return solid_box(shape).contains(point);
    return shape.mask.solid.test(point - shape.at);
}

}  // namespace walkbake
