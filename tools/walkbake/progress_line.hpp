#pragma once

#include <walkbake/io/streams.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <chrono>
#include <mutex>
#include <string_view>

namespace walkbake::cli {

/// A line on the terminal that shows how far long work has come. Short work never shows it. Thread-safe.
class ProgressLine {
public:
    void show(std::string_view label, double done) {
        const std::lock_guard lock(guard_);
        const auto now = Clock::now();
        if (now < next_update_) return;
        next_update_ = now + std::chrono::milliseconds(100);
        constexpr std::size_t longest = 60;  // A line that wraps cannot be overwritten.
        if (label.size() > longest) label.remove_prefix(label.size() - longest);
        write_standard_error(
            fmt::format("\r{:3}% {}\x1B[K", static_cast<int>(done * 100), without_controls(label)));
        visible_ = true;
    }

    void clear() {
        const std::lock_guard lock(guard_);
        if (visible_) write_standard_error("\r\x1B[K");
        visible_ = false;
    }

private:
    using Clock = std::chrono::steady_clock;

    std::mutex guard_;
    Clock::time_point next_update_ = Clock::now() + std::chrono::milliseconds(250);
    bool visible_ = false;
};

}  // namespace walkbake::cli
