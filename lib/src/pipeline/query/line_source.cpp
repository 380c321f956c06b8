#include "line_source.hpp"

#include <walkbake/io/streams.hpp>
#include <walkbake/platform/paths.hpp>

namespace walkbake {

LineSource::LineSource(Session& session, const std::string& path, const Place& named_at)
    : text_(path == "-" ? "standard input" : path, "") {
    if (path == "-") {
        pipe_ = reading(text_.file, {}, [] { return platform::File::duplicate(platform::standard_input); });
    } else if (platform::kind_of(path) == platform::PathKind::pipe) {
        pipe_ = reading(path, named_at, [&] { return platform::File::open_to_read(path); });
    } else {
        text_ = session.read_text(path, named_at);
    }
}

bool LineSource::read_on(std::size_t done) {
    std::size_t whole = 0;
    while (whole == 0 && pipe_ && !has_ended_)
        whole = read_more();
    if (whole == 0) return false;
    const Text more = decode_text(text_.file, pending_.substr(0, whole));
    pending_.erase(0, whole);
    text_ = Text(text_.file, text_.content.substr(done) + more.content, text_.line_at(done));
    require_utf8(text_);
    return true;
}

std::size_t LineSource::read_more() {
    constexpr std::size_t block = 1 << 16;
    const std::size_t had = pending_.size();
    if (had > longest_line) throw Error({text_.file}, "a line passes 16 MiB", "give one query a line");
    pending_.resize(had + block);
    const std::span room = std::as_writable_bytes(std::span(pending_)).subspan(had);
    const std::size_t count = reading(text_.file, {}, [&] { return pipe_.read(room); });
    pending_.resize(had + count);
    has_ended_ = count == 0;

    // UTF-16 cannot be cut at a line feed's byte, so it is read to its end.
    if (has_utf16_mark(pending_)) {
        const std::vector<std::byte> rest = read_to_end(pipe_, text_.file);
        pending_.append(reinterpret_cast<const char*>(rest.data()), rest.size());
        has_ended_ = true;
    }
    if (has_ended_) return pending_.size();
    const std::size_t last = std::string_view(pending_).substr(had).rfind('\n');
    return last == std::string_view::npos ? 0 : had + last + 1;
}

}  // namespace walkbake
