#pragma once

#include <string>
#include <string_view>
#include <system_error>
#include <vector>

/// Paths as UTF-8, which `std::filesystem` does not take them for on Windows. Results have forward slashes.
namespace walkbake::platform {

// These look only at the text.

/// Empty if the path ends in a slash.
[[nodiscard]] std::string last_part(std::string_view path);
/// Empty for a bare name. A root is its own parent.
[[nodiscard]] std::string parent_of(std::string_view path);
/// `path` as it is if it has a root, or if `folder` is empty.
[[nodiscard]] std::string joined(std::string_view folder, std::string_view path);
/// Without `.`, and without each `..` that follows a name.
[[nodiscard]] std::string normal_form(std::string_view path);
/// The way from `folder` to `path`, both absolute. `path` itself if it lies on another drive.
[[nodiscard]] std::string relative_to(std::string_view path, std::string_view folder);

struct PathParts {
    std::string root;  ///< Such as `/`, `C:/` or `C:`. Empty for a relative path.
    std::vector<std::string> names;
};

[[nodiscard]] PathParts parts_of(std::string_view path);

// These look at the disk, and follow links.

enum class PathKind { nothing, file, folder, pipe, other };

/// What cannot be looked at counts as nothing.
[[nodiscard]] PathKind kind_of(const std::string& path);

[[nodiscard]] inline bool path_exists(const std::string& path) {
    return kind_of(path) != PathKind::nothing;
}

[[nodiscard]] inline bool is_folder(const std::string& path) {
    return kind_of(path) == PathKind::folder;
}

/// Whether `path` itself is a symbolic link.
[[nodiscard]] bool is_link(const std::string& path);

/// The seconds since the file was last written. 0 if that cannot be told.
[[nodiscard]] double age_of(const std::string& path);

/// One spelling for each file, existing or not.
[[nodiscard]] std::string resolved(const std::string& path);

struct FolderEntry {
    std::string name;
    bool is_folder = false;
    bool is_link = false;
};

/// Sorted by name. An empty path is the working folder. One that cannot be listed sets `error`, if given.
[[nodiscard]] std::vector<FolderEntry> entries_of(const std::string& folder,
                                                  std::error_code* error = nullptr);

/// With those above it. A failure is a `std::system_error`.
void make_folders(const std::string& folder);

/// If it can.
void remove_file(const std::string& path);

}  // namespace walkbake::platform
