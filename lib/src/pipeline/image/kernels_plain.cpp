// The kernels in standard C++ alone, for compilers without GCC's vector extensions.
#include "kernels.hpp"

#include <walkbake/image/solid_rule.hpp>

#include <zlib.h>

#include <bit>
#include <cstdlib>

namespace walkbake::image {
namespace plain {
namespace {

void pick_lane(const Byte* pixels, int pixel_bytes, int lane, int count, Byte* out) {
    for (std::ptrdiff_t i = 0; i < count; ++i)
        out[i] = pixels[i * pixel_bytes + lane];
}

int paeth(int left, int above, int corner) {
    const int from_left = std::abs(above - corner);
    const int from_above = std::abs(left - corner);
    const int from_corner = std::abs(left + above - 2 * corner);
    if (from_left <= from_above && from_left <= from_corner) return left;
    return from_above <= from_corner ? above : corner;
}

void unfilter(const Band& band) {
    for (int y = 0; y < band.rows; ++y) {
        Byte* const row = band.first + y * band.stride;
        const Byte* const above = row - band.stride;
        const auto add = [&](const auto& predict) {
            for (int x = 0; x < band.width; ++x)
                row[x] = static_cast<Byte>(row[x] + predict(x));
        };
        switch (band.filters[y]) {
        case Filter::none: break;
        case Filter::sub: add([&](int x) { return row[x - 1]; }); break;
        case Filter::up: add([&](int x) { return above[x]; }); break;
        case Filter::average: add([&](int x) { return (row[x - 1] + above[x]) / 2; }); break;
        case Filter::paeth: add([&](int x) { return paeth(row[x - 1], above[x], above[x - 1]); }); break;
        }
    }
}

template <class Test>
void gather(int count, Word* bits, const Test& test) {
    for (int x = 0; x < count; x += word_bits) {
        Word word = 0;
        for (int i = 0; i < word_bits; ++i)
            word |= Word{test(x + i)} << i;
        *bits++ = word;
    }
}

void exceeds(const Byte* bytes, int count, Byte limit, Word* bits) {
    gather(count, bits, [&](int x) { return bytes[x] > limit; });
}

void equals(const Byte* bytes, int count, Byte value, Word* bits) {
    gather(count, bits, [&](int x) { return bytes[x] == value; });
}

void belongs(const Byte* bytes, int count, const ByteSet& set, Word* bits) {
    gather(count, bits, [&](int x) { return set.has(bytes[x]); });
}

void darker(const Byte* r, const Byte* g, const Byte* b, int count, int threshold, Word* bits) {
    gather(count, bits, [&](int x) { return SolidRule::luma({r[x], g[x], b[x], 255}) < threshold; });
}

int subtract(const Word* bits, const Word* without, int words, Word* out) {
    int count = 0;
    for (int i = 0; i < words; ++i) {
        out[i] = bits[i] & ~without[i];
        count += std::popcount(out[i]);
    }
    return count;
}

std::uint32_t adler(std::uint32_t sum, const Byte* bytes, std::size_t count) {
    return static_cast<std::uint32_t>(adler32_z(sum, bytes, count));
}

constexpr Kernels table{"plain", pick_lane, unfilter, exceeds, equals, belongs, darker, subtract, adler};

}  // namespace
}  // namespace plain

const Kernels& plain_kernels() {
    return plain::table;
}

}  // namespace walkbake::image
