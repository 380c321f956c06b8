#include "kernels.hpp"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

#include <cstring>

// Only the functions below get the wider instructions. A compiler flag would give them to the headers'
// inline functions too, and the linker might keep those copies for the whole program.
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,popcnt")
#endif

namespace walkbake::image::avx2 {

using Bytes = Byte __attribute__((vector_size(32)));

inline __m256i raw(Bytes bytes) {
    return reinterpret_cast<__m256i>(bytes);
}

inline Bytes as_bytes(__m256i vector) {
    return reinterpret_cast<Bytes>(vector);
}

inline Bytes load_groups(const Byte* from, std::ptrdiff_t apart) {
    return as_bytes(_mm256_loadu2_m128i(reinterpret_cast<const __m128i_u*>(from + apart),
                                        reinterpret_cast<const __m128i_u*>(from)));
}

inline void store_groups(Byte* to, std::ptrdiff_t apart, Bytes bytes) {
    _mm256_storeu2_m128i(reinterpret_cast<__m128i_u*>(to + apart), reinterpret_cast<__m128i_u*>(to),
                         raw(bytes));
}

inline Bytes zip_low(Bytes a, Bytes b) {
    return as_bytes(_mm256_unpacklo_epi8(raw(a), raw(b)));
}

inline Bytes zip_high(Bytes a, Bytes b) {
    return as_bytes(_mm256_unpackhi_epi8(raw(a), raw(b)));
}

inline Bytes shift_in(Bytes v, Bytes feed) {
    return as_bytes(_mm256_alignr_epi8(raw(feed), raw(v), 1));
}

inline Bytes excess(Bytes a, Bytes b) {
    return as_bytes(_mm256_subs_epu8(raw(a), raw(b)));
}

inline Bytes choose(Bytes flags, Bytes a, Bytes b) {
    return as_bytes(_mm256_blendv_epi8(raw(b), raw(a), raw(flags)));
}

inline Word bits_of(Bytes flags) {
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(raw(flags)));
}

/// In each group, the bytes of `table` that `index` names; zero where its top bit is set.
inline Bytes look_up(Bytes table, Bytes index) {
    return as_bytes(_mm256_shuffle_epi8(raw(table), raw(index)));
}

#include "kernels_shared.hpp"

inline void pick_lane_fast(const Byte* pixels, int pixel_bytes, int lane, int count, Byte* out) {
    if (pixel_bytes != 4) return pick_lane(pixels, pixel_bytes, lane, count, out);
    const Bytes index = as_bytes(_mm256_set1_epi32(0x0C080400 + 0x01010101 * lane));
    const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    for (int x = 0; x < count; x += vector_bytes, pixels += 4 * vector_bytes) {
        __m256i picked = raw(look_up(load(pixels), index));
        picked = _mm256_blend_epi32(picked, raw(look_up(load(pixels + 32), index)), 0x22);
        picked = _mm256_blend_epi32(picked, raw(look_up(load(pixels + 64), index)), 0x44);
        picked = _mm256_blend_epi32(picked, raw(look_up(load(pixels + 96), index)), 0x88);
        _mm256_storeu_si256(reinterpret_cast<__m256i_u*>(out + x),
                            _mm256_permutevar8x32_epi32(picked, order));
    }
}

/// Wojciech Muła's look-up by nibbles: the low one picks a byte of the set, and the high one a bit of that.
struct Belongs {
    Bytes below_128;
    Bytes from_128;

    Bytes operator()(Bytes bytes) const {
        const Bytes members = look_up(below_128, bytes) | look_up(from_128, bytes ^ 128);
        const Bytes bit =
            look_up(as_bytes(_mm256_set1_epi64x(static_cast<long long>(0x8040201008040201))), bytes >> 4);
        return same(members & bit, bit);
    }
};

inline void belongs(const Byte* bytes, int count, const ByteSet& set, Word* bits) {
    pack(bytes, count, bits, Belongs{load_groups(&set.bits[0], 0), load_groups(&set.bits[16], 0)});
}

inline std::uint64_t sum_of_lanes(__m256i vector) {
    std::uint32_t lanes[8];
    std::memcpy(lanes, &vector, sizeof lanes);
    std::uint64_t sum = 0;
    for (const std::uint32_t lane : lanes)
        sum += lane;
    return sum;
}

inline std::uint32_t adler(std::uint32_t sum, const Byte* bytes, std::size_t count) {
    constexpr std::uint64_t modulus = 65521;
    constexpr std::size_t step = 2 * vector_bytes;
    constexpr std::size_t most_steps = 512;  // So many keep every lane below 2^32.
    // A byte counts toward the second sum once for each byte from it to the end of its step. Weights from 32
    // down to -31 keep pairs of products within 16 bits; the missing 32 is added for all bytes at once.
    const Bytes weights = {32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17,
                           16, 15, 14, 13, 12, 11, 10, 9,  8,  7,  6,  5,  4,  3,  2,  1};
    std::uint64_t low = sum & 0xFFFF;
    std::uint64_t high = sum >> 16;
    while (count >= step) {
        const std::size_t steps = count / step < most_steps ? count / step : most_steps;
        __m256i plain = {};
        __m256i earlier = {};
        __m256i weighted = _mm256_set1_epi32(1 << 30);  // A bias, as this one may fall.
        for (std::size_t i = 0; i < steps; ++i, bytes += step) {
            const __m256i a = raw(load(bytes));
            const __m256i b = raw(load(bytes + vector_bytes));
            const __m256i pairs = _mm256_add_epi16(_mm256_maddubs_epi16(a, raw(weights)),
                                                   _mm256_maddubs_epi16(b, raw(weights - 32)));
            weighted = _mm256_add_epi32(weighted, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
            earlier = _mm256_add_epi32(earlier, plain);
            plain = _mm256_add_epi32(
                plain, _mm256_add_epi32(_mm256_sad_epu8(a, __m256i{}), _mm256_sad_epu8(b, __m256i{})));
        }
        const std::uint64_t total = sum_of_lanes(plain);
        high +=
            step * (steps * low + sum_of_lanes(earlier)) + 32 * total + sum_of_lanes(weighted) - (8ULL << 30);
        high %= modulus;
        low = (low + total) % modulus;
        count -= steps * step;
    }
    for (std::size_t i = 0; i < count; ++i) {
        low += bytes[i];
        high += low;
    }
    return static_cast<std::uint32_t>((high % modulus) << 16 | (low % modulus));
}

constexpr Kernels table{"avx2", pick_lane_fast, unfilter, exceeds, equals, belongs, darker, subtract, adler};

}  // namespace walkbake::image::avx2

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

const walkbake::image::Kernels* walkbake::image::avx2_kernels() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt") ? &avx2::table : nullptr;
}

#else

const walkbake::image::Kernels* walkbake::image::avx2_kernels() {
    return nullptr;
}

#endif
