#pragma once

#include <unistd.h>

#include <string>
#include <utility>

namespace walkbake {

/// Owns a file descriptor. Negative for none.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() { close(); }

    explicit operator bool() const { return number_ >= 0; }
    [[nodiscard]] int get() const { return number_; }
    /// False if writes that were held back have failed.
    bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

private:
    int number_;
};

/// An `errno` value in words, starting in lower case.
[[nodiscard]] std::string system_reason(int code);

/// Throws the `Error` for a failure with that `errno` to write `path`.
[[noreturn]] void throw_write_error(const std::string& path, int code);

}  // namespace walkbake
