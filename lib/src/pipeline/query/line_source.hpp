#pragma once

#include <walkbake/io/session.hpp>
#include <walkbake/platform/file.hpp>

namespace walkbake {

/// A text as runs of whole, decoded lines: a file in one run, and a pipe as its lines arrive.
class LineSource {
public:
    /// The most bytes that one line, or one row of a table, may have in a pipe.
    static constexpr std::size_t longest_line = 1 << 24;

    /// `path` is `-` for standard input.
    LineSource(Session& session, const std::string& path, const Place& named_at);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool is_file() const { return !pipe_; }

    /// Empty at the end.
    [[nodiscard]] std::string next();

private:
    /// Returns how many of the pending bytes are now whole lines.
    std::size_t read_more();

    std::string name_;
    platform::File pipe_;
    std::string pending_;  ///< All of a file, decoded; or a pipe's raw bytes.
    bool has_begun_ = false;
    bool has_ended_ = false;
};

}  // namespace walkbake
