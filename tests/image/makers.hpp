#pragma once

#include "pipeline/image/decoder.hpp"
#include "support/pixels.hpp"
#include "support/random.hpp"

/// Image files for the tests, and the plain twins of what reads them.
namespace walkbake::test {

inline constexpr std::pair<int, int> types_and_depths[] = {{0, 1}, {0, 2},  {0, 4},  {0, 8}, {0, 16},
                                                           {2, 8}, {2, 16}, {3, 1},  {3, 2}, {3, 4},
                                                           {3, 8}, {4, 8},  {4, 16}, {6, 8}, {6, 16}};

/// What a PNG holds, before it is packed.
struct Samples {
    Size size;
    int colour_type = 6;
    int depth = 8;
    bool interlaced = false;
    std::vector<int> values = {};    ///< Row by row, a pixel's channels together.
    std::vector<Rgba> palette = {};  ///< For colour type 3.
    std::vector<int> key = {};       ///< The transparent pixel, for colour types 0 and 2.

    int channels() const;
};

struct Chunk {
    std::string type;
    std::string content;
};

/// Patches of a few colours and of noise. Half the images without alpha get a transparent colour.
Samples random_samples(Random& random, Size size, int colour_type, int depth, bool interlaced = false);
Image colours_of(const Samples& samples);

/// The prediction of a PNG filter, as the standard words it.
int predict(int filter, int left, int above, int corner);
/// The rows as they go into zlib. Each takes one of `filters`.
std::string filtered_rows(const Samples& samples, Random& random, std::string_view filters = "01234");
std::string zlib_stream(std::string_view bytes, int level = 6);
/// With `data` in chunks of at most `data_chunk_bytes`.
std::vector<Chunk> chunks_of(const Samples& samples, std::string_view data,
                             std::size_t data_chunk_bytes = 8192);
std::string png_of(const std::vector<Chunk>& chunks);
std::string png_of(const Samples& samples, Random& random);

/// `format` is "BMP", "TGA" or "JPEG".
std::string written_by_stb(const Image& image, std::string_view format);
Image read_by_stb(std::string_view bytes);

InputFile file_of(std::string_view bytes);
/// What reading the mask of `bytes` throws.
std::string refusal(std::string_view bytes, const image::Engine& engine = {});

inline bool same(const Image& a, const Image& b) {
    return a.size == b.size && a.pixels == b.pixels;
}

}  // namespace walkbake::test
