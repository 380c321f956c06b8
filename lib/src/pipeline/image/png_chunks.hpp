#pragma once

#include "decoder.hpp"
#include "file_cursor.hpp"

namespace walkbake::image {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
/// How the content of a `tEXt` chunk starts that holds a comment.
inline constexpr std::string_view png_comment_keyword{"Comment", sizeof "Comment"};

// A fuzzer cannot mend the checksums of what it changes, so it would never get past them.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr bool checksums_count = false;
#else
inline constexpr bool checksums_count = true;
#endif

/// Continues a CRC-32, which starts at 0.
[[nodiscard]] std::uint32_t crc_32(std::uint32_t crc, std::span<const Byte> bytes);

struct PngHeader {
    Size size;
    PixelFormat format;
    bool interlaced = false;
};

/// Walks a PNG's chunks once, and checks the CRC of each.
class PngChunks {
public:
    /// Reads up to the first byte of image data.
    explicit PngChunks(const InputFile& file);

    [[nodiscard]] const InputFile& file() const { return cursor_.file(); }
    [[nodiscard]] const PngHeader& header() const { return header_; }
    /// Bytes of the file that are still unread.
    [[nodiscard]] std::uint64_t remaining() const { return cursor_.remaining(); }

    /// Fills `out` with image data, joined across chunks, and returns how much that was.
    /// It is less only once the closing chunk has been read.
    [[nodiscard]] std::size_t read_data(std::span<Byte> out);

    [[nodiscard]] Error damage(std::string_view problem) const { return damaged(file(), "PNG", problem); }

private:
    [[nodiscard]] std::uint32_t read_number();
    void open_chunk();
    /// Reads up to `out.size()` bytes of the open chunk, and returns how many.
    std::size_t read_content(std::span<Byte> out);
    /// Passes over what is left of the open chunk.
    void close_chunk();
    void read_header();
    void read_palette();
    void read_transparency();
    void require_optional() const;

    FileCursor cursor_;
    PngHeader header_;
    bool has_palette_ = false;  ///< By its colour type.
    std::string type_;          ///< Of the open chunk.
    std::uint64_t start_ = 0;
    std::uint32_t left_ = 0;
    std::uint32_t crc_ = 0;
    bool ended_ = false;
};

/// Inflates a PNG's image data into consecutive pieces of the given sizes, and gives each to `visit` on the
/// caller's thread, with `slack` readable bytes after it. Then reads the file to its closing chunk.
/// Damage may show only at the end, so nothing that was visited counts until this returns.
void inflate_pieces(PngChunks& chunks, std::span<const std::size_t> sizes, const Engine& engine,
                    const std::function<void(std::span<const Byte>)>& visit);

}  // namespace walkbake::image
