#pragma once

#include <walkbake/core/result.hpp>

#include <atomic>
#include <memory>

namespace walkbake {

/// Threads that ask at the same moment may each make the value, and all get the one that was ready first. The
/// runtime needs that: WebAssembly has no lock, and a failed allocation would leave one held.
struct NoLock {
    void lock() {}
    void unlock() {}
};

/// A value that is made on first use, and then stays at one address. With a mutex as `Lock`, other threads
/// wait while one makes it, and if that throws the next one tries again.
template <class T, class Lock = NoLock>
class Once {
public:
    Once() = default;
    Once(const Once&) = delete;
    Once& operator=(const Once&) = delete;
    ~Once() { reset(); }

    /// Null until it is made.
    [[nodiscard]] T* peek() const { return value_.load(std::memory_order_acquire); }

    template <class Make>
    T& get(Make make) const {
        if (T* known = peek()) return *known;
        const Hold hold(lock_);
        T* known = peek();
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
    struct Hold {
        explicit Hold(Lock& held) : lock(held) { lock.lock(); }
        ~Hold() { lock.unlock(); }
        Lock& lock;
    };

    T& keep(T value) const {
        auto made = std::make_unique<T>(std::move(value));
        T* first = nullptr;
        return value_.compare_exchange_strong(first, made.get()) ? *made.release() : *first;
    }

    mutable std::atomic<T*> value_ = nullptr;
    mutable Lock lock_;
};

}  // namespace walkbake
