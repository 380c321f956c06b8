#include "keys.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace walkbake {
namespace {

using Fields = std::vector<std::string_view>;

/// In the order of the bits of `Keys`: their names, then those of a browser, then WASD.
constexpr std::array<std::string_view, 12> key_names{
    "left", "right", "up", "down", "arrowleft", "arrowright", "arrowup", "arrowdown", "a", "d", "w", "s"};
constexpr std::string_view separators = ",;\t| ";
constexpr auto log_remedy = "write rows of frame,dx,dy or frame,keys, such as 12,down+right";

/// The fields of `line`, without their quotes. Empty ones at its end are left out.
Fields fields_of(std::string_view line, char separator) {
    Fields fields;
    bool quoted = false;
    for (std::size_t start = 0, i = 0; i <= line.size(); ++i) {
        if (i < line.size() && line[i] == '"') quoted = !quoted;
        if (i < line.size() && (quoted || line[i] != separator)) continue;
        std::string_view field = trim(line.substr(start, i - start));
        if (field.size() >= 2 && field.front() == '"' && field.back() == '"')
            field = trim(field.substr(1, field.size() - 2));
        if (separator != ' ' || !field.empty()) fields.push_back(field);
        start = i + 1;
    }
    while (!fields.empty() && fields.back().empty())
        fields.pop_back();
    return fields;
}

/// Where the rows start, and which column holds what.
struct Layout {
    std::size_t first_line = 0;
    char separator = ',';
    Fields header = {};  ///< Empty if there is none; each row then shows its own form.
    std::size_t frame = 0;
    std::optional<std::size_t> keys = {};
    std::optional<std::size_t> dx = {};
    std::optional<std::size_t> dy = {};
};

std::optional<std::size_t> column_named(const Fields& header, std::initializer_list<std::string_view> names) {
    for (std::size_t i = 0; i < header.size(); ++i)
        if (std::find(names.begin(), names.end(), lower(header[i])) != names.end()) return i;
    return std::nullopt;
}

std::optional<Layout> layout_from_header(const Fields& lines, std::size_t line, char separator) {
    const Fields header = fields_of(lines[line], separator);
    const auto frame = column_named(header, {"frame", "tick"});
    const auto keys = column_named(header, {"keys", "key", "input"});
    const auto dx = column_named(header, {"dx"});
    const auto dy = column_named(header, {"dy"});
    if (!frame || !(keys || (dx && dy))) return std::nullopt;
    return Layout{line + 1, separator, header, *frame, dx && dy ? std::nullopt : keys, dx, dy};
}

/// Whatever stands above the header, or else above the first numbered row, is a title.
Layout find_layout(const Text& text, const Fields& lines) {
    constexpr std::size_t longest_title = 100;  // Lines.
    for (std::size_t line = 0; line < std::min(lines.size(), longest_title); ++line)
        for (const char separator : separators)
            if (const auto layout = layout_from_header(lines, line, separator)) return *layout;

    for (std::size_t line = 0; line < lines.size(); ++line) {
        const std::string_view row = trim(lines[line]);
        const auto* const separator = std::find_if(separators.begin(), separators.end(), [row](char c) {
            const Fields fields = fields_of(row, c);
            return row.find(c) != row.npos && !fields.empty() && parse_number(fields.front());
        });
        if (separator != separators.end()) return {line, *separator};
    }
    throw Error({text.file}, "this is neither a JSON trace nor an input log with any rows", log_remedy);
}

Fields lines_of(std::string_view content) {
    Fields lines;
    for (std::size_t start = 0; start < content.size();) {
        const std::size_t end = std::min(content.find('\n', start), content.size());
        lines.push_back(content.substr(start, end - start));
        start = end + 1;
    }
    return lines;
}

class Row {
public:
    Row(const Text& text, const Layout& layout, std::string_view line)
        : text_(text), layout_(layout), line_(line), fields_(fields_of(line, layout.separator)) {}

    /// A comment needs its space, since a spreadsheet writes a lost value as `#REF!`.
    [[nodiscard]] bool is_blank() const {
        return fields_.empty() || fields_ == layout_.header || trim(line_).starts_with("# ");
    }

    [[nodiscard]] int frame() const {
        const double frame = number(layout_.frame, "frame");
        if (frame < 0 || frame > limits::actor_frames || frame != std::floor(frame))
            fail(layout_.frame, fmt::format("{} is not a frame", quote(field(layout_.frame))),
                 "write a whole number from 0 to 100000000");
        return static_cast<int>(frame);
    }

    [[nodiscard]] Point direction() const {
        if (layout_.keys) return keys_from(*layout_.keys);
        if (layout_.header.empty() && !to_number(field(1))) return keys_from(1);
        const std::size_t dx = layout_.dx.value_or(1);
        const std::size_t dy = layout_.dy.value_or(2);
        if (field(dx).empty() && field(dy).empty()) return {};
        // Decimal commas in a file of commas split a number in two, which must not pass for another row.
        const std::size_t columns = layout_.header.empty() ? 3 : layout_.header.size();
        if (fields_.size() > columns)
            fail(columns, fmt::format("this row has more than {} columns", columns), log_remedy);
        const double across = number(dx, "dx");
        return direction_of(across, number(dy, "dy"));
    }

    [[noreturn]] void fail(std::size_t column, const std::string& problem, const std::string& remedy) const {
        throw Error(text_.place_of(field(column).empty() ? line_ : field(column)), problem, remedy);
    }

private:
    [[nodiscard]] std::string_view field(std::size_t column) const {
        return column < fields_.size() ? fields_[column] : std::string_view{};
    }

    [[nodiscard]] std::optional<double> to_number(std::string_view text) const {
        std::string plain(text);
        if (layout_.separator != ',') std::replace(plain.begin(), plain.end(), ',', '.');
        if (constexpr std::string_view minus = "\xE2\x88\x92"; plain.starts_with(minus))
            plain.replace(0, minus.size(), "-");
        return parse_number(plain);
    }

    [[nodiscard]] double number(std::size_t column, std::string_view name) const {
        const auto value = to_number(field(column));
        if (!value)
            fail(column, fmt::format("{} is {}, not a number", name, quote(field(column))), log_remedy);
        return *value;
    }

    /// Keys in the last column may spill into further ones, as in `3,down,right`.
    [[nodiscard]] Point keys_from(std::size_t column) const {
        const std::size_t end = column + 1 < layout_.header.size() ? column + 1 : fields_.size();
        Keys keys;
        for (std::size_t i = column; i < end; ++i)
            keys.bits |= parse_keys(field(i), [&] { return text_.place_of(field(i)); }).bits;
        return keys.direction();
    }

    const Text& text_;
    const Layout& layout_;
    std::string_view line_;
    Fields fields_;
};

}  // namespace

Point Keys::direction() const {
    const auto held = [this](int key) { return static_cast<int>((bits >> key) & 1); };
    return {held(1) - held(0), held(3) - held(2)};
}

Keys parse_keys(std::string_view text, const std::function<Place()>& place) {
    Keys keys;
    for (const std::string_view written : split(text, "+,;|&- \t")) {
        const std::string name = lower(written);
        if (name.empty() || name == "none") continue;
        const auto* const known = std::find(key_names.begin(), key_names.end(), name);
        if (known == key_names.end()) {
            const std::vector<std::string> choices(key_names.begin(), key_names.begin() + 4);
            throw Error(place(), "unknown direction key " + quote(written), suggest(name, choices));
        }
        keys.bits |= 1U << ((known - key_names.begin()) % 4);
    }
    return keys;
}

Point direction_of(double dx, double dy) {
    const double longer = std::max(std::abs(dx), std::abs(dy));
    if (longer <= limits::coordinate && dx == std::floor(dx) && dy == std::floor(dy))
        return {static_cast<int>(dx), static_cast<int>(dy)};
    return {static_cast<int>(std::lround(dx / longer * limits::coordinate)),
            static_cast<int>(std::lround(dy / longer * limits::coordinate))};
}

std::vector<Step> parse_input_log(const Text& text) {
    const Fields lines = lines_of(text.content);
    const Layout layout = find_layout(text, lines);
    std::vector<Step> steps;
    std::optional<int> last_frame;
    for (std::size_t line = layout.first_line; line < lines.size(); ++line) {
        const Row row(text, layout, lines[line]);
        if (row.is_blank()) continue;
        const int frame = row.frame();
        if (last_frame && frame <= *last_frame)
            row.fail(layout.frame, fmt::format("frame {} comes after frame {}", frame, *last_frame),
                     "list each frame at most once, in rising order");

        // A row's input lasts until the next row. Before the first, the actor stands.
        if (steps.empty()) steps.push_back({step::Hold{}, 1});
        auto& held = std::get<step::Hold>(steps.back().action);
        held.frames += std::max(frame - last_frame.value_or(0) - 1, 0);
        last_frame = frame;
        const Point direction = row.direction();
        if (direction == held.direction) {
            ++held.frames;
        } else {
            const int number = static_cast<int>(steps.size()) + 1;
            steps.push_back({step::Hold{direction, 1}, number, static_cast<int>(line) + 1});
        }
    }
    if (steps.empty()) throw Error({text.file}, "the input log has no rows", log_remedy);
    return steps;
}

}  // namespace walkbake
