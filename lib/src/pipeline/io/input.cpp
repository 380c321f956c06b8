#include "system.hpp"

#include <walkbake/io/input.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <mutex>

namespace walkbake {
namespace {

/// A pipe or device has no size to check beforehand, and may never end.
constexpr std::size_t stream_limit = std::size_t{1} << 30;

/// Points out a file beside the missing one whose name differs only in letter case, as Windows allows.
std::string remedy_for_missing(const std::string& path) {
    std::string remedy = "check the path";
    const std::string name = file_name(path);
    if (DIR* folder = opendir(path_beside(path, ".").c_str())) {
        while (const dirent* entry = readdir(folder))
            if (entry->d_name != name && lower(entry->d_name) == lower(name))
                remedy = "letter case matters here: did you mean " + quote(entry->d_name) + "?";
        closedir(folder);
    }
    return remedy;
}

[[noreturn]] void throw_read_error(const std::string& path, const Place& named_at, int code) {
    const std::string remedy = code == ENOENT   ? remedy_for_missing(path)
                               : code == EISDIR ? "name a file in it"
                                                : "check the file and its permissions";
    if (named_at.file.empty()) throw Error({path}, "cannot be read: " + system_reason(code), remedy);
    throw Error(named_at, "cannot read " + quote(path) + ": " + system_reason(code), remedy);
}

std::vector<std::byte> read_stream(int descriptor, const std::string& path) {
    constexpr std::size_t step = 1 << 16;
    std::vector<std::byte> bytes;
    for (;;) {
        const std::size_t had = bytes.size();
        if (had + step > stream_limit)
            throw Error({path}, "the stream passes 1 GiB", "save it to a file first");
        bytes.resize(had + step);
        const ssize_t got = ::read(descriptor, bytes.data() + had, step);
        if (got < 0 && errno != EINTR) throw_read_error(path, {}, errno);
        bytes.resize(had + std::max<ssize_t>(got, 0));
        if (got == 0) return bytes;
    }
}

}  // namespace

struct InputFile::State {
    std::string path;
    std::uint64_t size = 0;
    Descriptor descriptor;  ///< None if the content is in `memory`.
    std::vector<std::byte> memory;
    std::mutex mapping_guard;
    void* mapping = nullptr;

    ~State() {
        if (mapping != nullptr) munmap(mapping, size);
    }
};

InputFile InputFile::open(const std::string& path, const Place& named_at) {
    Descriptor descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!descriptor || fstat(descriptor.get(), &status) != 0) throw_read_error(path, named_at, errno);
    if (S_ISDIR(status.st_mode)) throw_read_error(path, named_at, EISDIR);

    const auto state = std::make_shared<State>();
    state->path = path;
    if (S_ISREG(status.st_mode)) {
        state->size = status.st_size;
        state->descriptor = std::move(descriptor);
    } else {
        state->memory = read_stream(descriptor.get(), path);
        state->size = state->memory.size();
    }
    InputFile file(state);
    if (file.size() < 1024 && file.head(64).find("version https://git-lfs") <= 3)  // After a byte-order mark.
        throw Error({path}, "this is a Git LFS pointer, not the file that it stands for",
                    "run \"git lfs pull\", and in CI check out with LFS turned on");
    return file;
}

InputFile InputFile::from_memory(std::string path, std::span<const std::byte> bytes) {
    const auto state = std::make_shared<State>();
    state->path = std::move(path);
    state->memory.assign(bytes.begin(), bytes.end());
    state->size = bytes.size();
    return InputFile(state);
}

const std::string& InputFile::path() const {
    return state_->path;
}

std::uint64_t InputFile::size() const {
    return state_->size;
}

std::size_t InputFile::read(std::uint64_t offset, std::span<std::byte> buffer) const {
    if (offset >= size()) return 0;
    buffer = buffer.first(std::min<std::uint64_t>(buffer.size(), size() - offset));
    if (!state_->descriptor) {
        std::copy_n(state_->memory.data() + offset, buffer.size(), buffer.begin());
        return buffer.size();
    }
    std::size_t done = 0;
    while (done < buffer.size()) {
        const ssize_t got = pread(state_->descriptor.get(), buffer.data() + done, buffer.size() - done,
                                  static_cast<off_t>(offset + done));
        if (got == 0) break;
        if (got < 0 && errno != EINTR) throw_read_error(path(), {}, errno);
        done += std::max<ssize_t>(got, 0);
    }
    return done;
}

std::string InputFile::head(std::size_t count) const {
    std::string text(std::min<std::uint64_t>(count, size()), '\0');
    text.resize(read(0, std::as_writable_bytes(std::span(text))));
    return text;
}

std::span<const std::byte> InputFile::bytes() const {
    if (!state_->descriptor || size() == 0) return state_->memory;
    const std::lock_guard lock(state_->mapping_guard);
    if (state_->mapping == nullptr) {
        void* mapping = mmap(nullptr, size(), PROT_READ, MAP_PRIVATE, state_->descriptor.get(), 0);
        if (mapping == MAP_FAILED) throw_read_error(path(), {}, errno);
        state_->mapping = mapping;
    }
    return {static_cast<const std::byte*>(state_->mapping), size()};
}

}  // namespace walkbake
