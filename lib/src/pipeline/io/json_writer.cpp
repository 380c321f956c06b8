#include <walkbake/io/json_writer.hpp>
#include <walkbake/io/strings.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace walkbake {
namespace {

void write_string(Output& out, std::string_view text) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (!std::all_of(text.begin(), text.end(), is_plain)) return out.write(quote(text));
    out.write("\"");
    out.write(text);
    out.write("\"");
}

}  // namespace

JsonWriter& JsonWriter::raw(std::string_view json) {
    if (after_value_) out_.write(",");
    out_.write(json);
    after_value_ = true;
    return *this;
}

JsonWriter& JsonWriter::open(std::string_view bracket) {
    raw(bracket).after_value_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(std::string_view bracket) {
    after_value_ = false;
    return raw(bracket);
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name).after_value_ = false;
    return open(":");
}

void JsonWriter::end_line() {
    out_.write("\n");
    after_value_ = false;
}

JsonWriter& JsonWriter::integer(std::int64_t number) {
    std::array<char, 20> digits;
    return raw({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

JsonWriter& JsonWriter::value(double number) {
    if (!std::isfinite(number)) return null();
    std::array<char, 320> digits;  // The largest double has 309 before its point.
    std::string_view text(
        digits.data(),
        std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed, 6).ptr);
    text = text.substr(0, text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.remove_suffix(1);
    return raw(text == "-0" ? "0" : text);
}

JsonWriter& JsonWriter::value(std::string_view text) {
    if (after_value_) out_.write(",");
    write_string(out_, text);
    after_value_ = true;
    return *this;
}

JsonWriter& JsonWriter::value(Point point) {
    // In one piece, because paths and trails are little else.
    constexpr int longest = 11;
    std::array<char, 2 * longest + 3> text{'['};
    char* end = std::to_chars(text.data() + 1, text.data() + 1 + longest, point.x).ptr;
    *end++ = ',';
    end = std::to_chars(end, end + longest, point.y).ptr;
    *end++ = ']';
    return raw({text.data(), end});
}

JsonWriter& JsonWriter::value(Rect rect) {
    return begin_object()
        .field("x", rect.x)
        .field("y", rect.y)
        .field("w", rect.w)
        .field("h", rect.h)
        .end_object();
}

}  // namespace walkbake
