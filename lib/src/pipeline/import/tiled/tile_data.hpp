#pragma once

#include "element.hpp"

#include <functional>

namespace walkbake::tiled {

/// A global tile id: 0 for none, else a tile's number under four bits of flags.
using Gid = std::uint32_t;

inline constexpr Gid flip_horizontal = 0x80000000;
inline constexpr Gid flip_vertical = 0x40000000;
inline constexpr Gid flip_diagonal = 0x20000000;
inline constexpr Gid tile_number_bits = 0x0fffffff;

/// A rectangle of a tile layer, still encoded. A finite map's layer is one.
struct Chunk {
    Rect cells;
    Element data;    ///< Holds the tiles.
    Element format;  ///< Has their `encoding` and `compression`.
};

/// Those of a tile layer.
[[nodiscard]] std::vector<Chunk> chunks_of(const Element& layer, bool infinite);

/// Gives `visit` each row from the top. Unpacks a row at a time, and throws as soon as the data proves
/// longer or shorter than `chunk.cells`.
void for_each_row(const Chunk& chunk, const std::function<void(int y, std::span<const Gid> row)>& visit);

/// Throws at `owner` if `text` is not base64.
[[nodiscard]] std::vector<std::byte> decode_base64(std::string_view text, const Element& owner);

}  // namespace walkbake::tiled
