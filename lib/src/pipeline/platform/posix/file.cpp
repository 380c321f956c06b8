#include <walkbake/platform/file.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace walkbake::platform {
namespace {

constexpr mode_t everyone_may_write = 0666;  ///< Less the user's umask.
constexpr mode_t permission_bits = 0777;

[[noreturn]] void fail(int code = errno) {
    throw std::system_error(code, std::generic_category());
}

/// What a call returned, unless that tells of a failure.
template <class T>
T checked(T result) {
    if (result < 0) fail();
    return result;
}

struct stat status_of(const File& file) {
    struct stat status {};
    checked(fstat(file.descriptor(), &status));
    return status;
}

/// Repeats a read or write that was interrupted, or that would have had to wait for `event`. Some parents,
/// Node among them, hand over pipes that do not block.
template <class Transfer>
std::size_t patiently(int descriptor, short event, const Transfer& transfer) {
    for (;;) {
        const ssize_t count = transfer();
        if (count >= 0) return count;
        if (errno == EAGAIN) {
            pollfd wanted{descriptor, event, 0};
            poll(&wanted, 1, -1);
        } else if (errno != EINTR) {
            fail();
        }
    }
}

}  // namespace

File::~File() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

File File::open_to_read(const std::string& path) {
    File file(checked(open(path.c_str(), O_RDONLY | O_CLOEXEC)));
    if (S_ISDIR(status_of(file).st_mode)) fail(EISDIR);
    return file;
}

File File::open_stream_to_write(const std::string& path) {
    struct stat status {};
    const bool is_there = stat(path.c_str(), &status) == 0;
    if (!is_there && errno != ENOENT) fail();
    if (!is_there || S_ISREG(status.st_mode)) return {};
    return File(checked(open(path.c_str(), O_WRONLY | O_CLOEXEC)));
}

File File::create(const std::string& path) {
    return File(checked(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, everyone_may_write)));
}

File File::create_nameless([[maybe_unused]] const std::string& folder) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0)
        return File(open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, everyone_may_write));
#endif
    return {};
}

File File::duplicate(int descriptor) {
    return File(checked(fcntl(descriptor, F_DUPFD_CLOEXEC, 0)));
}

std::optional<std::uint64_t> File::size() const {
    const struct stat status = status_of(*this);
    if (!S_ISREG(status.st_mode)) return std::nullopt;
    return status.st_size;
}

std::size_t File::read(std::span<std::byte> buffer) const {
    return patiently(descriptor_, POLLIN, [&] { return ::read(descriptor_, buffer.data(), buffer.size()); });
}

std::size_t File::read_at(std::uint64_t offset, std::span<std::byte> buffer) const {
    return patiently(descriptor_, POLLIN, [&] {
        return pread(descriptor_, buffer.data(), buffer.size(), static_cast<off_t>(offset));
    });
}

void File::give_name(const std::string& path) const {
    const std::string self = "/proc/self/fd/" + std::to_string(descriptor_);
    checked(linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW));
}

void File::close() {
    checked(::close(std::exchange(descriptor_, -1)));
}

Mapping::Mapping(const File& file, std::size_t size)
    : start_(mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor(), 0)), size_(size) {
    if (start_ == MAP_FAILED) fail();
}

Mapping::~Mapping() {
    munmap(start_, size_);
}

void write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty())
        bytes.remove_prefix(
            patiently(descriptor, POLLOUT, [&] { return write(descriptor, bytes.data(), bytes.size()); }));
}

std::optional<FileIdentity> identity_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return FileIdentity{status.st_dev, status.st_ino};
}

bool is_null_device(const std::string& path) {
    return path == "/dev/null";
}

void require_replaceable(const std::string&) {}

void replace_file(const std::string& from, const std::string& to) {
    if (struct stat old{}; stat(to.c_str(), &old) == 0) chmod(from.c_str(), old.st_mode & permission_bits);
    checked(std::rename(from.c_str(), to.c_str()));
}

}  // namespace walkbake::platform
