#include <walkbake/io/base64.hpp>

#include <array>
#include <cstdint>

namespace walkbake {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr int not_a_digit = -1;
constexpr int filler = -2;

constexpr auto digit_values = [] {
    std::array<std::int8_t, 256> table{};
    table.fill(not_a_digit);
    std::int8_t value = 0;
    for (const char digit : base64_digits)
        table[static_cast<unsigned char>(digit)] = value++;
    for (const char skipped : std::string_view(" \t\r\n="))
        table[static_cast<unsigned char>(skipped)] = filler;
    return table;
}();

}  // namespace

std::string to_base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t from = 0, to = 0; from < bytes.size(); from += 3, to += 4) {
        const std::string_view group = bytes.substr(from, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < group.size(); ++i)
            bits |= std::uint32_t{static_cast<unsigned char>(group[i])} << (16 - 8 * i);
        for (std::size_t i = 0; i <= group.size(); ++i)
            text[to + i] = base64_digits[(bits >> (18 - 6 * i)) & 63];
    }
    return text;
}

Base64Decoded from_base64(std::string_view text) {
    Base64Decoded decoded;
    decoded.bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    int held = 0;
    for (const char letter : text) {
        const int value = digit_values[static_cast<unsigned char>(letter)];
        if (value == filler) continue;
        if (value == not_a_digit) {
            decoded.stray = letter;
            break;
        }
        bits = bits << 6 | value;
        held += 6;
        if (held >= 8) {
            held -= 8;
            decoded.bytes.push_back(static_cast<std::byte>(bits >> held));
        }
    }
    return decoded;
}

}  // namespace walkbake
