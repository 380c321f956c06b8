#pragma once

#include "kernels.hpp"

#include <memory>
#include <span>

namespace walkbake::image {

/// Unpacks one raw DEFLATE stream (RFC 1951), a piece at a time.
class Inflater {
public:
    enum class Status { unfinished, finished, invalid };

    Inflater() = default;
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    virtual ~Inflater() = default;

    /// Goes on until `input` is used up, `output` is full or the stream ends, and shortens both from the
    /// front.
    [[nodiscard]] virtual Status inflate(std::span<const Byte>& input, std::span<Byte>& output) = 0;
    /// Once finished: the next byte that was taken from the input but lies beyond the stream, if there is
    /// one.
    [[nodiscard]] virtual std::optional<Byte> take_surplus() = 0;
};

[[nodiscard]] std::unique_ptr<Inflater> zlib_inflater();
/// ISA-L's if the build has it, else zlib's.
[[nodiscard]] std::unique_ptr<Inflater> general_inflater();
/// Several times as fast as either on long repeats. For little-endian processors.
[[nodiscard]] std::unique_ptr<Inflater> run_inflater();

/// The fastest of them for a stream of these sizes.
[[nodiscard]] std::unique_ptr<Inflater> inflater_for(std::uint64_t packed_bytes,
                                                     std::uint64_t unpacked_bytes);

/// Continues a CRC-32, which starts at 0.
[[nodiscard]] std::uint32_t crc_32(std::uint32_t crc, std::span<const Byte> bytes);

}  // namespace walkbake::image
