#pragma once

#include <walkbake/core/result.hpp>

#include <atomic>
#include <memory>

namespace walkbake {

/// A value that is made on first use, and then stays at one address. Threads that ask at the same moment may
/// each make it, and all get the one that was ready first. So there is no lock, which WebAssembly would lack
/// and which a failed allocation would leave held where exceptions are off.
template <class T>
class Once {
public:
    Once() = default;
    Once(const Once&) = delete;
    Once& operator=(const Once&) = delete;
    ~Once() { reset(); }

    /// Null until it is made.
    [[nodiscard]] T* peek() const { return value_.load(std::memory_order_acquire); }

    template <class Make>
    const T& get(Make make) const {
        const T* known = peek();
        return known != nullptr ? *known : keep(make());
    }

    /// For a `make` that returns a `Result<T>`. A failure is not kept.
    template <class Make>
    Result<const T*> try_get(Make make) const {
        if (const T* known = peek()) return known;
        Result<T> made = make();
        if (!made) return made.failure();
        return &keep(*std::move(made));
    }

    /// Not thread-safe.
    void reset() { delete value_.exchange(nullptr); }

private:
    const T& keep(T value) const {
        auto made = std::make_unique<T>(std::move(value));
        T* first = nullptr;
        return value_.compare_exchange_strong(first, made.get()) ? *made.release() : *first;
    }

    mutable std::atomic<T*> value_ = nullptr;
};

}  // namespace walkbake
