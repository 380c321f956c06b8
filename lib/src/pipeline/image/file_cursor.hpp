#pragma once

#include "kernels.hpp"

#include <walkbake/io/input.hpp>

namespace walkbake::image {

/// Bytes that are not cleared first, so that pages which are never used cost nothing.
[[nodiscard]] inline std::unique_ptr<Byte[]> uncleared(std::size_t count) {
    return std::unique_ptr<Byte[]>(new Byte[count]);  // Older libc++ lacks `make_unique_for_overwrite`.
}

/// Reads a file from front to back through a small buffer.
class FileCursor {
public:
    explicit FileCursor(InputFile file) : file_(std::move(file)) {}

    [[nodiscard]] const InputFile& file() const { return file_; }
    [[nodiscard]] std::uint64_t offset() const { return fetched_ - ready_.size(); }
    [[nodiscard]] std::uint64_t remaining() const { return file_.size() - std::min(offset(), file_.size()); }

    /// Up to `most` bytes, valid until the next call. Empty at the end of the file.
    [[nodiscard]] std::span<const Byte> take(std::size_t most) {
        if (ready_.empty()) {
            // The first read is small, as many callers want the header alone.
            const std::span room(buffer_.get(), fetched_ == 0 ? 4096 : capacity);
            ready_ = room.first(file_.read(fetched_, std::as_writable_bytes(room)));
            fetched_ += ready_.size();
        }
        const std::span<const Byte> taken = ready_.first(std::min(most, ready_.size()));
        ready_ = ready_.subspan(taken.size());
        return taken;
    }

    /// False if the file ends first.
    [[nodiscard]] bool fill(std::span<Byte> out) {
        while (!out.empty()) {
            const std::span<const Byte> part = take(out.size());
            if (part.empty()) return false;
            std::copy(part.begin(), part.end(), out.begin());
            out = out.subspan(part.size());
        }
        return true;
    }

private:
    static constexpr std::size_t capacity = 1 << 16;

    InputFile file_;
    std::unique_ptr<Byte[]> buffer_ = uncleared(capacity);
    std::span<const Byte> ready_;
    std::uint64_t fetched_ = 0;
};

}  // namespace walkbake::image
