#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

/// All that differs between POSIX and Windows. Paths are UTF-8, and bytes pass unchanged.
/// A failure is a `std::system_error`, whose code compares with `std::errc` on every system.
namespace walkbake::platform {

// Descriptors, which the C library of Windows has too.
inline constexpr int standard_input = 0;
inline constexpr int standard_output = 1;
inline constexpr int standard_error = 2;

/// Owns an open file, or none.
class File {
public:
    File() = default;
    explicit File(int descriptor) : descriptor_(descriptor) {}
    File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    File& operator=(File&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~File();

    /// A folder fails as `is_a_directory`.
    [[nodiscard]] static File open_to_read(const std::string& path);
    /// The device or pipe at `path`. None if `path` is a regular file, or is not there. A name that the
    /// system does not allow fails as `illegal_byte_sequence`.
    [[nodiscard]] static File open_stream_to_write(const std::string& path);
    /// Fails if the file is there already.
    [[nodiscard]] static File create(const std::string& path);
    /// A file in `folder` that vanishes unless it is given a name. None if the system has no such files.
    [[nodiscard]] static File create_nameless(const std::string& folder);
    [[nodiscard]] static File duplicate(int descriptor);

    explicit operator bool() const { return descriptor_ >= 0; }
    [[nodiscard]] int descriptor() const { return descriptor_; }

    /// In bytes. Nothing for a pipe or device.
    [[nodiscard]] std::optional<std::uint64_t> size() const;
    /// Waits for at least one byte. Returns how many it got, and 0 at the end.
    [[nodiscard]] std::size_t read(std::span<std::byte> buffer) const;
    /// The same from `offset` on, in a regular file. Threads may call it at once.
    [[nodiscard]] std::size_t read_at(std::uint64_t offset, std::span<std::byte> buffer) const;

    /// For one from `create_nameless`.
    void give_name(const std::string& path) const;
    /// Unlike the destructor, this tells of writes that were held back and have failed.
    void close();

private:
    int descriptor_ = -1;
};

/// The start of a regular file, as read-only memory on a page boundary.
class Mapping {
public:
    /// `size` is not 0.
    Mapping(const File& file, std::size_t size);
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping();

    [[nodiscard]] std::span<const std::byte> bytes() const {
        return {static_cast<const std::byte*>(start_), size_};
    }

private:
    void* start_;
    std::size_t size_;
};

/// A pipe that nobody reads fails as `broken_pipe`.
void write_all(int descriptor, std::string_view bytes);

/// A volume, and a file's number on it.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;

/// The same for every name of one regular file. Nothing for anything else.
[[nodiscard]] std::optional<FileIdentity> identity_of(const std::string& path);

/// Whether whatever is written to `path` is thrown away.
[[nodiscard]] bool is_null_device(const std::string& path);

/// Fails as `replace_file` would if another program holds the file, but changes nothing.
void require_replaceable(const std::string& path);

/// Renames in one step. A file that is replaced passes its permissions on.
/// One that another program keeps locked fails as `device_or_resource_busy`.
void replace_file(const std::string& from, const std::string& to);

}  // namespace walkbake::platform
