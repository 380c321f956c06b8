#pragma once

#include <cstddef>
#include <exception>
#include <span>
#include <string>
#include <string_view>

namespace walkbake {

/// Somewhere to write. Buffered; a failure is an `Error`.
class Output {
public:
    Output() = default;
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    virtual ~Output() = default;

    void write(std::string_view text) {
        if (buffer_.size() + text.size() > buffer_limit) return flush_and_write(text);
        buffer_ += text;
    }
    void write(std::span<const std::byte> bytes) {
        write(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
    }
    void flush();

protected:
    virtual void deliver(std::string_view bytes) = 0;

private:
    static constexpr std::size_t buffer_limit = 1 << 16;

    void flush_and_write(std::string_view text);

    std::string buffer_;
};

/// Collects what is written in memory.
class StringOutput final : public Output {
public:
    /// Everything written since the last call.
    [[nodiscard]] std::string take();

private:
    void deliver(std::string_view bytes) override { text_ += bytes; }

    std::string text_;
};

/// Thrown when whoever reads an output has stopped reading. It is no fault of the run.
struct ClosedPipe : std::exception {};

}  // namespace walkbake
