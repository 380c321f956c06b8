#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace walkbake {

/// Elements that are either owned, or borrowed from memory such as a mapped file.
/// Borrowed memory must outlive the array and its copies, and is never written to.
template <class T>
class Array {
public:
    Array() = default;
    explicit Array(std::vector<T> elements) : owned_(std::move(elements)), view_(owned_) {}

    [[nodiscard]] static Array borrow(std::span<const T> elements) {
        Array array;
        array.view_ = elements;
        return array;
    }

    Array(const Array& other) : owned_(other.owned_), view_(owned_.empty() ? other.view_ : owned_) {}
    Array(Array&& other) noexcept : owned_(std::move(other.owned_)), view_(std::exchange(other.view_, {})) {}
    Array& operator=(Array other) noexcept {
        owned_.swap(other.owned_);
        std::swap(view_, other.view_);
        return *this;
    }
    ~Array() = default;

    [[nodiscard]] std::span<const T> view() const { return view_; }
    [[nodiscard]] const T* data() const { return view_.data(); }
    [[nodiscard]] std::size_t size() const { return view_.size(); }
    [[nodiscard]] bool empty() const { return view_.empty(); }
    const T& operator[](std::size_t i) const { return view_[i]; }
    [[nodiscard]] auto begin() const { return view_.begin(); }
    [[nodiscard]] auto end() const { return view_.end(); }

    /// For writing. Borrowed elements are copied first.
    [[nodiscard]] std::span<T> edit() {
        if (owned_.empty() && !view_.empty()) {
            owned_.assign(view_.begin(), view_.end());
            view_ = owned_;
        }
        return owned_;
    }

private:
    std::vector<T> owned_;
    std::span<const T> view_;
};

}  // namespace walkbake
