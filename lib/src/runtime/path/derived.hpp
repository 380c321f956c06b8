#pragma once

#include <walkbake/grid/grid.hpp>

#include <atomic>
#include <bit>
#include <optional>

namespace walkbake::path {

/// Differs for each state of a grid and its costs.
[[nodiscard]] inline std::uint64_t stamp_of(const Grid& grid) {
    return std::rotl(grid.revision.number(), 32) ^ grid.costs.revision.number();
}

/// Something worked out from a grid, on first use and again when the grid has changed.
/// Threads may share it, so long as none changes the grid while another reads it.
template <class T>
class Derived {
public:
    template <class Make>
    const T& get(const Grid& grid, Make make) const {
        return get(stamp_of(grid), make);
    }

    /// For what depends on more than the grid. `wanted` differs for each state of it all, and is not 0.
    template <class Make>
    const T& get(std::uint64_t wanted, Make make) const {
        if (stamp_.load(std::memory_order_acquire) == wanted) return *value_;
        const Turn turn(busy_);
        if (stamp_.load(std::memory_order_relaxed) != wanted) {
            stamp_.store(none, std::memory_order_relaxed);
            value_.reset();
            value_.emplace(make());
            stamp_.store(wanted, std::memory_order_release);
        }
        return *value_;
    }

    /// Lets `change` bring the value up to date, if there is one. No other thread may be using it.
    template <class Change>
    void mend(const Grid& grid, Change change) {
        if (stamp_.exchange(none) == none) return;
        change(*value_);
        stamp_.store(stamp_of(grid));
    }

    void forget() { stamp_.store(none); }

private:
    static constexpr std::uint64_t none = 0;

    /// A spin lock, since WebAssembly's library has no mutex. It is held only while the value is made.
    class Turn {
    public:
        explicit Turn(std::atomic<bool>& busy) : busy_(busy) {
            while (busy_.exchange(true, std::memory_order_acquire)) {
            }
        }
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn() { busy_.store(false, std::memory_order_release); }

    private:
        std::atomic<bool>& busy_;
    };

    mutable std::atomic<std::uint64_t> stamp_ = none;
    mutable std::atomic<bool> busy_ = false;
    mutable std::optional<T> value_;
};

}  // namespace walkbake::path
