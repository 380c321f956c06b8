#pragma once

#include "../io/system.hpp"

#include <walkbake/io/session.hpp>
#include <walkbake/io/strings.hpp>

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>

namespace walkbake {

/// A text as runs of whole, decoded lines: a file in one run, and a pipe as its lines arrive.
class LineSource {
public:
    /// `path` is `-` for standard input.
    LineSource(Session& session, const std::string& path, const Place& named_at)
        : name_(path == "-" ? "standard input" : path), owned_(open_pipe(path)) {
        if (path == "-" || owned_) {
            descriptor_ = owned_ ? owned_.get() : STDIN_FILENO;
        } else {
            file_ = session.read_text(path, named_at).content;
        }
    }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] bool is_file() const { return descriptor_ < 0; }

    /// Empty at the end.
    [[nodiscard]] std::string next() {
        while (!is_file() && !(ended_ && pending_.empty())) {
            std::size_t whole = 0;
            while (whole == 0 && !ended_)
                whole = read_more();
            if (ended_) whole = pending_.size();
            std::string lines = decode_text(name_, std::string_view(pending_).substr(0, whole)).content;
            pending_.erase(0, whole);
            if (!lines.empty()) return lines;
        }
        return std::exchange(file_, {});
    }

private:
    static constexpr std::size_t block = 1 << 16;
    static constexpr std::size_t max_pending = 1 << 28;

    static Descriptor open_pipe(const std::string& path) {
        struct stat status {};
        const bool is_pipe = path != "-" && stat(path.c_str(), &status) == 0 && S_ISFIFO(status.st_mode);
        return Descriptor(is_pipe ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1);
    }

    /// Returns how many of the pending bytes are now whole lines.
    std::size_t read_more() {
        const std::size_t had = pending_.size();
        if (had > max_pending) throw Error({name_}, "a line passes 256 MiB", "give one query a line");
        pending_.resize(had + block);
        const ssize_t got = read(descriptor_, pending_.data() + had, block);
        if (got < 0 && errno != EINTR)
            throw Error({name_}, "cannot be read: " + system_reason(errno), "check what feeds it");
        pending_.resize(had + std::max<ssize_t>(got, 0));
        ended_ = got == 0;
        const std::string_view fresh = std::string_view(pending_).substr(had);
        // UTF-16 and UTF-32 cannot be cut at a line feed's byte, so they are read to their end.
        is_wide_ = is_wide_ || fresh.find('\0') != std::string_view::npos || pending_.starts_with("\xFF\xFE");
        const std::size_t last = fresh.rfind('\n');
        return is_wide_ || last == std::string_view::npos ? 0 : had + last + 1;
    }

    std::string name_;
    Descriptor owned_;
    int descriptor_ = -1;
    std::string file_;
    std::string pending_;
    bool ended_ = false;
    bool is_wide_ = false;
};

}  // namespace walkbake
