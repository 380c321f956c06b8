#include "makers.hpp"

#include <stb_image.h>
#include <stb_image_write.h>
#include <zlib.h>

#include <cstring>

namespace walkbake::test {
namespace {

std::string big_endian(std::uint64_t value, int bytes) {
    std::string text;
    for (int i = bytes - 1; i >= 0; --i)
        text += static_cast<char>(value >> (8 * i));
    return text;
}

Rgba random_colour(Random& random) {
    const std::uint64_t bits = random.next();
    return {std::uint8_t(bits), std::uint8_t(bits >> 8), std::uint8_t(bits >> 16), std::uint8_t(bits >> 24)};
}

std::vector<std::uint8_t> packed_row(const Samples& samples, int y, int first, int step) {
    std::vector<std::uint8_t> row;
    const int channels = samples.channels();
    int bit = 0;
    for (int x = first; x < samples.size.w; x += step) {
        for (int c = 0; c < channels; ++c, bit += samples.depth) {
            const int value = samples.values[(y * samples.size.w + x) * channels + c];
            if (samples.depth == 16) row.push_back(value >> 8);
            if (bit % 8 == 0) row.push_back(0);
            row.back() |= samples.depth == 16 ? value : value << (8 - samples.depth - bit % 8);
        }
    }
    return row;
}

}  // namespace

int Samples::channels() const {
    return colour_type == 3 ? 1 : 1 + (colour_type & 2) + (colour_type >> 2);
}

Samples random_samples(Random& random, Size size, int colour_type, int depth, bool interlaced) {
    Samples samples{size, colour_type, depth, interlaced};
    int top = (1 << depth) - 1;
    if (colour_type == 3) {
        top = random.between(top / 2, top);
        for (int i = 0; i <= top; ++i)
            samples.palette.push_back(random_colour(random));
    }
    std::vector<int> pixel(samples.channels());
    const auto change = [&] {
        for (int& value : pixel)
            value = random.between(0, top);
    };
    change();
    const std::vector<int> common = pixel;
    if ((colour_type == 0 || colour_type == 2) && random.percent(50)) samples.key = common;
    for (std::int64_t i = 0, run = 0, kind = 0; i < size.area(); ++i) {
        if (run-- == 0) {
            run = random.between(0, 40);
            kind = random.between(0, 3);
            change();
            if (kind <= 1) pixel = common;
            // A near miss of the key, in the bit that 16-bit colours otherwise lose.
            if (kind == 1 && colour_type != 3) pixel[random.between(0, samples.channels() - 1)] ^= 1;
        }
        if (kind == 2) change();
        samples.values.insert(samples.values.end(), pixel.begin(), pixel.end());
    }
    return samples;
}

Image colours_of(const Samples& samples) {
    Image image = Image::filled(samples.size);
    const int channels = samples.channels();
    const int* pixel = samples.values.data();
    const auto at = [&](int c) {
        return std::uint8_t(samples.depth == 16 ? pixel[c] >> 8
                                                : pixel[c] * 255 / ((1 << samples.depth) - 1));
    };
    for (Rgba& out : image.pixels) {
        out = channels < 3 ? Rgba{at(0), at(0), at(0), 255} : Rgba{at(0), at(1), at(2), 255};
        if (channels % 2 == 0) out.a = at(channels - 1);
        if (!samples.key.empty() && std::equal(samples.key.begin(), samples.key.end(), pixel)) out.a = 0;
        if (samples.colour_type == 3) out = samples.palette[pixel[0]];
        pixel += channels;
    }
    return image;
}

int predict(int filter, int left, int above, int corner) {
    if (filter < 4) return filter == 0 ? 0 : filter == 1 ? left : filter == 2 ? above : (left + above) / 2;
    const int estimate = left + above - corner;
    const int a = std::abs(estimate - left);
    const int b = std::abs(estimate - above);
    const int c = std::abs(estimate - corner);
    return a <= b && a <= c ? left : b <= c ? above : corner;
}

std::string filtered_rows(const Samples& samples, Random& random, std::string_view filters) {
    std::vector<Rect> passes = {{0, 0, 1, 1}};  // The first pixel, and the steps.
    if (samples.interlaced) {
        passes = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                  {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    }
    const std::size_t back = ceil_div(samples.channels() * samples.depth, 8);
    std::string out;
    for (const Rect pass : passes) {
        std::vector<std::uint8_t> above;
        for (int y = pass.y; y < samples.size.h && pass.x < samples.size.w; y += pass.h) {
            const std::vector<std::uint8_t> row = packed_row(samples, y, pass.x, pass.w);
            above.resize(row.size());
            const int filter = filters[random.next() % filters.size()] - '0';
            out += static_cast<char>(filter);
            for (std::size_t i = 0; i < row.size(); ++i) {
                const bool edge = i < back;
                out += static_cast<char>(
                    row[i] - predict(filter, edge ? 0 : row[i - back], above[i], edge ? 0 : above[i - back]));
            }
            above = row;
        }
    }
    return out;
}

std::string zlib_stream(std::string_view bytes, int level) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, 0);
    compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
              bytes.size(), level);
    packed.resize(size);
    return packed;
}

std::vector<Chunk> chunks_of(const Samples& samples, std::string_view data, std::size_t data_chunk_bytes) {
    std::vector<Chunk> chunks = {{"IHDR", big_endian(samples.size.w, 4) + big_endian(samples.size.h, 4) +
                                              big_endian(samples.depth, 1) +
                                              big_endian(samples.colour_type, 1) +
                                              big_endian(samples.interlaced ? 1 : 0, 3)}};
    Chunk palette{"PLTE", ""};
    Chunk transparency{"tRNS", ""};
    for (const Rgba colour : samples.palette) {
        palette.content += big_endian(colour.r << 16 | colour.g << 8 | colour.b, 3);
        transparency.content += static_cast<char>(colour.a);
    }
    for (const int value : samples.key)
        transparency.content += big_endian(value, 2);
    if (!palette.content.empty()) chunks.push_back(palette);
    if (!transparency.content.empty()) chunks.push_back(transparency);
    for (std::size_t at = 0; at < data.size(); at += data_chunk_bytes) {
        chunks.push_back({"IDAT", std::string(data.substr(at, data_chunk_bytes))});
    }
    chunks.push_back({"IEND", ""});
    return chunks;
}

std::string png_of(const std::vector<Chunk>& chunks) {
    std::string png = "\x89PNG\r\n\x1A\n";
    for (const Chunk& chunk : chunks) {
        const std::string body = chunk.type + chunk.content;
        png += big_endian(chunk.content.size(), 4) + body;
        png += big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()), 4);
    }
    return png;
}

std::string png_of(const Samples& samples, Random& random) {
    return png_of(chunks_of(samples, zlib_stream(filtered_rows(samples, random))));
}

std::string written_by_stb(const Image& image, std::string_view format) {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    };
    const auto [w, h] = image.size;
    if (format == "BMP") stbi_write_bmp_to_func(append, &bytes, w, h, 4, image.pixels.data());
    if (format == "TGA") stbi_write_tga_to_func(append, &bytes, w, h, 4, image.pixels.data());
    if (format == "JPEG") stbi_write_jpg_to_func(append, &bytes, w, h, 4, image.pixels.data(), 90);
    return bytes;
}

Image read_by_stb(std::string_view bytes) {
    Size size;
    int channels = 0;
    stbi_uc* pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                            static_cast<int>(bytes.size()), &size.w, &size.h, &channels, 4);
    if (pixels == nullptr) throw std::runtime_error(stbi_failure_reason());
    Image image = Image::filled(size);
    std::memcpy(image.pixels.data(), pixels, 4 * image.pixels.size());
    stbi_image_free(pixels);
    return image;
}

InputFile file_of(std::string_view bytes) {
    return InputFile::from_memory("art.png", std::as_bytes(std::span(bytes)));
}

std::string refusal(std::string_view bytes, const image::Engine& engine) {
    try {
        (void)image::decode_mask(*image::open_image(file_of(bytes)), {}, engine);
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace walkbake::test
