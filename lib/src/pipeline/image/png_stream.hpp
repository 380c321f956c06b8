#pragma once

#include "png_chunks.hpp"

namespace walkbake::image {

/// Inflates a PNG's image data into consecutive pieces of the given sizes, and gives each to `visit` on the
/// caller's thread, with `slack` readable bytes after it. Then reads the file to its closing chunk.
/// Damage may show only at the end, so nothing that was visited counts until this returns.
void inflate_pieces(PngChunks& chunks, std::span<const std::size_t> sizes, const Engine& engine,
                    const std::function<void(std::span<const Byte>)>& visit);

}  // namespace walkbake::image
