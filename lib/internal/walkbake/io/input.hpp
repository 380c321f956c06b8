#pragma once

#include <walkbake/io/error.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

namespace walkbake {

/// A file open for reading. Copies share it, and threads may read at once.
class InputFile {
public:
    /// `named_at` is where the user named the file, for the error if it cannot be read.
    /// A pipe is read to its end. A Git LFS pointer is refused as such.
    [[nodiscard]] static InputFile open(const std::string& path, const Place& named_at = {});
    [[nodiscard]] static InputFile from_memory(std::string path, std::span<const std::byte> bytes);

    [[nodiscard]] const std::string& path() const;
    [[nodiscard]] std::uint64_t size() const;
    /// Fills `buffer` from `offset` on, or as much as the file has. Returns how many bytes that was.
    [[nodiscard]] std::size_t read(std::uint64_t offset, std::span<std::byte> buffer) const;
    /// Up to `count` bytes from the start, to tell the format by.
    [[nodiscard]] std::string head(std::size_t count) const;
    /// All of it, mapped into memory on an 8-byte boundary. Valid while a copy of this object lives.
    [[nodiscard]] std::span<const std::byte> bytes() const;

private:
    struct State;
    explicit InputFile(std::shared_ptr<State> state) : state_(std::move(state)) {}

    std::shared_ptr<State> state_;
};

/// A text file as clean UTF-8: no byte-order mark, and every line ended by a line feed alone.
struct Text {
    std::string file;
    std::string content;

    /// The line and column of a byte of `content`. Linear in `offset`.
    [[nodiscard]] Place place_at(std::size_t offset) const;
    /// The place where `part`, a view into `content`, starts.
    [[nodiscard]] Place place_of(std::string_view part) const;
};

/// Takes UTF-8, UTF-16 and UTF-32, and Windows-1252 where it is none of those; LF, CRLF or CR.
[[nodiscard]] Text decode_text(std::string file, std::string_view raw);
[[nodiscard]] Text read_text(const InputFile& file);

}  // namespace walkbake
