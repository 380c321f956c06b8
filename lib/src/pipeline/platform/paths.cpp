#include "looks.hpp"
#include "native_path.hpp"

#include <walkbake/platform/paths.hpp>

#include <algorithm>
#include <chrono>

namespace walkbake::platform {
namespace {

namespace fs = std::filesystem;

/// Whether it is like `\\server\share`, on Windows.
bool is_on_network(std::string_view path) {
    return fs::path::preferred_separator == '\\' && path.size() >= 2 && path.find_first_not_of("/\\") >= 2;
}

/// `result`, which was made from `source`. GCC's library drops one of the two slashes before a server.
std::string derived(std::string_view source, const fs::path& result) {
    const std::string text = from_native(result);
    return is_on_network(source) && text.starts_with('/') && !is_on_network(text) ? "/" + text : text;
}

}  // namespace

std::string last_part(std::string_view path) {
    return from_native(to_native(path).filename());
}

std::string parent_of(std::string_view path) {
    return derived(path, to_native(path).parent_path());
}

std::string joined(std::string_view folder, std::string_view path) {
    if (is_on_network(path)) return derived(path, to_native(path));
    return derived(folder, to_native(folder) / to_native(path));
}

std::string normal_form(std::string_view path) {
    return derived(path, to_native(path).lexically_normal());
}

std::string relative_to(std::string_view path, std::string_view folder) {
    const fs::path way = to_native(path).lexically_relative(to_native(folder));
    return way.empty() ? std::string(path) : from_native(way);
}

PathParts parts_of(std::string_view path) {
    const fs::path whole = to_native(path);
    PathParts parts{derived(path, whole.root_path()), {}};
    for (const fs::path& name : whole.relative_path())
        parts.names.push_back(from_native(name));
    return parts;
}

PathKind kind_of(const std::string& path) {
    note_look(Look::kind, path);
    std::error_code unreadable;
    const fs::file_status status = fs::status(to_native(path), unreadable);
    if (fs::is_regular_file(status)) return PathKind::file;
    if (fs::is_directory(status)) return PathKind::folder;
    if (fs::is_fifo(status)) return PathKind::pipe;
    return fs::exists(status) ? PathKind::other : PathKind::nothing;
}

bool is_link(const std::string& path) {
    std::error_code unreadable;
    return fs::is_symlink(to_native(path), unreadable);
}

double age_of(const std::string& path) {
    std::error_code error;
    const fs::file_time_type written = fs::last_write_time(to_native(path), error);
    return error ? 0 : std::chrono::duration<double>(fs::file_time_type::clock::now() - written).count();
}

std::vector<FolderEntry> entries_of(const std::string& folder, std::error_code* error) {
    note_look(Look::names, folder);
    std::vector<FolderEntry> entries;
    std::error_code failure;
    for (fs::directory_iterator entry(to_native(folder.empty() ? "." : folder), failure), end;
         !failure && entry != end; entry.increment(failure)) {
        std::error_code broken_link;
        entries.push_back({from_native(entry->path().filename()), entry->is_directory(broken_link),
                           entry->is_symlink(broken_link)});
    }
    if (error != nullptr) *error = failure;
    std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    return entries;
}

void make_folders(const std::string& folder) {
    std::error_code error;
    fs::create_directories(to_native(folder), error);
    if (error) throw std::system_error(error);
}

void remove_file(const std::string& path) {
    note_own_change(path);
    std::error_code ignored;
    fs::remove(to_native(path), ignored);
}

}  // namespace walkbake::platform
