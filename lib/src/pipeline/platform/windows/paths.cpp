#include "../native_path.hpp"
#include "system.hpp"

#include <walkbake/platform/paths.hpp>

#include <algorithm>

namespace walkbake::platform {
namespace {

/// What `fill(buffer, size)` writes, for the calls that tell the size they need. Empty on a failure.
template <class Fill>
std::string path_from_call(const Fill& fill) {
    std::wstring wide(fill(nullptr, 0), L'\0');
    const DWORD length = wide.empty() ? 0 : fill(wide.data(), static_cast<DWORD>(wide.size()));
    wide.resize(length < wide.size() ? length : 0);
    std::string path = from_wide(wide);
    std::replace(path.begin(), path.end(), '\\', '/');
    if (path.starts_with("//?/UNC/")) return "//" + path.substr(8);
    return path.starts_with("//?/") ? path.substr(4) : path;
}

/// With links followed, and in the letter case of the disk. Empty if it is not there.
std::string final_path(const std::string& path) {
    const HANDLE handle = CreateFileW(to_wide(path).c_str(), 0, share_all, nullptr, OPEN_EXISTING,
                                      FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (handle == INVALID_HANDLE_VALUE) return {};
    std::string found = path_from_call(
        [&](wchar_t* buffer, DWORD size) { return GetFinalPathNameByHandleW(handle, buffer, size, 0); });
    CloseHandle(handle);
    return found;
}

std::string resolved_as_far_as_there(const std::string& absolute) {
    // Opening a pipe would use it up.
    if (absolute.starts_with("//./")) return absolute;
    if (std::string found = final_path(absolute); !found.empty()) return found;
    const std::string parent = parent_of(absolute);
    if (parent.size() >= absolute.size()) return absolute;
    return joined(resolved_as_far_as_there(parent), last_part(absolute));
}

}  // namespace

std::filesystem::path to_native(std::string_view path) {
    return to_wide(path);
}

std::string from_native(const std::filesystem::path& path) {
    return from_wide(path.generic_wstring());
}

std::string resolved(const std::string& path) {
    const std::wstring wide = to_wide(path);
    return resolved_as_far_as_there(path_from_call(
        [&](wchar_t* buffer, DWORD size) { return GetFullPathNameW(wide.c_str(), size, buffer, nullptr); }));
}

}  // namespace walkbake::platform
