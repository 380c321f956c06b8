#pragma once

#include <walkbake/space/body.hpp>

namespace walkbake {

/// Clears each bit of `target` whose counterpart `shift` bits further along `source` is clear or beyond its
/// end. They may be one row, if `shift` is not negative.
inline void intersect_shifted(std::span<Word> target, std::span<const Word> source, int shift) {
    const int count = static_cast<int>(target.size());
    const int skip = shift >> 6;
    const int bits = shift & 63;
    // Between these, both source words exist, so the loop needs no test and vectorises.
    const int first = std::clamp(-skip, 0, count);
    const int last = std::clamp(count - skip - 1, first, count);
    for (int i = 0; i < first; ++i)
        target[i] &= window(source, i * word_bits + shift);
    for (int i = first; i < last; ++i)
        target[i] &= (source[i + skip] >> bits) | ((source[i + skip + 1] << 1) << (63 - bits));
    for (int i = last; i < count; ++i)
        target[i] &= window(source, i * word_bits + shift);
}

/// Turns the places in `row` where an open line of length `from` starts into those for the longer `to`.
inline void lengthen(std::span<Word> row, int from, int to) {
    for (int length = from; length < to; length *= 2)
        intersect_shifted(row, row, std::min(length, to - length));
}

/// Where a body of any shape can stand.
[[nodiscard]] Bitmap shape_positions(const Mask& mask, const Body& body);

}  // namespace walkbake
