#pragma once

#include <walkbake/core/mask.hpp>
#include <walkbake/image/image.hpp>
#include <walkbake/io/output.hpp>

/// The same picture gives the same bytes on every run.
namespace walkbake {

/// `comment` is a line of ASCII, of up to 4,000 characters, that the file carries beside its pixels.
void write_png(Output& out, const Image& image, std::string_view comment = {});

/// One bit a pixel, streamed: `set` where a bit is set and `clear` elsewhere.
void write_png(Output& out, const Bitmap& bitmap, Rgba set, Rgba clear);

/// Binary (P4), with 1 for solid.
void write_pbm(Output& out, const Mask& mask);

}  // namespace walkbake
