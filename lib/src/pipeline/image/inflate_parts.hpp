#pragma once

#include "kernels.hpp"

#include <cstring>

/// How the run inflater takes bits in and puts bytes out.
namespace walkbake::image {

template <class T>
T load(const Byte* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class T>
void store(Byte* to, T value) {
    std::memcpy(to, &value, sizeof value);
}

#ifdef __GNUC__
using Block = std::uint64_t __attribute__((vector_size(16)));
#else
struct Block {
    std::uint64_t low;
    std::uint64_t high;
};
#endif
inline constexpr std::size_t overshoot = 4 * sizeof(Block);

/// Fills from `out` up to `end`, a block at a time. It may read and write `overshoot` bytes too many.
[[gnu::always_inline]] inline void copy(const Byte* from, Byte* out, const Byte* end) {
    do {
        for (int i = 0; i < 2; ++i, from += sizeof(Block), out += sizeof(Block))
            store(out, load<Block>(from));
    } while (out < end);
}

/// Repeats the `distance` bytes before `out` up to `end`, and may write `overshoot` bytes beyond.
[[gnu::always_inline]] inline void repeat(Byte* out, const Byte* end, std::size_t distance) {
    const Byte* from = out - distance;
    if (distance >= sizeof(Block)) {
        copy(from, out, end);
    } else if (distance == 1 || distance == 4) {
        const std::uint64_t word =
            distance == 1 ? *from * 0x0101010101010101ULL : load<std::uint32_t>(from) * 0x100000001ULL;
        do {
            for (int i = 0; i < 4; ++i, out += sizeof(Block))
                store(out, Block{word, word});
        } while (out < end);
    } else {
        // Each store is right for `distance` bytes, and the next one mends the rest.
        const auto pattern = load<Block>(from);
        do {
            for (int i = 0; i < 4; ++i, out += distance)
                store(out, pattern);
        } while (out < end);
    }
}

/// The input's next bits, the first of them lowest.
struct Bits {
    std::uint64_t word = 0;
    int count = 0;

    void drop(int bits) {
        word >>= bits & 63;
        count -= bits;
    }
    int take(int bits) {
        const auto value = static_cast<int>(word & low_bits(bits));
        drop(bits);
        return value;
    }
    /// To at least 56, from eight readable bytes. The word's other bits are then the following ones.
    void top_up(const Byte*& in) {
        word |= load<std::uint64_t>(in) << count;
        in += (63 - count) >> 3;
        count |= 56;
    }
};

}  // namespace walkbake::image
