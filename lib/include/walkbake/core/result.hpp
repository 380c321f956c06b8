#pragma once

#include <cassert>
#include <optional>
#include <utility>

namespace walkbake {

enum class Status {
    ok,
    invalid_argument,  ///< An option or position is outside its stated range.
    too_large,         ///< The work would pass one of the limits.
    wrong_file,        ///< The bytes are not of the expected format.
    wrong_version,     ///< The bytes come from a later walkbake.
    damaged,           ///< The bytes are cut short, or fail a checksum or a bounds check.
    missing,           ///< The map does not hold what was asked for.
};

struct Failure {
    Status status = Status::ok;
    const char* message = "";  ///< A string literal, for people.
};

/// A value, or the reason why there is none. The runtime reports every failure this way.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}   // NOLINT(google-explicit-constructor)
    Result(Failure failure) : failure_(failure) {}  // NOLINT(google-explicit-constructor)

    explicit operator bool() const { return value_.has_value(); }
    [[nodiscard]] Status status() const { return failure_.status; }
    [[nodiscard]] Failure failure() const { return failure_; }

    T& operator*() & { return *operator->(); }
    const T& operator*() const& { return *operator->(); }
    T operator*() && { return std::move(*operator->()); }
    T* operator->() {
        assert(value_);
        return &*value_;
    }
    const T* operator->() const {
        assert(value_);
        return &*value_;
    }

private:
    std::optional<T> value_;
    Failure failure_;
};

}  // namespace walkbake
