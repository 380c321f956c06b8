#pragma once

#include <walkbake/io/input.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/platform/file.hpp>

namespace walkbake {

/// The lines that are at hand: all of a file, or those of a pipe that have arrived and are not done with.
class LineSource {
public:
    /// The most bytes that one line, or one row of a table, may have in a pipe.
    static constexpr std::size_t longest_line = 1 << 24;

    /// `path` is `-` for standard input.
    LineSource(Session& session, const std::string& path, const Place& named_at);

    [[nodiscard]] const Text& text() const { return text_; }
    [[nodiscard]] bool is_file() const { return !pipe_; }

    /// Waits for more lines, and forgets the first `done` bytes. False at the end, and then nothing changes.
    bool read_on(std::size_t done);

private:
    /// Returns how many of the pending bytes are now whole lines.
    std::size_t read_more();

    Text text_;
    platform::File pipe_;
    std::string pending_;  ///< Raw bytes that are not yet a whole line.
    bool has_ended_ = false;
};

}  // namespace walkbake
