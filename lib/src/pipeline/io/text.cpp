#include <walkbake/io/input.hpp>

#include <utf8.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>

namespace walkbake {
namespace {

/// Offsets and columns within a text fit 32 bits.
constexpr std::uint64_t text_limit = (std::uint64_t{1} << 31) - 1;

/// `raw` starts with its mark. Where it is damaged, the text ends in a byte that is not UTF-8.
std::string from_utf16(std::string_view raw) {
    const std::size_t high = raw.starts_with('\xFE') ? 0 : 1;
    const auto byte = [raw](std::size_t at) { return static_cast<unsigned char>(raw[at]); };
    std::u16string units;
    for (std::size_t at = 0; at + 1 < raw.size(); at += 2)
        units += static_cast<char16_t>(byte(at + high) << 8 | byte(at + 1 - high));
    std::string text;
    try {
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    } catch (const utf8::exception&) {
        return text + '\xFF';
    }
    return raw.size() % 2 == 0 ? text : text + '\xFF';
}

void unify_line_ends(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    for (std::size_t i = kept; i < text.size(); ++i) {
        if (text[i] != '\r') {
            text[kept++] = text[i];
            continue;
        }
        // CR CR LF is one line end that was converted twice.
        const bool leads_to_feed = text[i + 1] == '\n' || text.compare(i + 1, 2, "\r\n") == 0;
        if (!leads_to_feed) text[kept++] = '\n';
    }
    text.resize(kept);
}

}  // namespace

Text::Text(std::string path, std::string lines, int first_line)
    : file(std::move(path)), content(std::move(lines)), first_line_(first_line) {
    for (std::size_t at = content.find('\n'); at != std::string::npos; at = content.find('\n', at + 1))
        line_feeds_.push_back(static_cast<std::uint32_t>(at));
}

int Text::line_at(std::size_t offset) const {
    const auto feed = std::lower_bound(line_feeds_.begin(), line_feeds_.end(), offset);
    return first_line_ + static_cast<int>(feed - line_feeds_.begin());
}

Place Text::place_at(std::size_t offset) const {
    const int line = line_at(offset);
    const auto index = static_cast<std::size_t>(line - first_line_);
    const std::size_t start = index == 0 ? 0 : line_feeds_[index - 1] + 1;
    const std::size_t end = index == line_feeds_.size() ? content.size() : line_feeds_[index];
    return Place::in_line(file, line, std::string_view(content).substr(start, end - start), offset - start);
}

Place Text::place_of(std::string_view part) const {
    return place_at(static_cast<std::size_t>(part.data() - content.data()));
}

bool has_utf16_mark(std::string_view raw) {
    return raw.starts_with("\xFF\xFE") || raw.starts_with("\xFE\xFF");
}

Text decode_text(std::string file, std::string raw) {
    std::string text = has_utf16_mark(raw) ? from_utf16(raw) : std::move(raw);
    std::size_t marks = 0;
    while (text.compare(marks, 3, "\uFEFF") == 0)
        marks += 3;
    text.erase(0, marks);
    if (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of old Windows tools.
    unify_line_ends(text);
    return {std::move(file), std::move(text)};
}

void require_utf8(const Text& text) {
    const std::string_view all = text.content;
    // Maps are megabytes of ASCII, which this sum passes many times as fast as the library does.
    const bool is_ascii =
        std::accumulate(all.begin(), all.end(), std::uint8_t{0}, std::bit_or<std::uint8_t>()) < 0x80;
    // Zeros are valid, but they are how UTF-16 without its mark, UTF-32 and binary files look.
    const std::size_t bad = std::min(all.find('\0'), is_ascii ? all.npos : utf8::find_invalid(all));
    if (bad == all.npos) return;
    throw Error(text.place_at(bad), "this is not UTF-8 text",
                all[bad] == '\0' ? "save it as UTF-8, without zero bytes" : "save it as UTF-8");
}

Text read_text(const InputFile& file) {
    if (file.size() > text_limit)
        throw Error({file.path()}, "a text file is at most 2 GiB",
                    "split it, or check that it is the right file");
    Text text = decode_text(file.path(), file.head(file.size()));
    require_utf8(text);
    return text;
}

}  // namespace walkbake
