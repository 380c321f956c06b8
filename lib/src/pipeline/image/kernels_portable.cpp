#include "kernels.hpp"

#ifdef __GNUC__

#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#if __has_builtin(__builtin_shufflevector)
#define WALKBAKE_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define WALKBAKE_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, Bytes{__VA_ARGS__})
#endif

namespace walkbake::image::portable {

using Bytes = Byte __attribute__((vector_size(16)));

inline Bytes load_groups(const Byte* from, std::ptrdiff_t /*apart*/) {
    Bytes bytes;
    std::memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

inline void store_groups(Byte* to, std::ptrdiff_t /*apart*/, Bytes bytes) {
    std::memcpy(to, &bytes, sizeof bytes);
}

inline Bytes zip_low(Bytes a, Bytes b) {
    return WALKBAKE_SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

inline Bytes zip_high(Bytes a, Bytes b) {
    return WALKBAKE_SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

inline Bytes choose(Bytes flags, Bytes a, Bytes b) {
    return (a & flags) | (b & ~flags);
}

// Compilers find no short SSE2 code for the general forms of these three.
#ifdef __SSE2__
inline Bytes shift_in(Bytes v, Bytes feed) {
    return reinterpret_cast<Bytes>(_mm_srli_si128(reinterpret_cast<__m128i>(v), 1) |
                                   _mm_slli_si128(reinterpret_cast<__m128i>(feed), 15));
}

inline Bytes excess(Bytes a, Bytes b) {
    return reinterpret_cast<Bytes>(_mm_subs_epu8(reinterpret_cast<__m128i>(a), reinterpret_cast<__m128i>(b)));
}

inline Word bits_of(Bytes flags) {
    return static_cast<Word>(_mm_movemask_epi8(reinterpret_cast<__m128i>(flags)));
}
#else
inline Bytes shift_in(Bytes v, Bytes feed) {
    return WALKBAKE_SHUFFLE(v, feed, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
}

inline Bytes excess(Bytes a, Bytes b) {
    return (a > b ? a : b) - b;
}

inline Word bits_of(Bytes flags) {
    const Bytes weighted = flags & Bytes{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    Word halves[2];
    std::memcpy(halves, &weighted, sizeof halves);
    constexpr Word sum_of_bytes = 0x0101010101010101;
    return (halves[0] * sum_of_bytes >> 56) | (halves[1] * sum_of_bytes >> 56 << 8);
}
#endif

#include "kernels_shared.hpp"

/// For two of the loops, 16 bytes gain nothing over the plain ones.
inline Kernels table(const Kernels& plain) {
    return {"portable", pick_lane, unfilter, exceeds, equals, plain.belongs, darker, subtract, plain.adler32};
}

}  // namespace walkbake::image::portable

const walkbake::image::Kernels& walkbake::image::portable_kernels() {
    static const Kernels kernels = portable::table(plain_kernels());
    return kernels;
}

#else

const walkbake::image::Kernels& walkbake::image::portable_kernels() {
    return plain_kernels();
}

#endif
