#include "system.hpp"

#include <system_error>
#include <utility>

namespace walkbake::platform {

std::wstring to_wide(std::string_view text) {
    const int size = static_cast<int>(text.size());
    std::wstring wide(text.size(), L'\0');  // No character has more units than bytes.
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
    return wide;
}

std::string from_wide(std::wstring_view text) {
    const int size = static_cast<int>(text.size());
    std::string narrow(text.size() * most_bytes_a_unit, '\0');
    narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), size * most_bytes_a_unit,
                                      nullptr, nullptr));
    return narrow;
}

void fail(DWORD code) {
    constexpr std::pair<DWORD, std::errc> meanings[] = {
        {ERROR_FILE_NOT_FOUND, std::errc::no_such_file_or_directory},
        {ERROR_PATH_NOT_FOUND, std::errc::no_such_file_or_directory},
        {ERROR_INVALID_DRIVE, std::errc::no_such_device},
        {ERROR_INVALID_NAME, std::errc::illegal_byte_sequence},
        {ERROR_DIRECTORY, std::errc::not_a_directory},
        {ERROR_ACCESS_DENIED, std::errc::permission_denied},
        {ERROR_SHARING_VIOLATION, std::errc::device_or_resource_busy},
        {ERROR_LOCK_VIOLATION, std::errc::device_or_resource_busy},
        {ERROR_USER_MAPPED_FILE, std::errc::device_or_resource_busy},
        {ERROR_DISK_FULL, std::errc::no_space_on_device},
        {ERROR_HANDLE_DISK_FULL, std::errc::no_space_on_device},
        {ERROR_BROKEN_PIPE, std::errc::broken_pipe},
        {ERROR_NO_DATA, std::errc::broken_pipe},
        {ERROR_PIPE_NOT_CONNECTED, std::errc::broken_pipe},
    };
    for (const auto& [known, meaning] : meanings)
        if (known == code) throw std::system_error(std::make_error_code(meaning));
    throw std::system_error(static_cast<int>(code), std::system_category());
}

}  // namespace walkbake::platform
