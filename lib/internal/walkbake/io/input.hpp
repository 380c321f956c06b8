#pragma once

#include <walkbake/io/error.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace walkbake {

/// A file open for reading. Copies share it, and threads may read at once.
class InputFile {
public:
    /// `named_at` is where the user named the file, for the error if it cannot be read.
    /// A pipe is read to its end, and `-` is standard input. A Git LFS pointer is refused as such.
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

/// Text with no byte-order mark, and every line ended by a line feed alone.
class Text {
public:
    /// `first_line` is the number of its first line, for a part of a larger file.
    Text(std::string path, std::string lines, int first_line = 1);

    /// The number of the line that holds a byte of `content`. Logarithmic in the lines, as are the places.
    [[nodiscard]] int line_at(std::size_t offset) const;
    [[nodiscard]] Place place_at(std::size_t offset) const;
    /// The place where `part`, a view into `content`, starts.
    [[nodiscard]] Place place_of(std::string_view part) const;

    std::string file;
    std::string content;  ///< Not to be changed, since its lines are indexed.

private:
    int first_line_;
    std::vector<std::uint32_t> line_feeds_;
};

[[nodiscard]] bool has_utf16_mark(std::string_view raw);
/// Converts UTF-16 that starts with its mark, and CRLF and CR. It refuses nothing, so it can take the head of
/// a file of unknown format.
[[nodiscard]] Text decode_text(std::string file, std::string raw);
/// Throws at the first byte that is zero or not UTF-8.
void require_utf8(const Text& text);
/// Does both for a whole file.
[[nodiscard]] Text read_text(const InputFile& file);

}  // namespace walkbake
