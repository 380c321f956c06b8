#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/core/checksum.hpp>

namespace walkbake::test {

namespace {

template <class Test>
Bitmap made_of(Size size, Test is_set) {
    Bitmap bits(size);
    for (int y = 0; y < size.h; ++y)
        for (int x = 0; x < size.w; ++x)
            bits.set(x, y, is_set(Point{x, y}));
    return bits;
}

std::vector<Point> set_points(const Bitmap& bits) {
    std::vector<Point> points;
    for (int y = 0; y < bits.height(); ++y)
        for (int x = 0; x < bits.width(); ++x)
            if (bits.test(x, y)) points.push_back({x, y});
    return points;
}

/// Often as wide as a whole number of words, or one off.
Bitmap random_bitmap(Random& random) {
    const int width =
        random.percent(40) ? 64 * random.between(1, 3) + random.between(-1, 1) : random.between(1, 200);
    const int percent = random.percent(30) ? random.between(0, 1) : random.between(0, 100);
    return noise(random, {width, random.between(1, random.percent(20) ? 140 : 12)}, percent);
}

}  // namespace

TEST_CASE("edits by the word equal edits by the bit") {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        const Bitmap a = random_bitmap(random);
        const Bitmap b = random_bitmap(random);
        const Point at{random.between(-150, 150), random.between(-8, 8)};
        const Rect rect = b.rect().moved(at);
        CAPTURE(round);
        const auto blended = [&](Blend how) {
            Bitmap result = a;
            blend(result, b, at, how);
            return result;
        };
        const auto twin = [&](auto is_set) { return made_of(a.size(), is_set); };
        CHECK(blended(Blend::unite) == twin([&](Point p) { return a.test(p) || b.test(p - at); }));
        CHECK(blended(Blend::subtract) == twin([&](Point p) { return a.test(p) && !b.test(p - at); }));
        CHECK(blended(Blend::toggle) == twin([&](Point p) { return a.test(p) != b.test(p - at); }));
        CHECK(blended(Blend::intersect) ==
              twin([&](Point p) { return a.test(p) && (b.test(p - at) || !rect.contains(p)); }));

        Bitmap edited = a;
        fill(edited, rect, round % 2 == 0);
        invert(edited);
        CHECK(edited == twin([&](Point p) { return rect.contains(p) ? round % 2 != 0 : !a.test(p); }));
        CHECK(cropped(a, rect) == made_of(rect.size(), [&](Point p) { return a.test(p + at); }));
        CHECK(transposed(a) == made_of({a.height(), a.width()}, [&](Point p) { return a.test(p.y, p.x); }));
        CHECK(scaled(a, 3) ==
              made_of({a.width() * 3, a.height() * 3}, [&](Point p) { return a.test(p.x / 3, p.y / 3); }));
    }
}

TEST_CASE("queries by the word equal queries by the bit") {
    Random random(2);
    for (int round = 0; round < 400; ++round) {
        const Bitmap bits = random_bitmap(random);
        const Point from = random.point_in(bits.rect().grown(70));
        const Rect rect = Rect::at(random.point_in(bits.rect().grown(5)), random.size_up_to(130, 4));
        const auto distance = [from](Point p) {
            return (p.x - from.x) * (p.x - from.x) + (p.y - from.y) * (p.y - from.y);
        };
        const std::vector<Point> points = set_points(bits);
        std::optional<Rect> box;
        std::optional<Point> nearest;
        bool any = false;
        for (const Point p : points) {
            box = hull(box.value_or(Rect{}), Rect::at(p, {1, 1}));
            if (!nearest || distance(p) < distance(*nearest)) nearest = p;
            any = any || rect.contains(p);
        }
        CAPTURE(round);
        CHECK(count_set(bits) == static_cast<std::int64_t>(points.size()));
        CHECK(bounds(bits) == box);
        CHECK(nearest_set(bits, from) == nearest);
        CHECK(any_set(bits, rect) == any);
    }
}

TEST_CASE("editing a borrowed array leaves its memory alone") {
    const std::vector<int> memory{1, 2};
    Array<int> array = Array<int>::borrow(memory);
    const Array<int> copy = array;
    array.edit()[0] = 7;
    CHECK(array[0] == 7);
    CHECK(memory[0] == 1);
    CHECK(copy.data() == memory.data());
}

TEST_CASE("the checksum is XXH64") {
    // As `xxhsum -H1` gives them.
    const auto of = [](std::string_view text) { return checksum(std::as_bytes(std::span(text))); };
    CHECK(of("") == 0xEF46DB3751D8E999);
    CHECK(of("abc") == 0x44BC2CF5AD770999);
    CHECK(of("Nobody inspects the spammish repetition") == 0xFBCEA83C8A378BF1);
    CHECK(of("The quick brown fox jumps over the lazy dog") == 0x0B242D361FDA71BC);
}

}  // namespace walkbake::test
