#include "files.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace walkbake::test {
namespace fs = std::filesystem;

std::string data_path(std::string_view name) {
    const char* folder = std::getenv("WALKBAKE_DATA");
    if (folder == nullptr) throw std::runtime_error("WALKBAKE_DATA is not set");
    return fs::absolute(folder) / name;
}

std::string source_path(std::string_view name) {
    return fs::path(WALKBAKE_SOURCE) / name;
}

std::string read_file(const std::string& path) {
    const std::ifstream in(path, std::ios::binary);
    if (!in) throw std::runtime_error("cannot read " + path);
    std::ostringstream content;
    content << in.rdbuf();
    return content.str();
}

bool exists(const std::string& path) {
    return fs::exists(path);
}

std::vector<std::string> files_in(const std::string& folder, std::string_view suffix) {
    std::vector<std::string> paths;
    for (const auto& entry : fs::directory_iterator(folder))
        if (entry.path().string().ends_with(suffix)) paths.push_back(entry.path());
    std::sort(paths.begin(), paths.end());
    return paths;
}

Folder::Folder() : path_(fs::temp_directory_path() / "walkbake-test-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string Folder::write(std::string_view name, std::string_view content) const {
    const fs::path file = *this / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

}  // namespace walkbake::test
