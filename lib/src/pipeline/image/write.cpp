#include "png_chunks.hpp"

#include <walkbake/image/write.hpp>

#include <fmt/format.h>
#include <zlib.h>

#include <new>

namespace walkbake {
namespace {

using image::Byte;
using image::Filter;

std::array<Byte, 4> big_endian(std::uint32_t n) {
    return {static_cast<Byte>(n >> 24), static_cast<Byte>(n >> 16), static_cast<Byte>(n >> 8),
            static_cast<Byte>(n)};
}

/// Compresses with zlib, whose output is the same on every processor.
class PngWriter {
public:
    enum ColourType : Byte { rgb = 2, indexed = 3, rgba = 6 };

    PngWriter(Output& out, Size size, Byte depth, ColourType colour_type) : out_(out) {
        const auto w = big_endian(size.w);
        const auto h = big_endian(size.h);
        out.write(image::png_signature);
        chunk("IHDR",
              std::array<Byte, 13>{w[0], w[1], w[2], w[3], h[0], h[1], h[2], h[3], depth, colour_type});
        constexpr int level = 4;  // The default, 6, takes twice as long to save a few percent.
        if (deflateInit(&stream_, level) != Z_OK) throw std::bad_alloc();
    }
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter() { deflateEnd(&stream_); }

    void chunk(std::string_view type, std::span<const Byte> content) {
        const std::span name(reinterpret_cast<const Byte*>(type.data()), type.size());
        write(big_endian(static_cast<std::uint32_t>(content.size())));
        write(name);
        write(content);
        write(big_endian(image::crc_32(image::crc_32(0, name), content)));
    }

    void row(Filter filter, std::span<const Byte> filtered) {
        compress(std::array{static_cast<Byte>(filter)}, Z_NO_FLUSH);
        compress(filtered, Z_NO_FLUSH);
    }

    void finish() {
        compress({}, Z_FINISH);
        chunk("IDAT", std::span(buffer_).first(used_));
        chunk("IEND", {});
    }

private:
    void write(std::span<const Byte> bytes) { out_.write(std::as_bytes(bytes)); }

    void compress(std::span<const Byte> bytes, int flush) {
        stream_.next_in = const_cast<Byte*>(bytes.data());  // It only reads there.
        stream_.avail_in = static_cast<uInt>(bytes.size());
        for (bool more = true; more;) {
            if (used_ == buffer_.size()) {
                chunk("IDAT", buffer_);
                used_ = 0;
            }
            stream_.next_out = &buffer_[used_];
            stream_.avail_out = static_cast<uInt>(buffer_.size() - used_);
            more = deflate(&stream_, flush) == Z_OK && stream_.avail_out == 0;
            used_ = buffer_.size() - stream_.avail_out;
        }
    }

    Output& out_;
    z_stream stream_ = {};
    std::vector<Byte> buffer_ = std::vector<Byte>(1 << 16);
    std::size_t used_ = 0;
};

/// Sets `out` to each byte less the one that predicts it. Returns how many of those differences are not zero.
int differences(const Byte* bytes, const Byte* predicted, std::span<Byte> out) {
    int count = 0;
    for (std::size_t i = 0; i < out.size(); ++i) {
        out[i] = static_cast<Byte>(bytes[i] - predicted[i]);
        count += out[i] != 0 ? 1 : 0;
    }
    return count;
}

/// A row as both formats store it, with the first pixel in a byte's top bit.
void pack_row(std::span<const Word> row, std::span<Byte> out) {
    for (std::size_t i = 0; i < row.size(); ++i) {
        Word word = row[i];
        word = (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
        word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
        word = (word >> 4 & 0x0F0F0F0F0F0F0F0F) | (word & 0x0F0F0F0F0F0F0F0F) << 4;
        for (std::size_t at = 8 * i; at < std::min(8 * i + 8, out.size()); ++at, word >>= 8) {
            out[at] = static_cast<Byte>(word);
        }
    }
}

}  // namespace

void write_png(Output& out, const Image& image, std::string_view comment) {
    const bool opaque =
        std::all_of(image.pixels.begin(), image.pixels.end(), [](Rgba p) { return p.a == 255; });
    const std::size_t channels = opaque ? 3 : 4;
    const std::size_t row_bytes = channels * image.size.w;
    // Each row has a pixel of zeros before it, and room after it for the alpha that the next pixel
    // overwrites.
    std::vector<Byte> row(channels + row_bytes + 1);
    std::vector<Byte> above = row;
    std::vector<Byte> from_left(row_bytes);
    std::vector<Byte> from_above(row_bytes);
    PngWriter png(out, image.size, 8, opaque ? PngWriter::rgb : PngWriter::rgba);
    if (!comment.empty()) {
        const std::string text = std::string(image::png_comment_keyword).append(comment);
        png.chunk("tEXt", {reinterpret_cast<const Byte*>(text.data()), text.size()});
    }
    for (int y = 0; y < image.size.h; ++y) {
        Byte* to = &row[channels];
        for (const Rgba& pixel : image.row(y)) {
            std::copy_n(reinterpret_cast<const Byte*>(&pixel), sizeof pixel, to);
            to += channels;
        }
        const int across = differences(&row[channels], row.data(), from_left);
        const int down = differences(&row[channels], &above[channels], from_above);
        png.row(across < down ? Filter::sub : Filter::up, across < down ? from_left : from_above);
        row.swap(above);
    }
    png.finish();
}

void write_png(Output& out, const Bitmap& bitmap, Rgba set, Rgba clear) {
    PngWriter png(out, bitmap.size(), 1, PngWriter::indexed);
    png.chunk("PLTE", std::array{clear.r, clear.g, clear.b, set.r, set.g, set.b});
    if (clear.a != 255 || set.a != 255) png.chunk("tRNS", std::array{clear.a, set.a});
    std::vector<Byte> row(ceil_div(bitmap.width(), 8));
    for (int y = 0; y < bitmap.height(); ++y) {
        pack_row(bitmap.row(y), row);
        png.row(Filter::none, row);
    }
    png.finish();
}

void write_pbm(Output& out, const Mask& mask) {
    out.write(fmt::format("P4\n{} {}\n", mask.size().w, mask.size().h));
    std::vector<Byte> row(ceil_div(mask.size().w, 8));
    for (int y = 0; y < mask.size().h; ++y) {
        pack_row(mask.solid.row(y), row);
        out.write(std::as_bytes(std::span(row)));
    }
}

}  // namespace walkbake
