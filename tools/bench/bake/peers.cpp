#include "peers.hpp"

#include "harness/harness.hpp"

#include <walkbake/image/solid_rule.hpp>
#include <walkbake/io/input.hpp>

#include <isa-l/igzip_lib.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <spng.h>
#include <stb_image.h>

namespace walkbake::bench {
namespace {

using StbPixels = std::unique_ptr<stbi_uc, void (*)(void*)>;

StbPixels stb_load(const Layer& layer, Size& size, int wanted_channels) {
    int channels = 0;
    StbPixels pixels(stbi_load(layer.path.c_str(), &size.w, &size.h, &channels, wanted_channels),
                     stbi_image_free);
    require_agreement(pixels != nullptr, "stb_image cannot read " + layer.name);
    return pixels;
}

cv::Mat opencv_mask(const Layer& layer) {
    cv::Mat image = cv::imread(layer.path, cv::IMREAD_UNCHANGED);
    cv::Mat solid;
    if (layer.dark) {
        if (image.channels() > 1) cv::cvtColor(image, image, cv::COLOR_BGRA2GRAY);
        cv::threshold(image, solid, 127, 255, cv::THRESH_BINARY_INV);
    } else {
        cv::extractChannel(image, solid, 3);
        cv::threshold(solid, solid, 0, 255, cv::THRESH_BINARY);
    }
    return solid;
}

}  // namespace

void stb_decode(const Layer& layer) {
    Size size;
    stb_load(layer, size, 0);
}

void spng_decode(const Layer& layer) {
    const InputFile file = InputFile::open(layer.path);
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> context(spng_ctx_new(0), spng_ctx_free);
    spng_set_png_buffer(context.get(), file.bytes().data(), file.bytes().size());
    std::size_t size = 0;
    const std::string refusal = "libspng cannot read " + layer.name;
    require_agreement(spng_decoded_image_size(context.get(), SPNG_FMT_PNG, &size) == 0, refusal);
    const auto pixels = std::make_unique_for_overwrite<std::byte[]>(size);
    require_agreement(spng_decode_image(context.get(), pixels.get(), size, SPNG_FMT_PNG, 0) == 0, refusal);
}

Bitmap stb_mask(const Layer& layer) {
    Size size;
    const StbPixels pixels = stb_load(layer, size, 4);
    const SolidRule rule{layer.dark ? SolidRule::Mode::dark : SolidRule::Mode::alpha};
    Bitmap solid(size);
    const stbi_uc* p = pixels.get();
    for (int y = 0; y < size.h; ++y) {
        for (int x = 0; x < size.w; ++x, p += 4) {
            if (rule.is_solid({p[0], p[1], p[2], p[3]})) solid.set(x, y);
        }
    }
    return solid;
}

Baked opencv_bake(const Layer& layer) {
    cv::setNumThreads(0);
    // The body is wider than a cell, so its box alone decides. Anchored so, a cell's first pixel has the
    // answer.
    constexpr int overhang = (body_side - cell_side) / 2;
    cv::Mat blocked;
    cv::dilate(opencv_mask(layer), blocked, cv::getStructuringElement(cv::MORPH_RECT, {body_side, body_side}),
               {overhang, overhang}, 1, cv::BORDER_CONSTANT, 255);

    Baked baked{Bitmap({ceil_div(blocked.cols, cell_side), ceil_div(blocked.rows, cell_side)})};
    cv::Mat cells = cv::Mat::zeros(baked.walkable.height(), baked.walkable.width(), CV_8U);
    for (int y = 0; y < cells.rows; ++y) {
        for (int x = 0; x < cells.cols; ++x) {
            if (blocked.at<std::uint8_t>(y * cell_side, x * cell_side) != 0) continue;
            cells.at<std::uint8_t>(y, x) = 1;
            baked.walkable.set(x, y);
        }
    }
    cv::Mat labels;
    baked.regions = cv::connectedComponents(cells, labels, 4) - 1;
    return baked;
}

std::string zlib_stream_of(const Layer& layer) {
    const InputFile file = InputFile::open(layer.path);
    const std::string png = file.head(file.size());
    std::string stream;
    for (std::size_t at = 8; at + 12 <= png.size();) {
        std::size_t length = 0;
        for (int i = 0; i < 4; ++i)
            length = length << 8 | static_cast<std::uint8_t>(png[at + i]);
        if (png.compare(at + 4, 4, "IDAT") == 0) stream.append(png, at + 8, length);
        at += 12 + length;
    }
    return stream;
}

void isal_inflate(const std::string& stream, bool checked) {
    static std::uint8_t buffer[1 << 18];
    static inflate_state state;
    const std::size_t skipped = checked ? 0 : 2;  // The zlib header.
    isal_inflate_init(&state);
    state.crc_flag = checked ? ISAL_ZLIB : ISAL_DEFLATE;
    state.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(stream.data())) + skipped;
    state.avail_in = static_cast<std::uint32_t>(stream.size() - skipped);
    do {
        state.next_out = buffer;
        state.avail_out = sizeof buffer;
    } while (::isal_inflate(&state) == ISAL_DECOMP_OK && state.avail_out == 0);
    require_agreement(state.block_state == ISAL_BLOCK_FINISH, "ISA-L finds a stream invalid");
}

}  // namespace walkbake::bench
