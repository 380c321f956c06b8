#pragma once

#include <walkbake/core/mask.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace walkbake::test {

/// A path in the public test data. The test must be tagged as needing it.
std::string data_path(std::string_view name);
/// A path in the checkout, such as `samples/lakes/lakes.level.json`.
std::string source_path(std::string_view name);

std::string read_file(const std::string& path);
bool exists(const std::string& path);
/// The sorted paths in `folder` whose names end with `suffix`.
std::vector<std::string> files_in(const std::string& folder, std::string_view suffix = "");

/// A temporary folder, removed with this object.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    const std::string& path() const { return path_; }
    std::string operator/(std::string_view name) const { return path_ + "/" + std::string(name); }

    // These make the folders on the way, and return the file's path.
    std::string write(std::string_view name, std::string_view content) const;
    /// A PNG that is opaque where `solid` is set.
    std::string write_png(std::string_view name, const Bitmap& solid) const;

    std::string read(std::string_view name) const { return read_file(*this / name); }

private:
    std::string path_;
};

}  // namespace walkbake::test
