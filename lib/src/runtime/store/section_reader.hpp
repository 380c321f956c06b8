#pragma once

#include "format.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/core/mask.hpp>
#include <walkbake/core/result.hpp>

#include <cstring>
#include <string>

namespace walkbake::wbk {

inline constexpr Failure malformed{Status::damaged, "a section of the baked map is malformed"};

/// The table's entry for a section, if there is one. `file` has passed `BakedMap::open`.
[[nodiscard]] inline const Section* find_section(std::span<const std::byte> file, Tag tag, std::size_t body) {
    const auto* entry = reinterpret_cast<const Section*>(file.data() + sizeof(Header));
    const auto* end = entry + reinterpret_cast<const Header*>(file.data())->section_count;
    entry = std::partition_point(entry, end, [body](const Section& section) { return section.body < body; });
    for (; entry != end && entry->body == body; ++entry)
        if (entry->tag == tag) return entry;
    return nullptr;
}

/// Reads a file's sections field by field. After the first failure every field reads as zero or empty, so a
/// caller asks once, at the end.
class SectionReader {
public:
    explicit SectionReader(std::span<const std::byte> file) : file_(file) {}

    [[nodiscard]] bool has(Tag tag, std::size_t body = 0) const {
        return find_section(file_, tag, body) != nullptr;
    }

    /// Turns to a section, checking its bounds, version and checksum.
    SectionReader& open(Tag tag, std::size_t body = 0) {
        rest_ = {};
        const Section* section = find_section(file_, tag, body);
        if (!ok()) return *this;
        if (section == nullptr)
            return fail({Status::missing, "the baked map does not hold what was asked for"});
        if (section->version != section_version)
            return fail({Status::wrong_version, "a section of the baked map comes from a later walkbake"});
        if (section->offset % section_alignment != 0 || section->offset > file_.size() ||
            section->size > file_.size() - section->offset)
            return fail(malformed);
        rest_ =
            file_.subspan(static_cast<std::size_t>(section->offset), static_cast<std::size_t>(section->size));
        if (checksum(rest_) != section->checksum)
            return fail({Status::damaged, "a section of the baked map fails its checksum"});
        return *this;
    }

    [[nodiscard]] bool ok() const { return failure_.status == Status::ok; }
    bool require(bool condition) {
        if (!condition) fail(malformed);
        return ok();
    }
    template <class T>
    [[nodiscard]] Result<T> finish(T value) const {
        if (!ok()) return failure_;
        return value;
    }
    [[nodiscard]] Failure failure() const { return failure_; }

    int number(int min, int max) {
        const auto value = scalar<std::int32_t>();
        return require(value >= min && value <= max) ? value : min;
    }
    bool flag() { return number(0, 1) == 1; }
    std::uint32_t count() { return scalar<std::uint32_t>(); }
    double real(double min, double max) {
        const auto value = scalar<double>();
        return require(value >= min && value <= max) ? value : min;
    }
    Point point() {
        return {number(-limits::coordinate, limits::coordinate),
                number(-limits::coordinate, limits::coordinate)};
    }
    Size size() { return {number(0, limits::map_side), number(0, limits::map_side)}; }
    std::string text() {
        const auto letters = array<char>(count());
        return {letters.begin(), letters.end()};
    }

    template <class T>
    std::span<const T> array(std::uint64_t length) {
        take(-reinterpret_cast<std::uintptr_t>(rest_.data()) % alignof(T));
        const auto bytes = take(length * sizeof(T));
        return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
    }
    /// All that is left of the section.
    template <class T>
    std::span<const T> rest() {
        return array<T>(rest_.size() / sizeof(T));
    }

    Bitmap bitmap(Size size) {
        const auto words = array<Word>(Size{words_for(size.w), size.h}.area());
        if (!ok()) return {};
        Bitmap bits(size, Array<Word>::borrow(words));
        Word stray = 0;
        for (int y = 0; y < size.h && size.w % word_bits != 0; ++y)
            stray |= bits.row(y).back() >> (size.w % word_bits);
        return require(stray == 0) ? bits : Bitmap();
    }
    Patch patch() {
        const Point at = point();
        return {{bitmap(size())}, at};
    }

private:
    SectionReader& fail(Failure failure) {
        if (ok()) failure_ = failure;
        rest_ = {};
        return *this;
    }
    std::span<const std::byte> take(std::uint64_t length) {
        if (!require(length <= rest_.size())) return {};
        const auto taken = rest_.first(static_cast<std::size_t>(length));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }
    template <class T>
    T scalar() {
        T value{};
        if (const auto bytes = take(sizeof value); ok()) std::memcpy(&value, bytes.data(), sizeof value);
        return value;
    }

    std::span<const std::byte> file_;
    std::span<const std::byte> rest_;
    Failure failure_;
};

}  // namespace walkbake::wbk
