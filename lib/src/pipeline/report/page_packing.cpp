#include "page_packing.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/io/base64.hpp>

#include <zlib.h>

#include <array>
#include <new>

namespace walkbake::page {
namespace {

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
    json.value(to_base64(deflater.finish()));
}

void write_bits(JsonWriter& json, const Bitmap& bits) {
    json.begin_object().field("width", bits.width()).field("height", bits.height());
    write_packed(json.key("words"), bits.words());
    json.end_object();
}

std::string png_base64(const Image& image) {
    StringOutput png;
    write_png(png, image);
    return to_base64(png.take());
}

}  // namespace walkbake::page
