#pragma once

#include "kernels.hpp"

#include <walkbake/image/read.hpp>

#include <bitset>

/// A decoder gives rows as separate byte lanes, and only the lanes that are asked for: an alpha mask needs
/// one of RGBA's four, and vector code wants each channel by itself.
namespace walkbake::image {

inline constexpr int max_lanes = 8;
using Lanes = std::bitset<max_lanes>;

struct PixelFormat {
    int channels = 1;  ///< Grey or index; grey and alpha; RGB; RGBA.
    int depth =
        8;  ///< Bits a sample. Narrow ones are packed from a byte's top, and wide ones are big-endian.
    /// The colour of each value, for one channel of up to 8 bits.
    std::array<Rgba, 256> palette = {};
    /// The bytes of the pixel that stands for transparent, for other formats without alpha.
    std::optional<std::array<Byte, max_lanes>> key = {};

    [[nodiscard]] bool indexed() const { return channels == 1 && depth <= 8; }
    [[nodiscard]] bool has_alpha() const { return channels % 2 == 0; }
    [[nodiscard]] int lanes() const { return ceil_div(channels * depth, 8); }
    /// The lane with the high byte of red, green or blue: 0, 1 or 2.
    [[nodiscard]] int colour_lane(int colour) const { return channels < 3 ? 0 : colour * depth / 8; }
    [[nodiscard]] int alpha_lane() const { return (channels - 1) * depth / 8; }
    /// Bytes in each lane of a row.
    [[nodiscard]] int lane_bytes(int width) const { return depth < 8 ? ceil_div(width * depth, 8) : width; }

    /// Those that a pixel's colour and alpha depend on.
    [[nodiscard]] Lanes colour_lanes() const;
    /// For a format that is not indexed.
    [[nodiscard]] Rgba pixel_at(const std::array<const Byte*, max_lanes>& row, int x) const {
        const Byte alpha = has_alpha() ? row[alpha_lane()][x] : is_key(row, x) ? Byte{0} : Byte{255};
        return {row[colour_lane(0)][x], row[colour_lane(1)][x], row[colour_lane(2)][x], alpha};
    }
    [[nodiscard]] bool is_key(const std::array<const Byte*, max_lanes>& row, int x) const {
        for (int lane = 0; key && lane < lanes(); ++lane)
            if (row[lane][x] != (*key)[lane]) return false;
        return key.has_value();
    }

    /// Makes the palette run from black at 0 to white at `white`.
    void set_greys(int white);
};

/// The pixels (x, y), (x + step, y) and so on. The step is 1 unless the image is interlaced.
struct Row {
    int y = 0;
    int count = 0;
    int x = 0;
    int step = 1;
    std::array<const Byte*, max_lanes> lanes = {};  ///< Each with `slack` readable bytes after it.
};

/// How to decode. Tests choose the slower parts too.
struct Engine {
    const Kernels* kernels = &best_kernels();
    int threads = 1;
};

/// An image whose header was read and found to be within the limits.
class Decoder {
public:
    using Visit = std::function<void(const Row&)>;

    Decoder() = default;
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    /// Visits every pixel once, on the caller's thread. May be called once.
    virtual void decode(Lanes wanted, const Engine& engine, const Visit& visit) = 0;

    Size size;
    PixelFormat format;
    bool interlaced = false;  ///< Otherwise whole rows come, from the top.
};

/// Tells the format by the first bytes.
[[nodiscard]] std::unique_ptr<Decoder> open_image(const InputFile& file);

[[nodiscard]] std::unique_ptr<Decoder> open_png(const InputFile& file);
[[nodiscard]] std::unique_ptr<Decoder> open_netpbm(const InputFile& file);
[[nodiscard]] std::unique_ptr<Decoder> open_npy(const InputFile& file);
/// `densest` is the most pixels that one byte of the format called `name` can hold.
[[nodiscard]] std::unique_ptr<Decoder> open_with_stb(const InputFile& file, std::string_view name,
                                                     int densest);
/// Throws if a PSD says that it was saved with its layers alone. A blank then stands in for the image.
void require_flattened_image(const InputFile& psd);

[[nodiscard]] ImageMask decode_mask(Decoder& decoder, const MaskReadOptions& options, const Engine& engine);
void decode_colours(Decoder& decoder, const Engine& engine,
                    const std::function<void(int y, std::span<const Rgba> row)>& visit);

/// Splits whole rows of interleaved bytes into lanes.
class LaneSplitter {
public:
    LaneSplitter(int width, const PixelFormat& format, Lanes wanted, const Kernels& kernels);

    /// Valid until the next call.
    [[nodiscard]] Row split(int y, const void* pixels);

private:
    int width_;
    int lanes_;
    int lane_bytes_;
    Lanes wanted_;
    const Kernels& kernels_;
    std::vector<Byte> padded_;
    std::vector<Byte> planes_;
};

/// The error for a file of the format called `name` that is not as it was written.
[[nodiscard]] Error damaged(const InputFile& file, std::string_view name, std::string_view problem);
[[nodiscard]] Error cut_short(const InputFile& file, std::string_view name);
/// The error for a header that promises more pixels than the rest of the file could hold.
[[nodiscard]] Error too_short_for(const InputFile& file, std::string_view name, Size size);

}  // namespace walkbake::image
