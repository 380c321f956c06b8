// An inflater (RFC 1951) for flat art, which packs into long repeats of the last pixel. A general one copies
// such a repeat in steps that each wait for the one before. This one keeps the pixel in a register.

#include "file_cursor.hpp"
#include "huffman.hpp"
#include "inflate.hpp"
#include "inflate_parts.hpp"

namespace walkbake::image {
namespace {

constexpr std::size_t window_bytes = 1 << 15;

class RunInflater final : public Inflater {
public:
    Status inflate(std::span<const Byte>& input, std::span<Byte>& output) override {
        input_ = input;
        start_ = out_ = output.data();
        end_ = start_ + output.size();
        while (step()) {
        }
        remember({start_, out_});
        input = input_;
        output = {out_, end_};
        return stage_ == Stage::finished  ? Status::finished
               : stage_ == Stage::invalid ? Status::invalid
                                          : Status::unfinished;
    }

    std::optional<Byte> take_surplus() override {
        bits_.drop(bits_.count % 8);
        return bits_.count > 0 ? std::optional(static_cast<Byte>(bits_.take(8))) : std::nullopt;
    }

private:
    enum class Stage {
        block,
        stored_size,
        stored,
        code_counts,
        header_code,
        code_lengths,
        symbols,
        finished,
        invalid
    };

    /// Takes one whole item or nothing, so that it can stop anywhere. False if it must wait, or is done.
    bool step() {
        for (; bits_.count < 56 && !input_.empty(); input_ = input_.subspan(1), bits_.count += 8) {
            bits_.word |= std::uint64_t{input_[0]} << bits_.count;
        }
        switch (stage_) {
        case Stage::block: return bits_.count >= 3 && open_block();
        case Stage::stored_size: return bits_.count >= 32 && read_stored_size();
        case Stage::stored: return copy_stored();
        case Stage::code_counts: return bits_.count >= 14 && read_code_counts();
        case Stage::header_code: return bits_.count >= 3 && read_header_code();
        case Stage::code_lengths: return read_code_length();
        case Stage::symbols: return left_ > 0 ? copy_match() : decode_many() || decode_one();
        default: return false;
        }
    }

    bool enter(Stage stage) {
        stage_ = stage;
        return true;
    }
    bool close_block() { return enter(last_block_ ? Stage::finished : Stage::block); }

    bool open_block() {
        last_block_ = bits_.take(1) != 0;
        switch (bits_.take(2)) {
        case 0: bits_.drop(bits_.count % 8); return enter(Stage::stored_size);
        case 1:
            for (int i = 0; i < 320; ++i)
                lengths_[i] = i < 144 ? 8 : i < 256 ? 9 : i < 280 ? 7 : i < 288 ? 8 : 5;
            length_codes_ = 288;
            all_codes_ = 320;
            return assign_codes();
        case 2: return enter(Stage::code_counts);
        default: return enter(Stage::invalid);
        }
    }

    bool read_stored_size() {
        left_ = bits_.take(16);
        return enter(static_cast<std::size_t>(bits_.take(16) ^ 0xFFFF) == left_ ? Stage::stored
                                                                                : Stage::invalid);
    }

    bool copy_stored() {
        for (; left_ > 0 && out_ < end_ && bits_.count > 0; --left_)
            *out_++ = static_cast<Byte>(bits_.take(8));
        const std::size_t count = std::min({left_, room(), input_.size()});
        out_ = std::copy_n(input_.data(), count, out_);
        input_ = input_.subspan(count);
        left_ -= count;
        return left_ == 0 && close_block();
    }

    bool read_code_counts() {
        length_codes_ = 257 + bits_.take(5);
        all_codes_ = length_codes_ + 1 + bits_.take(5);
        header_codes_ = 4 + bits_.take(4);
        lengths_ = {};
        read_ = 0;
        return enter(Stage::header_code);
    }

    bool read_header_code() {
        constexpr std::array order = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
        lengths_[order[read_++]] = static_cast<Byte>(bits_.take(3));
        if (read_ < header_codes_) return true;
        read_ = 0;
        const bool valid =
            header_code_.assign(std::span(lengths_).first(order.size()), header_meanings.data());
        return enter(valid ? Stage::code_lengths : Stage::invalid);
    }

    bool read_code_length() {
        const Symbol symbol = header_code_.decode(bits_.word);
        if (symbol.bits() > bits_.count) return false;
        const auto kind = static_cast<int>(symbol.base());
        const int count = static_cast<int>(symbol.value(bits_.word)) - kind +
                          (kind < 16   ? 1
                           : kind < 18 ? 3
                                       : 11);
        bits_.drop(symbol.bits());
        if (symbol.is(Symbol::special) || read_ + count > all_codes_ || (kind == 16 && read_ == 0))
            return enter(Stage::invalid);
        std::fill_n(&lengths_[read_], count,
                    static_cast<Byte>(kind < 16    ? kind
                                      : kind == 16 ? lengths_[read_ - 1]
                                                   : 0));
        read_ += count;
        return read_ < all_codes_ || assign_codes();
    }

    bool assign_codes() {
        const std::span<const Byte> all = std::span(lengths_).first(all_codes_);
        const bool valid = length_code_.assign(all.first(length_codes_), length_meanings.data()) &&
                           distance_code_.assign(all.subspan(length_codes_), distance_meanings.data());
        return enter(valid ? Stage::symbols : Stage::invalid);
    }

    /// The fast path, away from the ends of both buffers. False if it took nothing.
    bool decode_many() {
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

    bool decode_one() {
        const Symbol symbol = length_code_.decode(bits_.word);
        if (symbol.bits() > bits_.count) return false;
        if (symbol.is(Symbol::special)) {
            bits_.drop(symbol.bits());
            return symbol.is(Symbol::end_of_block) ? close_block() : enter(Stage::invalid);
        }
        if (symbol.is(Symbol::literal)) {
            if (out_ == end_) return false;
            *out_++ = static_cast<Byte>(symbol.base());
            bits_.drop(symbol.bits());
            return true;
        }
        const std::uint64_t rest = bits_.word >> symbol.bits();
        const Symbol how_far = distance_code_.decode(rest);
        if (symbol.bits() + how_far.bits() > bits_.count) return false;
        if (how_far.is(Symbol::special)) return enter(Stage::invalid);
        left_ = symbol.value(bits_.word);
        distance_ = how_far.value(rest);
        bits_.drop(symbol.bits() + how_far.bits());
        return true;
    }

    bool copy_match() {
        const auto written = static_cast<std::size_t>(out_ - start_);
        if (distance_ > written + remembered_) return enter(Stage::invalid);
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
        return count > 0;
    }

    void remember(std::span<const Byte> bytes) {
        bytes = bytes.last(std::min(bytes.size(), window_bytes));
        const std::size_t kept = std::min(remembered_, window_bytes - bytes.size());
        std::memmove(history_.get(), history_.get() + remembered_ - kept, kept);
        std::copy(bytes.begin(), bytes.end(), history_.get() + kept);
        remembered_ = kept + bytes.size();
    }

    [[nodiscard]] std::size_t room() const { return end_ - out_; }

    std::span<const Byte> input_;
    Byte* start_ = nullptr;
    Byte* out_ = nullptr;
    Byte* end_ = nullptr;
    std::unique_ptr<Byte[]> history_ =
        uncleared(window_bytes + overshoot);  ///< The end of earlier calls' output.
    std::size_t remembered_ = 0;

    Bits bits_;
    Stage stage_ = Stage::block;
    bool last_block_ = false;
    std::size_t left_ = 0;  ///< Bytes of the stored block or the match in hand.
    std::size_t distance_ = 0;

    int length_codes_ = 0;
    int all_codes_ = 0;
    int header_codes_ = 0;
    int read_ = 0;
    std::array<Byte, 320> lengths_ = {};
    HuffmanCode<7> header_code_;
    HuffmanCode<11> length_code_;
    HuffmanCode<10> distance_code_;
};

}  // namespace

std::unique_ptr<Inflater> run_inflater() {
    return std::make_unique<RunInflater>();
}

}  // namespace walkbake::image
