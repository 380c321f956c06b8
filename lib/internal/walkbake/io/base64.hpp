#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Base64 as in RFC 4648.
namespace walkbake {

/// Padded, and on one line.
[[nodiscard]] std::string to_base64(std::string_view bytes);

struct Base64Decoded {
    std::vector<std::byte> bytes;
    std::optional<char> stray;  ///< The first character that is not base64. Decoding stops there.
};

/// White space and padding are skipped.
[[nodiscard]] Base64Decoded from_base64(std::string_view text);

}  // namespace walkbake
