#pragma once

#include "file_cursor.hpp"
#include "huffman.hpp"

#include <functional>
#include <stdexcept>

namespace walkbake::image {

/// `what()` says what is wrong with a PNG's compressed data.
struct DamagedStream : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Unpacks one zlib stream (RFC 1950 and 1951), a piece at a time. For little-endian processors.
/// Its Adler-32 is left to the caller, who may have a thread to spare for it.
class RunInflater {
public:
    /// Gives the next bytes of the stream, valid until its next call. None at the end.
    using Source = std::function<std::span<const Byte>()>;

    explicit RunInflater(Source source);

    /// Returns how much was read, which is less than asked only at the end of the stream.
    [[nodiscard]] std::size_t read(std::span<Byte> out);
    /// Throws unless the stream has that much left.
    void fill(std::span<Byte> out);
    /// The Adler-32 that the stream states, once it was read to its end.
    [[nodiscard]] std::uint32_t stated_sum();

private:
    enum class Stage { between_blocks, stored, symbols, finished };

    /// The input's next bits, the first of them lowest.
    struct Bits {
        std::uint64_t word = 0;
        int count = 0;

        void drop(int bits) {
            word >>= bits & 63;
            count -= bits;
        }
        /// To at least 56, from eight readable bytes. The word's other bits are then the following ones.
        void top_up(const Byte*& in);
    };

    bool has_input();
    /// To at least 56 bits, or all that are left.
    void top_up();
    int take(int bits);
    template <int table_bits>
    std::pair<Symbol, std::uint32_t> take(const HuffmanCode<table_bits>& code);

    void open_block();
    void close_block() { stage_ = last_block_ ? Stage::finished : Stage::between_blocks; }
    void read_codes();
    void assign_codes(std::span<const Byte> lengths, std::size_t length_codes);
    void copy_stored();
    bool decode_many();
    void decode_one();
    void copy_match();
    void remember(std::span<const Byte> bytes);
    [[nodiscard]] std::size_t room() const { return end_ - out_; }

    Source source_;
    std::span<const Byte> input_;
    Bits bits_;

    Byte* start_ = nullptr;
    Byte* out_ = nullptr;
    Byte* end_ = nullptr;
    std::unique_ptr<Byte[]> history_;  ///< The end of earlier calls' output.
    std::size_t remembered_ = 0;

    Stage stage_ = Stage::between_blocks;
    bool last_block_ = false;
    std::size_t left_ = 0;  ///< Bytes of the stored block or the match in hand.
    std::size_t distance_ = 0;
    HuffmanCode<11> length_code_;
    HuffmanCode<10> distance_code_;
};

}  // namespace walkbake::image
