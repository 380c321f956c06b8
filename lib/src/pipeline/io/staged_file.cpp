#include "staged_file.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/streams.hpp>
#include <walkbake/platform/paths.hpp>

namespace walkbake {
namespace {

/// None if `path` is to be a regular file.
platform::File stream_at(const std::string& path) {
    // These may lead to a regular file, which the shell has open and must keep.
    if (path == "/dev/stdout") return platform::File::duplicate(platform::standard_output);
    if (path == "/dev/stderr") return platform::File::duplicate(platform::standard_error);
    if (file_name(path).empty()) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    return platform::File::open_stream_to_write(path);
}

}  // namespace

StagedFile::StagedFile(const std::string& path, const std::function<void(Output&)>& produce) : path_(path) {
    if (const platform::File stream = writing(path, [&] { return stream_at(path); })) {
        write_to_descriptor(stream.descriptor(), path, produce);
        return;
    }
    target_ = canonical_path(path);
    writing(path, [&] {
        const std::string folder = platform::parent_of(target_);
        platform::make_folders(folder);
        temporary_.emplace(folder);
    });
    write_to_descriptor(temporary_->descriptor(), path, produce);
    writing(path, [&] { temporary_->close(); });
}

void StagedFile::put_in_place() {
    if (temporary_) writing(path_, [&] { temporary_->rename_to(target_); });
    temporary_.reset();
}

}  // namespace walkbake
