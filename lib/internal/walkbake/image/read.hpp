#pragma once

#include <walkbake/core/mask.hpp>
#include <walkbake/image/image.hpp>
#include <walkbake/image/solid_rule.hpp>
#include <walkbake/io/input.hpp>

#include <functional>

/// Images are told by their first bytes, not by their names. Every call is safe on untrusted files, and
/// checks the size against the limits before it takes memory. 16-bit samples count by their high byte.
namespace walkbake {

struct MaskReadOptions {
    SolidRule rule = {};
    int threads = 1;                            ///< With two or more, inflating overlaps unfiltering.
    bool keep_faint = false;                    ///< Fill `ImageMask::faint`.
    std::function<void(double)> progress = {};  ///< Told the share of rows done.
};

struct ImageMask {
    Mask mask;
    std::int64_t faint_pixels = 0;  ///< Solid pixels with an alpha of at most `faint_alpha`.
    Bitmap faint;                   ///< Those pixels, if they were asked for.
};

/// Whether `head`, a file's first 32 bytes or more, is the start of an image. That includes well-known
/// formats that cannot be read, such as WebP, for which the calls below throw an error that names them.
[[nodiscard]] bool looks_like_image(std::string_view head);

/// Reads the header alone.
[[nodiscard]] Size read_image_size(const InputFile& file);

/// Never holds a whole non-interlaced PNG, nor its whole file.
[[nodiscard]] ImageMask read_mask(const InputFile& file, const MaskReadOptions& options);

/// Gives `visit` each row from the top. Never holds a whole non-interlaced PNG.
void read_rows(const InputFile& file, const std::function<void(int y, std::span<const Rgba> row)>& visit);

/// Four bytes a pixel: for sprites and tilesets rather than layers.
[[nodiscard]] Image read_image(const InputFile& file);

/// Of the pixels that are not wholly transparent, the one that comes closest to being solid.
[[nodiscard]] std::optional<Rgba> nearest_to_solid(const InputFile& file, const SolidRule& rule);

/// The comment that `write_png` gave a file. Empty for any other file.
[[nodiscard]] std::string read_png_comment(const InputFile& file);

/// The solid pixels of an image in memory.
[[nodiscard]] Mask mask_of(const Image& image, const SolidRule& rule);

}  // namespace walkbake
