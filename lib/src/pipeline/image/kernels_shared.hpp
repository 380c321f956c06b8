// The kernels that read the same at any vector width. Each instruction set's file includes this inside its
// own namespace (so it has no guard), after it has defined `Bytes` (one or more groups of 16) and these,
// which work on each group:
//   load_groups, store_groups   groups that lie `apart` bytes from each other
//   zip_low, zip_high           the bytes of two vectors, alternately
//   shift_in(v, feed)           v moved down a byte, with feed's lowest byte on top
//   excess(a, b)                a - b, or 0 where that is negative
//   choose(flags, a, b)         a where a byte of flags is all ones, b where it is zero
//   bits_of(flags)              one bit for each byte of the whole vector

inline constexpr int vector_bytes = sizeof(Bytes);
inline constexpr int tile = 16;  ///< Pixels a side of what one group transposes.

inline Bytes load(const Byte* from) {
    Bytes bytes;
    std::memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

inline Bytes same(Bytes a, Bytes b) {
    return reinterpret_cast<Bytes>(a == b);
}

inline bool is_zero(Bytes bytes) {
    return bits_of(same(bytes, Bytes{})) == low_bits(vector_bytes);
}

[[gnu::always_inline]] inline void transpose(Bytes (&v)[tile]) {
#pragma GCC unroll 4
    for (int round = 0; round < 4; ++round) {
        Bytes zipped[tile];
#pragma GCC unroll 8
        for (int i = 0; i < tile / 2; ++i) {
            zipped[2 * i] = zip_low(v[i], v[i + tile / 2]);
            zipped[2 * i + 1] = zip_high(v[i], v[i + tile / 2]);
        }
#pragma GCC unroll 16
        for (int i = 0; i < tile; ++i)
            v[i] = zipped[i];
    }
}

/// Paeth's predictor without leaving 8 bits. With `corner` between the other two, it is the one of them that
/// is at least twice as far from `corner` as the other is; failing that, `corner`.
inline Bytes paeth(Bytes left, Bytes above, Bytes corner) {
    const Bytes low = left < above ? left : above;
    const Bytes high = left < above ? above : left;
    const Bytes rise = excess(high, corner);
    const Bytes fall = excess(corner, low);
    const Bytes take_high = same(excess(fall, excess(rise, fall)), Bytes{});
    const Bytes take_low = same(excess(rise, excess(fall, rise)), Bytes{});
    return choose(take_high, high, choose(take_low, low, corner));
}

/// Which neighbours the row in each byte of a vector predicts from. Paeth's predictor with the others taken
/// as zero is None, Sub or Up, so one formula serves rows of every filter.
struct Neighbours {
    Bytes left = {};
    Bytes above = {};
    Bytes corner = {};
    Bytes average = {};
};

/// A pixel needs its left and upper neighbours, so no row can be split among a vector's bytes. But the pixels
/// of a diagonal are independent (Lamport's wavefront, "The parallel execution of DO loops", 1974): each
/// byte takes one row, and runs a pixel behind the row above. Byte 15 of a group has its top row.
template <bool with_average>
void sweep(Byte* first, std::ptrdiff_t stride, int width, const Neighbours& uses) {
    // A second group reads the first one's last row from memory, so it runs far enough behind to find it
    // there.
    constexpr int lag = vector_bytes > tile ? 3 * tile : 0;
    static_assert(lag + tile <= Band::margin && lag + 2 * tile <= slack);
    const std::ptrdiff_t apart = tile * stride - lag;
    const std::ptrdiff_t down = stride - 1;
    const Bytes unpredicted = ~(uses.left | uses.above | uses.average);
    Bytes left = {};
    Bytes corner = {};
    for (int x = 0; x < width + lag + tile - 1; x += tile) {
        Byte* const bottom = first + x + (tile - 1) * down;
        Bytes feed = load_groups(first + x - stride, apart);
        Bytes change = (left ^ corner) | (left ^ feed) | (left ^ shift_in(left, feed)) | (left & unpredicted);
        Bytes v[tile];
#pragma GCC unroll 16
        for (int i = 0; i < tile; ++i) {
            v[i] = load_groups(bottom - i * down, apart);
            change |= v[i];
        }
        // Most of a layer is empty or opaque. With all neighbours alike and nothing added, a tile is plain.
        if (is_zero(change)) {
            if (is_zero(left)) continue;
            for (int i = 0; i < tile; ++i)
                store_groups(bottom - i * down, apart, left);
            continue;
        }
        transpose(v);
#pragma GCC unroll 16
        for (Bytes& diagonal : v) {
            const Bytes above = shift_in(left, feed);
            feed = shift_in(feed, Bytes{});
            if constexpr (with_average) diagonal += ((left & above) + ((left ^ above) >> 1)) & uses.average;
            diagonal += paeth(left & uses.left, above & uses.above, corner & uses.corner);
            left = diagonal;
            corner = above;
        }
        transpose(v);
#pragma GCC unroll 16
        for (int i = 0; i < tile; ++i)
            store_groups(bottom - i * down, apart, v[i]);
    }
}

/// Up to a vector's worth of rows.
inline void unfilter_rows(Byte* first, std::ptrdiff_t stride, int width, const Filter* filters, int rows) {
    Neighbours uses;
    for (int y = 0; y < rows; ++y) {
        const int byte = y ^ (tile - 1);
        const Filter filter = filters[y];
        if (filter == Filter::sub || filter == Filter::paeth) uses.left[byte] = 255;
        if (filter == Filter::up || filter == Filter::paeth) uses.above[byte] = 255;
        if (filter == Filter::paeth) uses.corner[byte] = 255;
        if (filter == Filter::average) uses.average[byte] = 255;
    }
    if (bits_of(uses.average) != 0) return sweep<true>(first, stride, width, uses);
    if (bits_of(uses.left) != 0) return sweep<false>(first, stride, width, uses);
    for (int y = 0; y < rows; ++y) {
        if (filters[y] != Filter::up) continue;
        Byte* const row = first + y * stride;
        for (int x = 0; x < width; x += vector_bytes) {
            const Bytes sum = load(row + x) + load(row + x - stride);
            std::memcpy(row + x, &sum, sizeof sum);
        }
    }
}

inline void unfilter(const Band& band) {
    for (int y = 0; y < band.rows; y += vector_bytes) {
        const int rows = band.rows - y < vector_bytes ? band.rows - y : vector_bytes;
        unfilter_rows(band.first + y * band.stride, band.stride, band.width, band.filters + y, rows);
    }
}

template <int pixel_bytes>
void pick_every(const Byte* __restrict from, int count, Byte* __restrict out) {
    for (std::ptrdiff_t i = 0; i < count; ++i)
        out[i] = from[i * pixel_bytes];
}

inline void pick_lane(const Byte* pixels, int pixel_bytes, int lane, int count, Byte* out) {
    switch (pixel_bytes) {
    case 1: std::memcpy(out, pixels, static_cast<std::size_t>(count)); break;
    case 2: return pick_every<2>(pixels + lane, count, out);
    case 3: return pick_every<3>(pixels + lane, count, out);
    case 4: return pick_every<4>(pixels + lane, count, out);
    case 6: return pick_every<6>(pixels + lane, count, out);
    default: return pick_every<8>(pixels + lane, count, out);
    }
}

/// Gathers into `bits` the flags that `test` gives for each vector of `bytes`.
template <class Test>
[[gnu::always_inline]] inline void pack(const Byte* bytes, int count, Word* bits, Test test) {
    for (int x = 0; x < count; x += word_bits) {
        Word word = 0;
#pragma GCC unroll 4
        for (int i = 0; i < word_bits; i += vector_bytes)
            word |= bits_of(test(load(bytes + x + i))) << i;
        *bits++ = word;
    }
}

struct Exceeds {
    Bytes limit;
    Bytes operator()(Bytes bytes) const { return reinterpret_cast<Bytes>(bytes > limit); }
};

struct Equals {
    Bytes value;
    Bytes operator()(Bytes bytes) const { return same(bytes, value); }
};

inline void exceeds(const Byte* bytes, int count, Byte limit, Word* bits) {
    pack(bytes, count, bits, Exceeds{Bytes{} + limit});
}

inline void equals(const Byte* bytes, int count, Byte value, Word* bits) {
    pack(bytes, count, bits, Equals{Bytes{} + value});
}

inline void darker(const Byte* r, const Byte* g, const Byte* b, int count, int threshold, Word* bits) {
    const int bound = 1000 * threshold - 500;  // Luma's rounding and division, moved to this side.
    for (int x = 0; x < count; x += word_bits) {
        Byte dark[word_bits];
        for (int i = 0; i < word_bits; ++i) {
            dark[i] = 299 * r[x + i] + 587 * g[x + i] + 114 * b[x + i] < bound ? 1 : 0;
        }
        equals(dark, word_bits, 1, bits++);
    }
}

inline int subtract(const Word* bits, const Word* without, int words, Word* out) {
    int count = 0;
    for (int i = 0; i < words; ++i) {
        out[i] = bits[i] & ~without[i];
        count += __builtin_popcountll(out[i]);
    }
    return count;
}
