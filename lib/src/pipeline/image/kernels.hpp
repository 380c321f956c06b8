#pragma once

#include <walkbake/core/bitmap.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace walkbake::image {

using Byte = std::uint8_t;

/// How many bytes a kernel may read, and `pick_lane` write, beyond the end of a row.
inline constexpr int slack = 128;

/// PNG's filter types, by their numbers.
enum class Filter : Byte { none, sub, up, average, paeth };

/// One byte lane of consecutive rows. Each row has `margin` zeros before it and `slack` bytes after it.
struct Band {
    static constexpr int max_rows = 32;
    static constexpr int margin = 64;

    Byte* first;  ///< The finished row above lies one stride before it. There is room for `max_rows`.
    std::ptrdiff_t stride;
    int width;
    int rows;
    const Filter* filters;  ///< One for each row.
};

/// Which of the 256 values of a byte belong, laid out for a vector look-up.
struct ByteSet {
    std::array<Byte, 32> bits = {};

    void add(int value) { bits[slot(value)] |= static_cast<Byte>(1 << ((value >> 4) & 7)); }
    [[nodiscard]] bool has(int value) const { return ((bits[slot(value)] >> ((value >> 4) & 7)) & 1) != 0; }
    [[nodiscard]] static int slot(int value) { return (value & 15) | ((value >> 7) << 4); }
};

/// The hot loops, for one instruction set. Those that give `bits` fill `words_for(count)` words, and leave
/// the bits beyond `count` undefined.
struct Kernels {
    const char* name;
    /// Byte `lane` of each of `count` pixels of `pixel_bytes` bytes: 1, 2, 3, 4, 6 or 8.
    void (*pick_lane)(const Byte* pixels, int pixel_bytes, int lane, int count, Byte* out);
    /// In place.
    void (*unfilter)(const Band& band);
    void (*exceeds)(const Byte* bytes, int count, Byte limit, Word* bits);
    void (*equals)(const Byte* bytes, int count, Byte value, Word* bits);
    void (*belongs)(const Byte* bytes, int count, const ByteSet& set, Word* bits);
    /// Whether each pixel's luma is below `threshold`.
    void (*darker)(const Byte* r, const Byte* g, const Byte* b, int count, int threshold, Word* bits);
    /// Sets `out` to the bits of `bits` that `without` lacks, and counts them.
    int (*subtract)(const Word* bits, const Word* without, int words, Word* out);
    /// Continues an Adler-32, which starts at 1. Reads nothing beyond `count`.
    std::uint32_t (*adler32)(std::uint32_t sum, const Byte* bytes, std::size_t count);
};

/// A byte at a time, in standard C++.
[[nodiscard]] const Kernels& plain_kernels();
/// 16 bytes at a time, in whatever vector instructions every processor of the build's target has. The plain
/// ones, if the compiler lacks GCC's vector extensions.
[[nodiscard]] const Kernels& portable_kernels();
/// Null unless this processor has AVX2.
[[nodiscard]] const Kernels* avx2_kernels();

[[nodiscard]] inline const Kernels& best_kernels() {
    const Kernels* wide = avx2_kernels();
    return wide != nullptr ? *wide : portable_kernels();
}

}  // namespace walkbake::image
