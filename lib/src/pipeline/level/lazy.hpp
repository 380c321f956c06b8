#pragma once

#include <mutex>
#include <optional>

namespace walkbake {

/// A value made by the first thread that asks for it. If making it throws, the next one tries again.
template <class T>
class Lazy {
public:
    template <class Make>
    T& get(Make make) {
        const std::lock_guard lock(guard_);
        if (!value_) value_.emplace(make());
        return *value_;
    }

private:
    std::mutex guard_;
    std::optional<T> value_;
};

}  // namespace walkbake
