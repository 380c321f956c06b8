#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace walkbake {

/// Yann Collet's XXH64. The same on every machine; it detects damage, not tampering.
/// Pass one result as the next call's `seed` to cover several pieces.
[[nodiscard]] std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0);

}  // namespace walkbake
