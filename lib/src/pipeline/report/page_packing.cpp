#include "page_packing.hpp"

#include <walkbake/image/write.hpp>

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <new>

namespace walkbake::page {
namespace {

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t from = 0, to = 0; from < bytes.size(); from += 3, to += 4) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - from);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < count; ++i)
            group |= std::uint32_t{static_cast<unsigned char>(bytes[from + i])} << (16 - 8 * i);
        for (std::size_t i = 0; i <= count; ++i)
            text[to + i] = digits[(group >> (18 - 6 * i)) & 63];
    }
    return text;
}

class Deflater {
public:
    Deflater() {
        if (deflateInit(&stream_, Z_DEFAULT_COMPRESSION) != Z_OK) throw std::bad_alloc();
    }
    Deflater(const Deflater&) = delete;
    Deflater& operator=(const Deflater&) = delete;
    ~Deflater() { deflateEnd(&stream_); }

    void add(std::span<const std::byte> bytes) {
        constexpr std::size_t piece = 1 << 30;  // zlib counts in 32 bits.
        for (std::size_t at = 0; at < bytes.size(); at += piece)
            run(bytes.subspan(at, std::min(piece, bytes.size() - at)), Z_NO_FLUSH);
    }

    const std::string& finish() {
        run({}, Z_FINISH);
        return packed_;
    }

private:
    void run(std::span<const std::byte> bytes, int flush) {
        stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
        stream_.avail_in = static_cast<uInt>(bytes.size());
        std::array<char, 1 << 14> buffer;
        do {
            stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
            stream_.avail_out = buffer.size();
            deflate(&stream_, flush);
            packed_.append(buffer.data(), buffer.size() - stream_.avail_out);
        } while (stream_.avail_out == 0);
    }

    z_stream stream_ = {};
    std::string packed_;
};

}  // namespace

void write_packed(JsonWriter& json, const std::function<void(const ByteSink&)>& produce) {
    Deflater deflater;
    produce([&](std::span<const std::byte> bytes) { deflater.add(bytes); });
    json.value(base64(deflater.finish()));
}

void write_bits(JsonWriter& json, const Bitmap& bits) {
    json.begin_object().field("width", bits.width()).field("height", bits.height());
    write_packed(json.key("words"), bits.words());
    json.end_object();
}

std::string png_base64(const Image& image) {
    StringOutput png;
    write_png(png, image);
    return base64(png.take());
}

}  // namespace walkbake::page
