#pragma once

#include <walkbake/core/checksum.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

/// The layout of a `.wbk`, as docs/wbk-format.md describes it.
namespace walkbake::wbk {

/// Like PNG's, it shows a transfer that changed line ends or dropped the top bit.
inline constexpr std::array<char, 8> magic{'\x89', 'W', 'B', 'K', '\r', '\n', '\x1A', '\n'};
/// A file has the lowest version whose readers take it rightly.
inline constexpr std::uint32_t first_version = 1;
inline constexpr std::uint32_t tiles_version = 2;            ///< Adds tile movement and anchors.
inline constexpr std::uint32_t play_version = 3;             ///< Adds `LOCK`, `TRIG` and the reach of keys.
inline constexpr std::uint32_t file_version = play_version;  ///< The latest.
inline constexpr std::uint32_t section_version = 1;
inline constexpr std::uint64_t section_alignment = 64;

struct Header {
    std::array<char, 8> magic;
    std::uint32_t version;
    std::uint32_t section_count;
    std::uint64_t file_size;
    std::uint64_t checksum;  ///< See `table_checksum`.
};

using Tag = std::array<char, 4>;

/// The table of these follows the header, sorted by body.
struct Section {
    Tag tag;
    std::uint32_t version;
    std::uint64_t body;  ///< 0 for a section of the whole map.
    std::uint64_t offset;
    std::uint64_t size;
    std::uint64_t checksum;
};

static_assert(sizeof(Header) == 32 && sizeof(Section) == 40);

namespace tag {
inline constexpr Tag head{'H', 'E', 'A', 'D'};
inline constexpr Tag metric{'M', 'E', 'T', 'R'};
inline constexpr Tag mask{'M', 'A', 'S', 'K'};
inline constexpr Tag points{'P', 'N', 'T', 'S'};
inline constexpr Tag gates{'G', 'A', 'T', 'E'};
inline constexpr Tag cost_layers{'C', 'L', 'A', 'Y'};
inline constexpr Tag links{'L', 'I', 'N', 'K'};
inline constexpr Tag play{'P', 'L', 'A', 'Y'};
inline constexpr Tag point_areas{'A', 'R', 'E', 'A'};
inline constexpr Tag gate_locks{'L', 'O', 'C', 'K'};
inline constexpr Tag link_triggers{'T', 'R', 'I', 'G'};
inline constexpr Tag tiling{'T', 'I', 'L', 'E'};
inline constexpr Tag sides{'S', 'I', 'D', 'E'};
inline constexpr Tag anchor{'A', 'N', 'C', 'H'};
inline constexpr Tag body{'B', 'O', 'D', 'Y'};
inline constexpr Tag free_space{'F', 'R', 'E', 'E'};
inline constexpr Tag grid_options{'G', 'O', 'P', 'T'};
inline constexpr Tag grid{'G', 'R', 'I', 'D'};
inline constexpr Tag region_rows{'R', 'O', 'W', 'S'};
inline constexpr Tag region_runs{'R', 'U', 'N', 'S'};
inline constexpr Tag cost_values{'C', 'O', 'S', 'T'};
inline constexpr Tag terrain{'T', 'E', 'R', 'R'};
inline constexpr Tag index{'I', 'N', 'D', 'X'};
}  // namespace tag

/// The checksum of the table, seeded with that of the header's other fields.
[[nodiscard]] inline std::uint64_t table_checksum(const Header& header, std::span<const std::byte> table) {
    return checksum(table, checksum(std::as_bytes(std::span(&header, 1)).first(offsetof(Header, checksum))));
}

}  // namespace walkbake::wbk
