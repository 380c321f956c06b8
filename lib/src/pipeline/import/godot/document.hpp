#pragma once

#include <walkbake/import/figure.hpp>
#include <walkbake/io/input.hpp>

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

/// The text format of Godot 4's scenes, resources and project files.
namespace walkbake::godot {

class Document;

/// A value as it is written. Most are never asked for, so each call parses it anew. One that finds something
/// other than it asks for throws at the value's place.
class Value {
public:
    Value(const Document& document, std::string_view written) : document_(&document), written_(written) {}

    [[nodiscard]] const Document& document() const { return *document_; }
    [[nodiscard]] std::string_view written() const { return written_; }
    [[nodiscard]] Place place() const;
    [[noreturn]] void fail(std::string problem, std::string remedy) const;

    [[nodiscard]] bool is_null() const { return written_ == "null" || written_ == "nil"; }
    /// `Vector2` for `Vector2(1, 2)`, and `Array` for `Array[int]([1])`. Empty unless it is such a call.
    [[nodiscard]] std::string_view maker() const;
    /// Those of an array or a call. A dictionary gives each key and then its value.
    [[nodiscard]] std::vector<Value> items() const;
    /// Of a string, a `StringName` or a `NodePath`. Nothing for any other value.
    [[nodiscard]] std::optional<std::string> text() const;

    [[nodiscard]] bool boolean() const;
    /// Always within `limits::coordinate`. What is not a number to Godot either counts as 0.
    [[nodiscard]] double number() const;
    /// Of up to 64 bits, as a mask is.
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] Vec vec() const;
    [[nodiscard]] std::vector<Vec> points() const;
    /// Of a `PackedByteArray`, or a `PackedInt32Array` with the low bytes first.
    [[nodiscard]] std::vector<std::byte> bytes() const;

private:
    const Document* document_;
    std::string_view written_;
};

struct Entry {
    std::string_view key;
    Value value;
};

/// A heading such as `[node name="A"]`, and the lines under it.
struct Section {
    Value heading;  ///< Just its tag.
    std::vector<Entry> attributes = {};
    std::vector<Entry> entries = {};

    [[nodiscard]] std::string_view tag() const { return heading.written(); }
    [[nodiscard]] const Value* attribute(std::string_view key) const;
    /// Empty if it has none.
    [[nodiscard]] std::string attribute_text(std::string_view key) const;
    /// Null also where it is written as `null`.
    [[nodiscard]] const Value* find(std::string_view key) const;
};

/// Checks that strings end and brackets pair up, at most `limits::nesting` deep. Linear in the text.
class Document {
public:
    /// `text` must outlive it. `reference` is what its project calls the file.
    Document(const Text& text, std::string reference);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] const Text& text() const { return text_; }
    [[nodiscard]] const std::string& reference() const { return reference_; }
    /// The first has no tag, and holds what stands before any heading.
    [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }
    /// The first with that tag, or null.
    [[nodiscard]] const Section* section(std::string_view tag) const;
    /// The heading that an `ExtResource` or a `SubResource` means. Null for any other value.
    [[nodiscard]] const Section* declaration_of(const Value& value) const;

private:
    const Text& text_;
    std::string reference_;
    std::vector<Section> sections_;
    std::unordered_map<std::string, std::size_t> external_;
    std::unordered_map<std::string, std::size_t> internal_;
};

/// What the first heading of a scene or a resource, or an `.import` file, gives as its `uid`. Else empty.
[[nodiscard]] std::string_view uid_in(std::string_view text);

inline constexpr const char* save_in_godot = "open the file in Godot 4 and save it again";

}  // namespace walkbake::godot
