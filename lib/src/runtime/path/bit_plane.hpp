#pragma once

#include <walkbake/core/bitmap.hpp>

#include <cstring>

namespace walkbake::path {

/// A bitmap as one string of bits with a border all round, so that a scan needs no bounds check and a step
/// in any direction is one addition.
class BitPlane {
public:
    /// A place in the string. The limits on a map keep it below 2^31.
    using Bit = std::int32_t;

    BitPlane() = default;
    /// With a clear border.
    explicit BitPlane(const Bitmap& bitmap)
        : stride_(words_for(bitmap.width() + 1)),
          words_(static_cast<std::size_t>(stride_) * (bitmap.height() + 2) + 2) {
        for (int y = 0; y < bitmap.height(); ++y)
            std::copy_n(bitmap.row(y).begin(), bitmap.stride(), words_.begin() + at(0, y) / word_bits);
    }

    /// From a bit to the one below it.
    [[nodiscard]] Bit pitch() const { return stride_ * word_bits; }
    [[nodiscard]] Bit at(int x, int y) const { return (y + 1) * pitch() + word_bits + x; }
    [[nodiscard]] std::span<const Word> words() const { return words_; }
    [[nodiscard]] bool test(Bit bit) const { return (words_[bit >> 6] >> (bit & 63) & 1) != 0; }
    void set(Bit bit, bool value) {
        const Word mask = Word{1} << (bit & 63);
        words_[bit >> 6] = value ? words_[bit >> 6] | mask : words_[bit >> 6] & ~mask;
    }
    /// Sets the bits that are set in `other`, which has the same shape.
    void unite(const BitPlane& other) {
        for (std::size_t i = 0; i < words_.size(); ++i)
            words_[i] |= other.words_[i];
    }

    /// The nine bits round `bit`, in reading order.
    [[nodiscard]] unsigned block(Bit bit) const {
        const int shift = (bit - 1) & 63;
        const Word* word = words_.data() + ((bit - 1) >> 6) - stride_;
        unsigned bits = 0;
        for (int row = 0; row < 3; ++row, word += stride_) {
            const Word ahead = word[0] >> shift | word[1] << 1 << (63 - shift);
            bits |= static_cast<unsigned>(ahead & 7) << (3 * row);
        }
        return bits;
    }

    /// How many steps of `Step`, 1 or -1, lead from `bit` to a set bit. The border must be set.
    template <int Step>
    [[nodiscard]] int gap(Bit bit) const {
        const Bit first = bit + Step;
        const Word* word = words_.data() + (first >> 6);
        const int skipped = Step > 0 ? first & 63 : ~first & 63;
        Word ahead = Step > 0 ? *word >> skipped : *word << skipped;
        int passed = 1;
        if (ahead == 0) {
            for (passed -= skipped; ahead == 0; passed += word_bits)
                ahead = *(word += Step);
        }
        return passed + (Step > 0 ? std::countr_zero(ahead) : std::countl_zero(ahead));
    }

    /// The same, but any number from `limit` up to it may stand for a gap of `limit` or more. That saves a
    /// branch at the ends of words.
    template <int Step>
    [[nodiscard]] int gap_within(Bit bit, int limit) const {
        static_assert(std::endian::native == std::endian::little);
        constexpr int sure = 56;  // So many bits ahead lie in the eight bytes that are read.
        const Bit first = bit + Step;
        const auto* bytes = reinterpret_cast<const std::byte*>(words_.data()) + (first >> 3);
        Word ahead = 0;
        std::memcpy(&ahead, Step > 0 ? bytes : bytes - 7, sizeof ahead);
        const int clear = Step > 0 ? std::countr_zero(ahead >> (first & 7) | Word{1} << sure)
                                   : std::countl_zero(ahead << (~first & 7) | Word{1} << (63 - sure));
        return std::min(clear, limit) >= sure ? gap<Step>(bit) : clear + 1;
    }

    /// A plane of the same shape, made a word at a time by `combine(near)`, where `near(dx, dy)` gives the
    /// bits at that offset, each part -1, 0 or 1. The rows above and below the bitmap are `border`.
    template <class Combine>
    [[nodiscard]] BitPlane derive(Word border, Combine combine) const {
        BitPlane plane;
        plane.stride_ = stride_;
        plane.words_.resize(words_.size(), border);
        const std::ptrdiff_t stride = stride_;
        const auto end = static_cast<std::ptrdiff_t>(words_.size()) - stride - 1;
        for (std::ptrdiff_t i = stride + 1; i < end; ++i) {
            plane.words_[i] = combine([centre = words_.data() + i, stride](int dx, int dy) {
                const Word* word = centre + dy * stride;
                if (dx > 0) return *word >> 1 | word[1] << 63;
                if (dx < 0) return *word << 1 | word[-1] >> 63;
                return *word;
            });
        }
        return plane;
    }

private:
    int stride_ = 0;
    std::vector<Word> words_;
};

}  // namespace walkbake::path
