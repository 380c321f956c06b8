#pragma once

#include <walkbake/io/error.hpp>
#include <walkbake/io/output.hpp>
#include <walkbake/platform/file.hpp>

#include <functional>
#include <system_error>
#include <vector>

/// The system's files, with failures in the user's terms.
namespace walkbake {

/// In words, starting in lower case.
[[nodiscard]] std::string system_reason(std::error_code code);

/// `named_at` is where the user named the file, if that is known.
[[noreturn]] void throw_read_error(const std::string& path, const Place& named_at, std::error_code code);
[[noreturn]] void throw_write_error(const std::string& path, std::error_code code);

/// What `action` returns. A `std::system_error` from it becomes the `Error` that `path` cannot be read.
template <class Action>
auto reading(const std::string& path, const Place& named_at, const Action& action) {
    try {
        return action();
    } catch (const std::system_error& error) {
        throw_read_error(path, named_at, error.code());
    }
}

/// The same for writing.
template <class Action>
auto writing(const std::string& path, const Action& action) {
    try {
        return action();
    } catch (const std::system_error& error) {
        throw_write_error(path, error.code());
    }
}

/// All that a pipe or device has left. Throws past 1 GiB, since it may never end.
[[nodiscard]] std::vector<std::byte> read_to_end(const platform::File& stream, const std::string& name);

/// Has `produce` write to an open file. If that is a pipe whose reader stops early, it ends quietly.
void write_to_descriptor(int descriptor, const std::string& name,
                         const std::function<void(Output&)>& produce);

/// For people. If it cannot be written, there is nobody to tell, so that is no error.
void write_standard_error(std::string_view text) noexcept;

}  // namespace walkbake
