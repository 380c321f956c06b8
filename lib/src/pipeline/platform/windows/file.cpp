#include "system.hpp"

#include <walkbake/platform/file.hpp>
#include <walkbake/platform/paths.hpp>

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace walkbake::platform {
namespace {

// Virus scanners and indexers hold each new file for a moment.
constexpr int tries = 20;
constexpr DWORD pause_in_milliseconds = 50;

DWORD at_most_a_call(std::size_t bytes) {
    return static_cast<DWORD>(std::min<std::size_t>(bytes, 1 << 30));
}

bool has_attribute(const std::string& path, DWORD attribute) {
    const DWORD attributes = GetFileAttributesW(to_wide(path).c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

/// None on a failure, which `GetLastError` then tells.
File try_to_open(const std::string& path, DWORD access, DWORD disposition) {
    const std::wstring name = to_wide(path);
    const HANDLE handle = CreateFileW(name.c_str(), access, share_all, nullptr, disposition, 0, nullptr);
    if (handle == INVALID_HANDLE_VALUE) return {};
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY);
    if (descriptor < 0) {
        CloseHandle(handle);
        SetLastError(ERROR_TOO_MANY_OPEN_FILES);
    }
    return File(descriptor);
}

[[noreturn]] void fail_to_open(const std::string& path, DWORD code) {
    if (has_attribute(path, FILE_ATTRIBUTE_DIRECTORY))
        throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    fail(code);
}

bool names_device(const std::string& name) {
    return resolved(name).starts_with("//./");
}

/// Windows would take `aux.wbk` for a device and `a.wbk:b` for a hidden part of a file, and say nothing.
void require_place_for_file(const std::string& path) {
    const bool may_be_device = path.find_first_of("./\\") == path.npos;
    if (is_literal_path(path) || (may_be_device && names_device(path))) return;
    const PathParts parts = parts_of(path);
    for (const std::string& name : parts.names)
        if (name.find_first_of(R"(:*?"<>|)") != name.npos || names_device(name)) fail(ERROR_INVALID_NAME);
    if (parts.root.find(':') == 1 &&
        GetDriveTypeW(to_wide(parts.root.substr(0, 2) + '\\').c_str()) == DRIVE_NO_ROOT_DIR)
        fail(ERROR_INVALID_DRIVE);
}

std::size_t read_some(int descriptor, std::span<std::byte> buffer, OVERLAPPED* position) {
    DWORD count = 0;
    if (ReadFile(handle_of(descriptor), buffer.data(), at_most_a_call(buffer.size()), &count, position))
        return count;
    const DWORD code = GetLastError();
    if (code != ERROR_HANDLE_EOF && code != ERROR_BROKEN_PIPE) fail(code);
    return 0;
}

bool is_console(HANDLE handle) {
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode);
}

/// What is typed, in UTF-8 whatever the code page. Ctrl-Z at the start of a line is the end.
std::size_t read_from_console(HANDLE console, std::span<std::byte> buffer) {
    constexpr wchar_t control_z = 0x1A;
    std::wstring text(std::min<std::size_t>(buffer.size() / most_bytes_a_unit, 4096), L'\0');
    DWORD count = 0;
    if (!ReadConsoleW(console, text.data(), at_most_a_call(text.size()), &count, nullptr)) fail();
    text.resize(text.starts_with(control_z) ? 0 : count);
    return from_wide(text).copy(reinterpret_cast<char*>(buffer.data()), buffer.size());
}

/// A console shows any script only through its own call, whatever its code page.
void write_to_console(HANDLE console, std::string_view bytes) {
    const std::wstring text = to_wide(bytes);
    DWORD count = 0;
    for (std::wstring_view rest = text; !rest.empty(); rest.remove_prefix(count))
        if (!WriteConsoleW(console, rest.data(), at_most_a_call(rest.size()), &count, nullptr)) fail();
}

}  // namespace

File::~File() {
    if (descriptor_ >= 0) _close(descriptor_);
}

File File::open_to_read(const std::string& path) {
    if (path == "/dev/stdin") return duplicate(standard_input);
    File file = try_to_open(path, GENERIC_READ, OPEN_EXISTING);
    if (file) return file;
    const DWORD code = GetLastError();
    // A wildcard that fits nothing is such a name.
    fail_to_open(path, code == ERROR_INVALID_NAME ? ERROR_FILE_NOT_FOUND : code);
}

File File::open_stream_to_write(const std::string& path) {
    const std::string name = is_null_device(path) ? "NUL" : path;
    require_place_for_file(name);
    File file = try_to_open(name, GENERIC_WRITE, OPEN_EXISTING);
    if (file) return GetFileType(handle_of(file.descriptor())) == FILE_TYPE_DISK ? File() : std::move(file);
    const DWORD code = GetLastError();
    if (code != ERROR_FILE_NOT_FOUND && code != ERROR_PATH_NOT_FOUND) fail_to_open(path, code);
    return {};
}

File File::create(const std::string& path) {
    File file = try_to_open(path, GENERIC_WRITE, CREATE_NEW);
    if (!file) fail();
    return file;
}

File File::create_nameless(const std::string&) {
    return {};
}

File File::duplicate(int descriptor) {
    File copy(_dup(descriptor));
    if (!copy) throw std::system_error(errno, std::generic_category());
    return copy;
}

std::optional<std::uint64_t> File::size() const {
    LARGE_INTEGER size{};
    const HANDLE handle = handle_of(descriptor_);
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileSizeEx(handle, &size)) return std::nullopt;
    return size.QuadPart;
}

std::size_t File::read(std::span<std::byte> buffer) const {
    const HANDLE handle = handle_of(descriptor_);
    return is_console(handle) ? read_from_console(handle, buffer) : read_some(descriptor_, buffer, nullptr);
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::byte> buffer) const {
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset);
    position.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return read_some(descriptor_, buffer, &position);
}

void File::give_name(const std::string&) const {
    fail(ERROR_NOT_SUPPORTED);  // No file here is nameless.
}

void File::close() {
    if (_close(std::exchange(descriptor_, -1)) != 0) throw std::system_error(errno, std::generic_category());
}

Mapping::Mapping(const File& file, std::size_t size) : start_(nullptr), size_(size) {
    const HANDLE section =
        CreateFileMappingW(handle_of(file.descriptor()), nullptr, PAGE_READONLY, 0, 0, nullptr);
    if (section == nullptr) fail();
    start_ = MapViewOfFile(section, FILE_MAP_READ, 0, 0, size);
    const DWORD code = GetLastError();
    CloseHandle(section);  // The view keeps it alive.
    if (start_ == nullptr) fail(code);
}

Mapping::~Mapping() {
    UnmapViewOfFile(start_);
}

void write_all(int descriptor, std::string_view bytes) {
    const HANDLE handle = handle_of(descriptor);
    if (is_console(handle)) return write_to_console(handle, bytes);
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count))
        if (!WriteFile(handle, bytes.data(), at_most_a_call(bytes.size()), &count, nullptr)) fail();
}

std::optional<FileIdentity> identity_of(const std::string& path) {
    const File file = try_to_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    BY_HANDLE_FILE_INFORMATION about{};
    if (!file || !file.size() || !GetFileInformationByHandle(handle_of(file.descriptor()), &about))
        return std::nullopt;
    return FileIdentity{about.dwVolumeSerialNumber,
                        std::uint64_t{about.nFileIndexHigh} << 32 | about.nFileIndexLow};
}

bool is_null_device(const std::string& path) {
    return path == "/dev/null" || _stricmp(path.c_str(), "NUL") == 0;
}

void require_replaceable(const std::string& path) {
    // `MoveFileExW` fails if the file is open at all, however it is shared. So does a request to share
    // nothing.
    for (int i = 0; i < tries; ++i) {
        const HANDLE handle =
            CreateFileW(to_wide(path).c_str(), DELETE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
        if (handle != INVALID_HANDLE_VALUE) {
            CloseHandle(handle);
            return;
        }
        if (GetLastError() != ERROR_SHARING_VIOLATION) return;
        Sleep(pause_in_milliseconds);
    }
    fail(ERROR_SHARING_VIOLATION);
}

void replace_file(const std::string& from, const std::string& to) {
    for (int i = 0; i < tries; ++i) {
        if (MoveFileExW(to_wide(from).c_str(), to_wide(to).c_str(), MOVEFILE_REPLACE_EXISTING)) return;
        const DWORD code = GetLastError();
        const bool may_be_held = code == ERROR_SHARING_VIOLATION || code == ERROR_ACCESS_DENIED;
        if (!may_be_held || has_attribute(to, FILE_ATTRIBUTE_READONLY)) fail(code);
        Sleep(pause_in_milliseconds);
    }
    fail(ERROR_SHARING_VIOLATION);
}

}  // namespace walkbake::platform
