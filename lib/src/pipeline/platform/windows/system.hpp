#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

#include <string>
#include <string_view>

namespace walkbake::platform {

/// As on other systems, an open file keeps nobody from saving, renaming or removing it.
inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Of UTF-8, for one unit of UTF-16.
inline constexpr int most_bytes_a_unit = 3;

[[nodiscard]] std::wstring to_wide(std::string_view text);
[[nodiscard]] std::string from_wide(std::wstring_view text);

/// Whether it begins with `\\?\` or `\\.\`, which tell Windows to take the rest as it stands.
[[nodiscard]] inline bool is_literal_path(std::string_view path) {
    return path.starts_with(R"(\\?\)") || path.starts_with(R"(\\.\)") || path.starts_with("//./");
}

[[nodiscard]] inline HANDLE handle_of(int descriptor) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

/// Throws the `std::errc` that is nearest to an error of Windows, so that messages read alike everywhere.
[[noreturn]] void fail(DWORD code = GetLastError());

}  // namespace walkbake::platform
