// XXH64, from "xxHash fast digest algorithm" (Collet). Written out because the runtime links no library.
#include <walkbake/core/checksum.hpp>

#include <array>
#include <bit>
#include <cstring>

namespace walkbake {
namespace {

static_assert(std::endian::native == std::endian::little, "baked maps are little-endian and used in place");

constexpr std::uint64_t prime1 = 0x9E3779B185EBCA87;
constexpr std::uint64_t prime2 = 0xC2B2AE3D27D4EB4F;
constexpr std::uint64_t prime3 = 0x165667B19E3779F9;
constexpr std::uint64_t prime4 = 0x85EBCA77C2B2AE63;
constexpr std::uint64_t prime5 = 0x27D4EB2F165667C5;

template <class T>
std::uint64_t take(std::span<const std::byte>& bytes) {
    T value;
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes = bytes.subspan(sizeof value);
    return value;
}

std::uint64_t mix(std::uint64_t lane, std::uint64_t input) {
    return std::rotl(lane + input * prime2, 31) * prime1;
}

std::uint64_t take_stripes(std::span<const std::byte>& bytes, std::uint64_t seed) {
    std::uint64_t a = seed + prime1 + prime2;
    std::uint64_t b = seed + prime2;
    std::uint64_t c = seed;
    std::uint64_t d = seed - prime1;
    while (bytes.size() >= 32) {
        a = mix(a, take<std::uint64_t>(bytes));
        b = mix(b, take<std::uint64_t>(bytes));
        c = mix(c, take<std::uint64_t>(bytes));
        d = mix(d, take<std::uint64_t>(bytes));
    }
    std::uint64_t hash = std::rotl(a, 1) + std::rotl(b, 7) + std::rotl(c, 12) + std::rotl(d, 18);
    for (const std::uint64_t lane : std::array{a, b, c, d})
        hash = (hash ^ mix(0, lane)) * prime1 + prime4;
    return hash;
}

}  // namespace

std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed) {
    const std::uint64_t length = bytes.size();
    std::uint64_t hash = length + (length >= 32 ? take_stripes(bytes, seed) : seed + prime5);
    while (bytes.size() >= 8)
        hash = std::rotl(hash ^ mix(0, take<std::uint64_t>(bytes)), 27) * prime1 + prime4;
    if (bytes.size() >= 4)
        hash = std::rotl(hash ^ (take<std::uint32_t>(bytes) * prime1), 23) * prime2 + prime3;
    while (!bytes.empty())
        hash = std::rotl(hash ^ (take<std::uint8_t>(bytes) * prime5), 11) * prime1;
    hash = (hash ^ (hash >> 33)) * prime2;
    hash = (hash ^ (hash >> 29)) * prime3;
    return hash ^ (hash >> 32);
}

}  // namespace walkbake
