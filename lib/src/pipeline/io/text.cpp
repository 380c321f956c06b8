#include <walkbake/io/input.hpp>
#include <walkbake/io/strings.hpp>

#include <algorithm>

namespace walkbake {
namespace {

using namespace std::string_view_literals;

/// Offsets and columns within a text fit 32 bits.
constexpr std::uint64_t text_limit = (std::uint64_t{1} << 31) - 1;
constexpr char32_t replacement = 0xFFFD;

void append_utf8(std::string& text, char32_t code) {
    if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) code = replacement;
    const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(tail == 0 ? code : (0xFF80 >> tail) | (code >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i)
        text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string from_wide(std::string_view raw, std::size_t unit_size, bool big_endian) {
    const auto unit = [&](std::size_t at) {
        char32_t value = 0;
        for (std::size_t i = 0; i < unit_size && at + unit_size <= raw.size(); ++i)
            value = value << 8 | static_cast<unsigned char>(raw[at + (big_endian ? i : unit_size - 1 - i)]);
        return value;
    };
    std::string text;
    for (std::size_t at = 0; at + unit_size <= raw.size(); at += unit_size) {
        char32_t code = unit(at);
        if (code >> 10 == 0xD800 >> 10 && unit(at + unit_size) >> 10 == 0xDC00 >> 10) {
            at += unit_size;
            code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
        }
        append_utf8(text, code);
    }
    return text;
}

std::string from_windows_1252(std::string_view raw) {
    // Bytes 0x80 to 0x9F. The others are their own code points.
    constexpr std::u16string_view extras = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    static_assert(extras.size() == 32);
    std::string text;
    for (const char c : raw) {
        const auto byte = static_cast<unsigned char>(c);
        append_utf8(text, byte >= 0x80 && byte < 0xA0 ? extras[byte - 0x80] : byte);
    }
    return text;
}

std::string to_utf8(std::string_view raw) {
    if (raw.starts_with("\xFF\xFE\0\0"sv)) return from_wide(raw, 4, false);
    if (raw.starts_with("\0\0\xFE\xFF"sv)) return from_wide(raw, 4, true);
    // Without a mark, UTF-16 shows by the zero half of its first character, which in our formats is ASCII.
    const bool halved = raw.size() >= 2 && (raw[0] == 0) != (raw[1] == 0);
    if (raw.starts_with("\xFF\xFE") || (halved && raw[1] == 0)) return from_wide(raw, 2, false);
    if (raw.starts_with("\xFE\xFF") || halved) return from_wide(raw, 2, true);
    std::string text = valid_utf8(raw);
    return text.size() == raw.size() || raw.starts_with("\uFEFF") ? text : from_windows_1252(raw);
}

void unify_line_ends(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    for (std::size_t i = kept; i < text.size(); ++i) {
        if (text[i] != '\r') {
            text[kept++] = text[i];
        } else if (text[i + 1] != '\n' &&
                   text.compare(i + 1, 2, "\r\n") != 0) {  // CR CR LF is a doubled conversion.
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
}

}  // namespace

Place Text::place_at(std::size_t offset) const {
    const std::string_view all = content;
    const std::string_view before = all.substr(0, offset);
    const std::size_t start = before.rfind('\n') + 1;
    return Place::in_line(file, 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n')),
                          all.substr(start, all.find('\n', start) - start), before.size() - start);
}

Place Text::place_of(std::string_view part) const {
    return place_at(static_cast<std::size_t>(part.data() - content.data()));
}

Text decode_text(std::string file, std::string_view raw) {
    std::string text = to_utf8(raw);
    std::size_t marks = 0;
    while (text.compare(marks, 3, "\uFEFF") == 0)
        marks += 3;
    text.erase(0, marks);
    if (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of old Windows tools.
    unify_line_ends(text);
    return {std::move(file), std::move(text)};
}

Text read_text(const InputFile& file) {
    if (file.size() > text_limit)
        throw Error({file.path()}, "a text file is at most 2 GiB",
                    "split it, or check that it is the right file");
    const auto bytes = file.bytes();
    return decode_text(file.path(), {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace walkbake
