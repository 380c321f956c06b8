#include "inflate.hpp"

#include <zlib.h>

#ifdef WALKBAKE_HAS_ISAL
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#endif

#include <new>

namespace walkbake::image {
namespace {

class ZlibInflater final : public Inflater {
public:
    ZlibInflater() {
        if (inflateInit2(&stream_, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    }
    ~ZlibInflater() override { inflateEnd(&stream_); }

    Status inflate(std::span<const Byte>& input, std::span<Byte>& output) override {
        stream_.next_in = const_cast<Byte*>(input.data());  // It only reads there.
        stream_.avail_in = static_cast<uInt>(input.size());
        stream_.next_out = output.data();
        stream_.avail_out = static_cast<uInt>(output.size());
        const int status = ::inflate(&stream_, Z_NO_FLUSH);
        input = input.last(stream_.avail_in);
        output = output.last(stream_.avail_out);
        if (status == Z_MEM_ERROR) throw std::bad_alloc();
        if (status == Z_STREAM_END) return Status::finished;
        return status == Z_OK || status == Z_BUF_ERROR ? Status::unfinished : Status::invalid;
    }
    std::optional<Byte> take_surplus() override { return std::nullopt; }

private:
    z_stream stream_ = {};
};

#ifdef WALKBAKE_HAS_ISAL
class IsalInflater final : public Inflater {
public:
    IsalInflater() { isal_inflate_init(&state_); }

    Status inflate(std::span<const Byte>& input, std::span<Byte>& output) override {
        state_.next_in = const_cast<Byte*>(input.data());  // It only reads there.
        state_.avail_in = static_cast<std::uint32_t>(input.size());
        state_.next_out = output.data();
        state_.avail_out = static_cast<std::uint32_t>(output.size());
        if (isal_inflate(&state_) != ISAL_DECOMP_OK) return Status::invalid;
        input = input.last(state_.avail_in);
        output = output.last(state_.avail_out);
        return state_.block_state == ISAL_BLOCK_FINISH ? Status::finished : Status::unfinished;
    }

    // Its bit buffer holds the padding of the stream's last byte, then whole bytes.
    std::optional<Byte> take_surplus() override {
        if (state_.read_in_length < 8) return std::nullopt;
        const auto byte = static_cast<Byte>(state_.read_in >> (state_.read_in_length % 8));
        state_.read_in >>= 8;
        state_.read_in_length -= 8;
        return byte;
    }

private:
    inflate_state state_;
};
#endif

}  // namespace

std::unique_ptr<Inflater> zlib_inflater() {
    return std::make_unique<ZlibInflater>();
}

#ifdef WALKBAKE_HAS_ISAL
std::unique_ptr<Inflater> general_inflater() {
    return std::make_unique<IsalInflater>();
}

std::uint32_t crc_32(std::uint32_t crc, std::span<const Byte> bytes) {
    return bytes.empty() ? crc : crc32_gzip_refl(crc, bytes.data(), bytes.size());
}
#else
std::unique_ptr<Inflater> general_inflater() {
    return zlib_inflater();
}

std::uint32_t crc_32(std::uint32_t crc, std::span<const Byte> bytes) {
    return bytes.empty() ? crc : static_cast<std::uint32_t>(crc32_z(crc, bytes.data(), bytes.size()));
}
#endif

std::unique_ptr<Inflater> inflater_for(std::uint64_t packed_bytes, std::uint64_t unpacked_bytes) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    constexpr std::uint64_t ratio_of_flat_art = 0;  // A fuzzer's time is best spent on our own code.
#else
    constexpr std::uint64_t ratio_of_flat_art = 6;  // On noise, it draws level with ISA-L at about 5.
#endif
    const bool flat = unpacked_bytes >= ratio_of_flat_art * packed_bytes;
    return flat && std::endian::native == std::endian::little ? run_inflater() : general_inflater();
}

}  // namespace walkbake::image
