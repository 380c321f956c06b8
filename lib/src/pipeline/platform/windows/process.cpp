#include "../stopping.hpp"
#include "system.hpp"

#include <walkbake/platform/process.hpp>

#include <shellapi.h>
#include <shlwapi.h>

#include <algorithm>
#include <thread>

namespace walkbake::platform {
namespace {

/// Windows calls this on a thread of its own. Wine's handler would exit with 0, as if the run had passed.
BOOL WINAPI on_stop_request(DWORD) {
    remove_temporary_files();
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

/// Adds the paths that fit `pattern`, whose parts before `from` hold no wildcard.
void add_matches(const std::string& pattern, std::size_t from, std::vector<std::string>& found) {
    const std::size_t wildcard = pattern.find_first_of("*?", from);
    if (wildcard == pattern.npos) {
        if (GetFileAttributesW(to_wide(pattern).c_str()) != INVALID_FILE_ATTRIBUTES) found.push_back(pattern);
        return;
    }
    const std::size_t start = pattern.find_last_of("/:", wildcard) + 1;
    const std::size_t end = std::min(pattern.find('/', wildcard), pattern.size());
    WIN32_FIND_DATAW entry{};
    const HANDLE search = FindFirstFileW(to_wide(pattern.substr(0, end)).c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE) return;
    // That search also tries each file's 8.3 name, by which `*.tmx` would find `old.tmx_backup`.
    std::wstring wanted = to_wide(pattern.substr(start, end - start));
    std::replace(wanted.begin(), wanted.end(), L';', L'?');  // Or it would count as two patterns.
    do {
        const std::string name = from_wide(entry.cFileName);
        if (!name.starts_with('.') && PathMatchSpecW(entry.cFileName, wanted.c_str()))
            add_matches(pattern.substr(0, start) + name + pattern.substr(end), start + name.size(), found);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

}  // namespace

void prepare_process() {
    SetConsoleCtrlHandler(on_stop_request, TRUE);
}

void watch_for_stop_requests() {}

std::vector<std::string> arguments(int, char**) {
    // Those of `main` have lost what the code page lacks.
    int count = 0;
    wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
    if (words == nullptr) fail();
    std::vector<std::string> narrow;
    for (int i = 1; i < count; ++i)
        narrow.push_back(std::wstring_view(words[i]) == L"/?" ? "--help" : from_wide(words[i]));
    LocalFree(words);
    return narrow;
}

std::vector<std::string> paths_meant_by(const std::string& argument) {
    if (is_literal_path(argument)) return {argument};
    std::string path = argument;
    std::replace(path.begin(), path.end(), '\\', '/');
    std::vector<std::string> found;
    if (path.find_first_of("*?") != path.npos) add_matches(path, 0, found);
    std::sort(found.begin(), found.end());
    return found.empty() ? std::vector{path} : found;
}

bool is_terminal(int descriptor) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(descriptor), &mode) &&
           SetConsoleMode(handle_of(descriptor), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int processor_count() {
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

unsigned process_number() {
    return GetCurrentProcessId();
}

std::string process_space() {
    wchar_t name[MAX_COMPUTERNAME_LENGTH + 1] = {};
    DWORD size = MAX_COMPUTERNAME_LENGTH + 1;
    GetComputerNameW(name, &size);
    return from_wide(name);
}

bool is_running(unsigned process) {
    const HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, process);
    if (handle == nullptr) return GetLastError() != ERROR_INVALID_PARAMETER;
    const bool has_ended = WaitForSingleObject(handle, 0) == WAIT_OBJECT_0;
    CloseHandle(handle);
    return !has_ended;
}

}  // namespace walkbake::platform
