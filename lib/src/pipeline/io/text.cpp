#include <walkbake/io/input.hpp>
#include <walkbake/io/strings.hpp>

#include <utf8.h>

#include <algorithm>
#include <bit>

namespace walkbake {
namespace {

/// Offsets and columns within a text fit 32 bits.
constexpr std::uint64_t text_limit = (std::uint64_t{1} << 31) - 1;

template <class Unit>
std::basic_string<Unit> units_of(std::string_view raw, std::endian order) {
    std::basic_string<Unit> units(raw.size() / sizeof(Unit), 0);
    const std::span bytes = std::as_writable_bytes(std::span(units));
    std::copy_n(reinterpret_cast<const std::byte*>(raw.data()), bytes.size(), bytes.begin());
    if (order != std::endian::native)
        for (auto unit = bytes.begin(); unit != bytes.end(); unit += sizeof(Unit))
            std::reverse(unit, unit + sizeof(Unit));
    return units;
}

/// The system's iconv would do this, but it loads modules, which a statically linked program cannot count on.
std::u32string from_windows_1252(std::string_view raw) {
    // Bytes 0x80 to 0x9F. The others are their own code points.
    constexpr std::u32string_view extras = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    std::u32string codes;
    for (const unsigned char byte : raw)
        codes += byte >= 0x80 && byte < 0xA0 ? extras[byte - 0x80] : byte;
    return codes;
}

std::string from_utf16(std::string_view raw, std::endian order) {
    std::u16string units = units_of<char16_t>(raw, order);
    // The head of a file may end between the halves of a character.
    if (!units.empty() && units.back() >= 0xD800 && units.back() < 0xDC00) units.pop_back();
    return utf8::utf16to8(units);
}

std::string to_utf8(std::string_view raw) try {
    const auto marked = [raw](std::string_view mark) { return raw.starts_with(mark); };
    if (marked({"\xFF\xFE\0\0", 4})) return utf8::utf32to8(units_of<char32_t>(raw, std::endian::little));
    if (marked({"\0\0\xFE\xFF", 4})) return utf8::utf32to8(units_of<char32_t>(raw, std::endian::big));
    // Without a mark, UTF-16 shows by the zero half of its first character, which in our formats is ASCII.
    const std::size_t zero = raw.size() >= 2 && raw[0] != raw[1] ? raw.substr(0, 2).find('\0') : raw.npos;
    if (marked("\xFF\xFE") || zero == 1) return from_utf16(raw, std::endian::little);
    if (marked("\xFE\xFF") || zero == 0) return from_utf16(raw, std::endian::big);
    std::string text = valid_utf8(raw);
    const bool was_valid = text.size() == raw.size();
    return was_valid || marked("\uFEFF") ? text : utf8::utf32to8(from_windows_1252(raw));
} catch (const utf8::exception&) {
    return valid_utf8(raw);  // It is not text, as its parser will say.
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
