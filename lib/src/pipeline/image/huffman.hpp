#pragma once

#include "kernels.hpp"

#include <cstring>
#include <span>

namespace walkbake::image {

/// What a symbol of DEFLATE means, and how many bits it takes, in one word.
struct Symbol {
    static constexpr std::uint32_t literal = 1 << 15;
    static constexpr std::uint32_t special = 1 << 14;  ///< Neither a literal nor a number.
    static constexpr std::uint32_t end_of_block = special | 1 << 13;

    std::uint32_t word = special;

    /// A number from `base` on, which `extra_bits` after the code complete.
    [[nodiscard]] static constexpr Symbol number(int base, int extra_bits) {
        return {static_cast<std::uint32_t>(base << 16 | extra_bits)};
    }
    [[nodiscard]] constexpr Symbol with_code_bits(int count) const { return {word + count * 0x101U}; }

    [[nodiscard]] bool is(std::uint32_t kind) const { return (word & kind) == kind; }
    [[nodiscard]] std::uint32_t base() const { return word >> 16; }
    /// Those of the code and the extra ones.
    [[nodiscard]] int bits() const { return static_cast<Byte>(word); }
    /// `input` starts with this symbol.
    [[nodiscard]] std::uint32_t value(std::uint64_t input) const {
        return base() + ((static_cast<std::uint32_t>(input) & ((1U << (word & 31)) - 1)) >> (word >> 8 & 31));
    }
};

inline constexpr int longest_match = 258;

/// Literals, the end of a block, and the lengths of matches (RFC 1951, 3.2.5).
inline constexpr auto length_meanings = [] {
    std::array<Symbol, 288> meanings = {};
    for (std::uint32_t i = 0; i < 256; ++i)
        meanings[i] = {i << 16 | Symbol::literal};
    meanings[256] = {Symbol::end_of_block};
    for (int i = 0; i < 28; ++i)
        meanings[257 + i] =
            i < 4 ? Symbol::number(3 + i, 0) : Symbol::number(3 + ((4 + i % 4) << (i / 4 - 1)), i / 4 - 1);
    meanings[285] = Symbol::number(longest_match, 0);
    return meanings;
}();

inline constexpr auto distance_meanings = [] {
    std::array<Symbol, 32> meanings = {};
    for (int i = 0; i < 30; ++i)
        meanings[i] =
            i < 2 ? Symbol::number(1 + i, 0) : Symbol::number(1 + ((2 + i % 2) << (i / 2 - 1)), i / 2 - 1);
    return meanings;
}();

/// In a block's header: 16 literal code lengths, then repeats of the last one, of zero, and of zero again.
inline constexpr auto header_meanings = [] {
    std::array<Symbol, 19> meanings = {};
    for (int i = 0; i < 19; ++i)
        meanings[i] = Symbol::number(i, i < 16 ? 0 : i == 16 ? 2 : i == 17 ? 3 : 7);
    return meanings;
}();

/// A canonical Huffman code (RFC 1951, 3.2.2). Codes of up to `table_bits` take one look-up.
template <int table_bits>
class HuffmanCode {
public:
    static constexpr int longest = 15;
    static constexpr int most_symbols = 288;

    /// False if the lengths ask for more codes than there are. Unused codes decode as invalid.
    [[nodiscard]] bool assign(std::span<const Byte> lengths, const Symbol* meanings) {
        counts_ = {};
        for (const Byte length : lengths)
            ++counts_[length];
        std::array<int, longest + 2> next = {};
        for (int length = 1, unused = 1; length <= longest; ++length) {
            unused = 2 * unused - counts_[length];
            if (unused < 0) return false;
            next[length + 1] = next[length] + counts_[length];
        }
        for (std::size_t i = 0; i < lengths.size(); ++i) {
            if (lengths[i] != 0) sorted_[next[lengths[i]]++] = meanings[i].with_code_bits(lengths[i]);
        }
        // The table for one more bit is two copies of the last, and the codes of that length.
        table_[0] = {};
        const Symbol* symbol = sorted_.data();
        std::uint32_t code = 0;
        for (std::uint32_t length = 1; length <= table_bits; ++length) {
            code *= 2;
            std::memcpy(&table_[1 << (length - 1)], &table_[0], sizeof(Symbol) << (length - 1));
            for (int i = 0; i < counts_[length]; ++i)
                table_[reversed(code++) >> (16 - length)] = *symbol++;
        }
        short_codes_ = static_cast<int>(symbol - sorted_.data());
        first_long_prefix_ = code;
        return true;
    }

    /// The symbol that `input` starts with, or a special one if its code is long.
    [[nodiscard]] Symbol peek(std::uint64_t input) const { return table_[input & ((1 << table_bits) - 1)]; }

    /// The same for a code of any length. An invalid one is special, but not the end of a block.
    [[nodiscard]] Symbol decode(std::uint64_t input) const {
        const Symbol symbol = peek(input);
        return symbol.bits() != 0 ? symbol : search(input);
    }

private:
    static std::uint32_t reversed(std::uint32_t code) {
        code = (code & 0x5555) << 1 | (code >> 1 & 0x5555);
        code = (code & 0x3333) << 2 | (code >> 2 & 0x3333);
        code = (code & 0x0F0F) << 4 | (code >> 4 & 0x0F0F);
        return (code & 0xFF) << 8 | code >> 8;
    }

    [[nodiscard, gnu::noinline]] Symbol search(std::uint64_t input) const {
        // `rank` counts from the first code of this length.
        auto rank = static_cast<int>((reversed(input & 0xFFFF) >> (16 - table_bits)) - first_long_prefix_);
        input >>= table_bits;
        for (int length = table_bits + 1, shorter = short_codes_; length <= longest; ++length, input >>= 1) {
            rank = 2 * rank + static_cast<int>(input & 1);
            if (rank < counts_[length]) return sorted_[shorter + rank];
            rank -= counts_[length];
            shorter += counts_[length];
        }
        return Symbol{}.with_code_bits(longest);
    }

    std::array<Symbol, 1 << table_bits> table_;
    std::array<Symbol, most_symbols> sorted_;  ///< By their codes.
    std::array<int, longest + 1> counts_ = {};
    int short_codes_ = 0;                  ///< How many the table holds.
    std::uint32_t first_long_prefix_ = 0;  ///< Of `table_bits` bits.
};

}  // namespace walkbake::image
