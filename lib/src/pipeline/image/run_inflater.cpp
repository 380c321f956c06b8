// Flat art packs into long repeats of the last pixel. A general inflater copies such a repeat in steps that
// each wait for the one before. This one keeps the pixel in a register.
#include "run_inflater.hpp"

#include <algorithm>
#include <cstring>

namespace walkbake::image {
namespace {

constexpr std::size_t window_bytes = 1 << 15;
constexpr std::size_t most_codes = 288 + 32;  ///< Of literals and lengths, and of distances.

[[noreturn]] void refuse_stream() {
    throw DamagedStream("its compressed data is invalid");
}

[[noreturn]] void refuse_early_end() {
    throw DamagedStream("its data ends before the image does");
}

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
constexpr std::size_t overshoot = 4 * sizeof(Block);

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

}  // namespace

inline void RunInflater::Bits::top_up(const Byte*& in) {
    word |= load<std::uint64_t>(in) << count;
    in += (63 - count) >> 3;
    count |= 56;
}

bool RunInflater::has_input() {
    if (input_.empty()) input_ = source_();
    return !input_.empty();
}

inline void RunInflater::top_up() {
    for (; bits_.count < 56 && has_input(); input_ = input_.subspan(1), bits_.count += 8)
        bits_.word |= std::uint64_t{input_[0]} << bits_.count;
}

inline int RunInflater::take(int bits) {
    if (bits_.count < bits) top_up();
    if (bits_.count < bits) refuse_early_end();
    const auto value = static_cast<int>(bits_.word & low_bits(bits));
    bits_.drop(bits);
    return value;
}

/// The next symbol and its value.
template <int table_bits>
std::pair<Symbol, std::uint32_t> RunInflater::take(const HuffmanCode<table_bits>& code) {
    top_up();
    const Symbol symbol = code.decode(bits_.word);
    const std::uint32_t value = symbol.value(take(symbol.bits()));
    if (symbol.is(Symbol::special) && !symbol.is(Symbol::end_of_block)) refuse_stream();
    return {symbol, value};
}

RunInflater::RunInflater(Source source)
    : source_(std::move(source)), history_(uncleared(window_bytes + overshoot)) {
    const int method = take(8);
    const int flags = take(8);
    const bool needs_dictionary = (flags & 32) != 0;
    if ((method & 15) != 8 || (method * 256 + flags) % 31 != 0 || needs_dictionary) refuse_stream();
}

std::size_t RunInflater::read(std::span<Byte> out) {
    start_ = out_ = out.data();
    end_ = start_ + out.size();
    while (out_ < end_ && stage_ != Stage::finished) {
        if (stage_ == Stage::between_blocks) {
            open_block();
        } else if (stage_ == Stage::stored) {
            copy_stored();
        } else if (left_ > 0) {
            copy_match();
        } else {
            top_up();
            if (!decode_many()) decode_one();
        }
    }
    remember({start_, out_});
    return out_ - start_;
}

void RunInflater::fill(std::span<Byte> out) {
    if (read(out) < out.size()) refuse_early_end();
}

std::uint32_t RunInflater::stated_sum() {
    bits_.drop(bits_.count % 8);
    std::uint32_t sum = 0;
    for (int i = 0; i < 4; ++i)
        sum = sum << 8 | take(8);
    return sum;
}

void RunInflater::open_block() {
    last_block_ = take(1) != 0;
    const int kind = take(2);
    stage_ = kind == 0 ? Stage::stored : Stage::symbols;
    if (kind == 0) {
        bits_.drop(bits_.count % 8);
        left_ = take(16);
        if (static_cast<std::size_t>(take(16) ^ 0xFFFF) != left_) refuse_stream();
    } else if (kind == 1) {
        std::array<Byte, most_codes> lengths;
        for (std::size_t i = 0; i < lengths.size(); ++i)
            lengths[i] = i < 144 ? 8 : i < 256 ? 9 : i < 280 ? 7 : i < 288 ? 8 : 5;
        assign_codes(lengths, 288);
    } else if (kind == 2) {
        read_codes();
    } else {
        refuse_stream();
    }
}

/// A block states the lengths of its codes, which are themselves coded (RFC 1951, 3.2.7).
void RunInflater::read_codes() {
    const std::size_t length_codes = 257 + take(5);
    const std::size_t all_codes = length_codes + 1 + take(5);
    const int header_codes = 4 + take(4);
    constexpr std::array order = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    std::array<Byte, most_codes> lengths = {};
    for (int i = 0; i < header_codes; ++i)
        lengths[order[i]] = static_cast<Byte>(take(3));
    HuffmanCode<7> header_code;
    if (!header_code.assign(std::span(lengths).first(order.size()), header_meanings.data())) refuse_stream();

    for (std::size_t done = 0; done < all_codes;) {
        const auto [symbol, value] = take(header_code);
        const std::uint32_t kind = symbol.base();
        const std::size_t count = value - kind + (kind < 16 ? 1 : kind < 18 ? 3 : 11);
        if (done + count > all_codes || (kind == 16 && done == 0)) refuse_stream();
        const Byte repeated = kind == 16 ? lengths[done - 1] : Byte{0};
        std::fill_n(&lengths[done], count, kind < 16 ? static_cast<Byte>(kind) : repeated);
        done += count;
    }
    assign_codes(std::span(lengths).first(all_codes), length_codes);
}

void RunInflater::assign_codes(std::span<const Byte> lengths, std::size_t length_codes) {
    if (!length_code_.assign(lengths.first(length_codes), length_meanings.data()) ||
        !distance_code_.assign(lengths.subspan(length_codes), distance_meanings.data()))
        refuse_stream();
}

void RunInflater::copy_stored() {
    if (left_ == 0) return close_block();
    if (bits_.count > 0) {
        *out_++ = static_cast<Byte>(take(8));
        --left_;
        return;
    }
    if (!has_input()) refuse_early_end();
    const std::size_t count = std::min({left_, room(), input_.size()});
    out_ = std::copy_n(input_.data(), count, out_);
    input_ = input_.subspan(count);
    left_ -= count;
}

/// The fast path, away from the ends of both buffers. False if it took nothing.
[[gnu::noinline]] bool RunInflater::decode_many() {
    constexpr std::size_t most_read = 16;
    constexpr std::size_t most_written = 2 + longest_match + overshoot;
    if (input_.size() < most_read || room() < most_written) return false;
    const Byte* in = input_.data();
    const Byte* const last_in = in + input_.size() - most_read;
    const Byte* const start = start_;
    const Byte* const last_out = end_ - most_written;
    Byte* out = out_;
    Bits bits = bits_;
    Symbol symbol = length_code_.peek(bits.word);
    const auto put_literal = [&] {
        *out++ = static_cast<Byte>(symbol.base());
        bits.drop(symbol.bits());
        symbol = length_code_.peek(bits.word);
        return symbol.is(Symbol::literal);
    };
    // A symbol is looked up before the refill and the copy, so that it waits for neither. A refill gives
    // 64 true bits, and a match takes at most 48.
    for (; in <= last_in && out <= last_out; bits.top_up(in)) {
        if (symbol.is(Symbol::literal)) {
            const bool second = put_literal();
            if (second && put_literal()) {
                put_literal();
                continue;
            }
            bits.top_up(in);
        }
        if (symbol.is(Symbol::special)) [[unlikely]] {
            symbol = length_code_.decode(bits.word);
            if (symbol.is(Symbol::special)) break;
            continue;
        }
        const std::uint64_t rest = bits.word >> (symbol.bits() & 63);
        Symbol how_far = distance_code_.peek(rest);
        if (how_far.is(Symbol::special)) [[unlikely]] {
            how_far = distance_code_.decode(rest);
            if (how_far.is(Symbol::special)) break;
        }
        const std::size_t length = symbol.value(bits.word);
        const std::size_t distance = how_far.value(rest);
        bits = {rest, bits.count - symbol.bits()};
        bits.drop(how_far.bits());
        symbol = length_code_.peek(bits.word);
        const auto written = static_cast<std::size_t>(out - start);
        if (distance <= written) [[likely]] {
            repeat(out, out + length, distance);
        } else if (distance - written <= remembered_ && distance - written >= length) {
            copy(&history_[remembered_ + written - distance], out, out + length);
        } else {
            left_ = length;
            distance_ = distance;
            break;
        }
        out += length;
    }
    bits_ = {bits.word & low_bits(bits.count), bits.count};
    const bool moved = in != input_.data() || out != out_ || left_ > 0;
    input_ = input_.subspan(in - input_.data());
    out_ = out;
    return moved;
}

void RunInflater::decode_one() {
    const auto [symbol, value] = take(length_code_);
    if (symbol.is(Symbol::end_of_block)) {
        close_block();
    } else if (symbol.is(Symbol::literal)) {
        *out_++ = static_cast<Byte>(symbol.base());
    } else {
        left_ = value;
        distance_ = take(distance_code_).second;
    }
}

void RunInflater::copy_match() {
    const auto written = static_cast<std::size_t>(out_ - start_);
    if (distance_ > written + remembered_) refuse_stream();
    std::size_t count = std::min(left_, room());
    if (distance_ > written) {
        count = std::min(count, distance_ - written);
        std::copy_n(&history_[remembered_ + written - distance_], count, out_);
    } else {
        for (std::size_t i = 0; i < count; ++i)
            out_[i] = (out_ - distance_)[i];
    }
    out_ += count;
    left_ -= count;
}

void RunInflater::remember(std::span<const Byte> bytes) {
    bytes = bytes.last(std::min(bytes.size(), window_bytes));
    const std::size_t kept = std::min(remembered_, window_bytes - bytes.size());
    std::memmove(history_.get(), history_.get() + remembered_ - kept, kept);
    std::copy(bytes.begin(), bytes.end(), history_.get() + kept);
    remembered_ = kept + bytes.size();
}

}  // namespace walkbake::image
