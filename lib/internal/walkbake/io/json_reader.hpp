#pragma once

#include <walkbake/core/geometry.hpp>
#include <walkbake/io/input.hpp>

#include <initializer_list>
#include <optional>
#include <vector>

namespace walkbake {

struct JsonTree;

/// A value in a parsed JSON file, which knows where it stands. Copies share the file.
/// Asking for the wrong kind throws an `Error` that points at the value.
class Json {
public:
    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

    /// Takes comments and trailing commas. Refuses a repeated key, and nesting past `limits::nesting`.
    [[nodiscard]] static Json parse(Text text);

    [[nodiscard]] Kind kind() const;
    [[nodiscard]] bool is(Kind wanted) const { return kind() == wanted; }
    /// The key that this value has in its object, else empty.
    [[nodiscard]] std::string_view key() const;
    [[nodiscard]] const std::string& file() const;
    /// Logarithmic in the file's lines.
    [[nodiscard]] Place place() const;
    /// Throws an `Error` at this value.
    [[noreturn]] void fail(const std::string& problem, const std::string& remedy) const;

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] double number(double min, double max) const;
    /// `3.0` counts as whole.
    [[nodiscard]] std::int64_t wide_integer(std::int64_t min, std::int64_t max) const;
    [[nodiscard]] int integer(int min, int max) const { return static_cast<int>(wide_integer(min, max)); }
    [[nodiscard]] std::string string() const;
    /// Which of `names` this string is, in any letter case.
    [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> names) const;
    /// `[x,y]`, each within `limits::coordinate`. With a fraction it is the pixel that holds it.
    [[nodiscard]] Point point() const;
    /// `{"x","y","w","h"}` or `[x,y,w,h]`, not empty.
    [[nodiscard]] Rect rect() const;

    /// An array's elements.
    [[nodiscard]] std::vector<Json> items() const;
    /// An array's elements, or else this value alone.
    [[nodiscard]] std::vector<Json> one_or_many() const;
    /// An array's elements as whole numbers, without making a `Json` of each. A null counts as `for_null`.
    [[nodiscard]] std::vector<std::int64_t> integers(std::int64_t min, std::int64_t max,
                                                     std::optional<std::int64_t> for_null = {}) const;

    /// An object's values in the order written; each knows its `key()`.
    [[nodiscard]] std::vector<Json> members() const;
    /// Nothing if the key is absent or null. An exact match wins over one in another letter case.
    [[nodiscard]] std::optional<Json> find(std::string_view name) const;
    /// A key that must be there.
    [[nodiscard]] Json at(std::string_view name) const;
    /// Throws on the first key that is not in `known`, suggesting the nearest. `$schema` is always known.
    void allow_keys(std::span<const std::string_view> known) const;
    void allow_keys(std::initializer_list<std::string_view> known) const {
        allow_keys(std::span(known.begin(), known.size()));
    }

private:
    Json(std::shared_ptr<const JsonTree> tree, std::uint32_t node) : tree_(std::move(tree)), node_(node) {}
    void require(Kind wanted) const;
    [[nodiscard]] std::vector<Json> children() const;

    std::shared_ptr<const JsonTree> tree_;
    std::uint32_t node_;
};

}  // namespace walkbake
