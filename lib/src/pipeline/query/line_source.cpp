#include "line_source.hpp"

#include <walkbake/io/streams.hpp>
#include <walkbake/platform/paths.hpp>

namespace walkbake {

LineSource::LineSource(Session& session, const std::string& path, const Place& named_at)
    : name_(path == "-" ? "standard input" : path) {
    if (path == "-") {
        pipe_ = reading(name_, {}, [] { return platform::File::duplicate(platform::standard_input); });
    } else if (platform::kind_of(path) == platform::PathKind::pipe) {
        pipe_ = reading(name_, named_at, [&] { return platform::File::open_to_read(path); });
    } else {
        pending_ = session.read_text(path, named_at).content;
    }
}

std::string LineSource::next() {
    if (is_file()) return std::exchange(pending_, {});
    while (!has_ended_) {
        const std::size_t whole = read_more();
        std::string lines = decode_text(name_, std::string_view(pending_).substr(0, whole)).content;
        pending_.erase(0, whole);
        if (!lines.empty()) return lines;
    }
    return {};
}

std::size_t LineSource::read_more() {
    constexpr std::size_t block = 1 << 16;
    const std::size_t had = pending_.size();
    if (had > longest_line) throw Error({name_}, "a line passes 16 MiB", "give one query a line");
    pending_.resize(had + block);
    const std::span room = std::as_writable_bytes(std::span(pending_)).subspan(had);
    const std::size_t count = reading(name_, {}, [&] { return pipe_.read(room); });
    pending_.resize(had + count);
    has_ended_ = count == 0;

    // UTF-16 cannot be cut at a line feed's byte, so it is read to its end.
    const std::string_view start = std::string_view(pending_).substr(0, has_begun_ ? 0 : 2);
    if (start == "\xFF\xFE" || start == "\xFE\xFF" || start.find('\0') != start.npos) {
        const std::vector<std::byte> rest = read_to_end(pipe_, name_);
        pending_.append(reinterpret_cast<const char*>(rest.data()), rest.size());
        has_ended_ = true;
    }
    has_begun_ = has_begun_ || pending_.size() >= 2;
    if (has_ended_) return pending_.size();
    const std::size_t last = std::string_view(pending_).substr(had).rfind('\n');
    return last == std::string_view::npos ? 0 : had + last + 1;
}

}  // namespace walkbake
