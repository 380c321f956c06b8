#pragma once

#include <walkbake/core/geometry.hpp>
#include <walkbake/io/output.hpp>

#include <concepts>
#include <optional>
#include <vector>

namespace walkbake {

/// Streams compact JSON, so that a report of any size takes no memory. Calls chain:
/// `json.begin_object().field("at", Point{1, 2}).end_object()`.
class JsonWriter {
public:
    explicit JsonWriter(Output& out) : out_(out) {}

    JsonWriter& begin_object() { return open("{"); }
    JsonWriter& end_object() { return close("}"); }
    JsonWriter& begin_array() { return open("["); }
    JsonWriter& end_array() { return close("]"); }
    JsonWriter& key(std::string_view name);
    /// Ends a whole document with a line feed. Another may follow, which makes JSON Lines.
    void end_line();

    /// Text that already is one JSON value.
    JsonWriter& raw(std::string_view json);
    JsonWriter& null() { return raw("null"); }
    JsonWriter& value(bool flag) { return raw(flag ? "true" : "false"); }
    template <std::integral T>
    JsonWriter& value(T number) {
        return integer(static_cast<std::int64_t>(number));
    }
    /// Rounded to six decimals, without trailing zeros. Null if it is not finite.
    JsonWriter& value(double number);
    /// Bytes that are not UTF-8 become U+FFFD.
    JsonWriter& value(std::string_view text);
    JsonWriter& value(const char* text) { return value(std::string_view(text)); }
    /// `[x,y]`
    JsonWriter& value(Point point);
    JsonWriter& value(Cell cell) { return value(Point{cell.x, cell.y}); }
    /// `{"x","y","w","h"}`
    JsonWriter& value(Rect rect);
    template <class T>
    JsonWriter& value(const std::optional<T>& maybe) {
        return maybe ? value(*maybe) : null();
    }
    template <class T>
    JsonWriter& value(const std::vector<T>& items) {
        begin_array();
        for (const T& item : items)
            value(item);
        return end_array();
    }

    template <class T>
    JsonWriter& field(std::string_view name, const T& content) {
        return key(name).value(content);
    }

private:
    JsonWriter& integer(std::int64_t number);
    JsonWriter& open(std::string_view bracket);
    JsonWriter& close(std::string_view bracket);

    Output& out_;
    bool after_value_ = false;
};

}  // namespace walkbake
