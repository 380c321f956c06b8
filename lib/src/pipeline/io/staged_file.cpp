#include "staged_file.hpp"

#include "system.hpp"

#include <walkbake/io/path.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>

namespace walkbake {
namespace {

/// Makes the folders on the way to `file`. A failure shows when the file is opened.
void make_folders(const std::string& file) {
    for (std::size_t slash = file.find('/', 1); slash != std::string::npos; slash = file.find('/', slash + 1))
        mkdir(file.substr(0, slash).c_str(), 0777);
}

/// The time tells apart processes with one number, as in containers that share a folder.
std::string unused_name() {
    static std::atomic<unsigned> counter;
    return fmt::format(".walkbake-{}-{:x}-{}.tmp", getpid(),
                       std::chrono::system_clock::now().time_since_epoch().count(), counter++);
}

Descriptor open_nameless([[maybe_unused]] const std::string& folder) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0)
        return Descriptor(open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
#endif
    return Descriptor();
}

void fill(const Descriptor& file, const std::string& path, const std::function<void(Output&)>& produce) {
    if (!file) throw_write_error(path, errno);
    DescriptorOutput out(file.get(), path);
    produce(out);
    out.flush();
}

}  // namespace

StagedFile::StagedFile(const std::string& path, const std::function<void(Output&)>& produce) : path_(path) {
    // These may lead to a regular file, which the shell has open and must keep.
    if (path == "/dev/stdout" || path == "/dev/stderr") {
        fill(Descriptor(dup(path == "/dev/stdout" ? STDOUT_FILENO : STDERR_FILENO)), path, produce);
        return;
    }
    if (path.empty() || path.ends_with('/')) throw_write_error(path, EISDIR);
    struct stat old {};
    const bool replaces = stat(path.c_str(), &old) == 0;
    if (!replaces && errno != ENOENT) throw_write_error(path, errno);
    if (replaces && !S_ISREG(old.st_mode)) {
        fill(Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC)), path, produce);
        return;
    }

    target_ = canonical_path(path);
    const std::string folder = target_.substr(0, target_.rfind('/') + 1);
    if (access(folder.c_str(), F_OK) != 0) make_folders(target_);
    temporary_.path = folder + unused_name();
    Descriptor file = open_nameless(folder);
    const bool nameless = static_cast<bool>(file);
    if (!nameless)
        file = Descriptor(open(temporary_.path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    fill(file, path, produce);
    if (replaces) fchmod(file.get(), old.st_mode & 0777);
    if (nameless && linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", file.get()).c_str(), AT_FDCWD,
                           temporary_.path.c_str(), AT_SYMLINK_FOLLOW) != 0)
        throw_write_error(path, errno);
    if (!file.close()) throw_write_error(path, errno);
}

void StagedFile::put_in_place() {
    if (temporary_.path.empty()) return;
    if (std::rename(temporary_.path.c_str(), target_.c_str()) != 0) throw_write_error(path_, errno);
    temporary_.path.clear();
}

StagedFile::Temporary::~Temporary() {
    if (!path.empty()) unlink(path.c_str());
}

}  // namespace walkbake
