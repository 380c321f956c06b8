#include "keys.hpp"

#include <walkbake/io/csv.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace walkbake {
namespace {

/// In the order of the bits of `Keys`: their names, then those of a browser, then WASD.
constexpr std::array<std::string_view, 12> key_names{
    "left", "right", "up", "down", "arrowleft", "arrowright", "arrowup", "arrowdown", "a", "d", "w", "s"};
constexpr auto log_remedy = "write rows of frame,dx,dy or frame,keys, such as 12,down+right";

/// Which column holds what.
struct Layout {
    CsvHeader header;  ///< Blank if there is none; each row then shows its own form.
    std::size_t frame = 0;
    std::optional<std::size_t> keys = {};
    std::optional<std::size_t> dx = {};
    std::optional<std::size_t> dy = {};
};

std::optional<Layout> layout_from_header(const CsvHeader& header) {
    const auto column = [&](std::initializer_list<std::string_view> names) -> std::optional<std::size_t> {
        const auto found =
            std::find_first_of(header.names.begin(), header.names.end(), names.begin(), names.end());
        if (found == header.names.end()) return std::nullopt;
        return found - header.names.begin();
    };
    const auto frame = column({"frame", "tick"});
    const auto keys = column({"keys", "key", "input"});
    const auto dx = column({"dx"});
    const auto dy = column({"dy"});
    if (!frame || !(keys || (dx && dy))) return std::nullopt;
    return Layout{header, *frame, dx && dy ? std::nullopt : keys, dx, dy};
}

/// Moves past the title, which is whatever stands above the header, or else above the first numbered row.
Layout find_layout(TableReader& table, const std::string& file) {
    constexpr int most_title_lines = 100;
    std::optional<Layout> layout;
    table.find_header(most_title_lines, [&](const CsvHeader& header) {
        return (layout = layout_from_header(header)).has_value();
    });
    if (layout) return *layout;
    for (CsvRecord record; !table.rest().empty(); table.advance()) {
        for (const char separator : csv_separators) {
            record.read(table.line(), separator);
            if (record.cells().size() > 1 && parse_number(record.cell(0))) return {CsvHeader("", separator)};
        }
    }
    throw Error({file}, "this is neither a JSON trace nor an input log with any rows", log_remedy);
}

/// What one row of a log says.
class LogRow {
public:
    LogRow(const Text& text, const Layout& layout, const CsvRecord& record)
        : text_(text), layout_(layout), record_(record) {}

    /// It must be later than `last`.
    [[nodiscard]] int frame(std::optional<int> last) const {
        const std::string_view cell = field(layout_.frame);
        const double frame = number(layout_.frame, "frame");
        const bool is_grouped = layout_.header.separator == ',' && may_group_thousands(cell);
        const bool is_whole = frame == std::floor(frame) && !is_grouped;
        if (frame < 0 || frame > limits::actor_frames || !is_whole)
            fail(layout_.frame, quote(cell) + " is not a frame", "write a whole number from 0 to 100000000");
        if (last && frame <= *last)
            fail(layout_.frame, fmt::format("frame {} comes after frame {}", static_cast<int>(frame), *last),
                 "list each frame at most once, in rising order");
        return static_cast<int>(frame);
    }

    /// The row's direction, or under `InputMode::move` its displacement in the units of `Speed`.
    [[nodiscard]] Point input(const ActorDefaults& actor) const {
        const bool moves = actor.mode == InputMode::move;
        if (layout_.keys || (layout_.header.filled == 0 && !csv_number(field(1)))) {
            const Point keys = keys_from(layout_.keys.value_or(1));
            const Displacement by = Displacement::of_keys(keys, actor.options);
            return moves ? Point{by.x, by.y} : keys;
        }
        const std::size_t dx = layout_.dx.value_or(1);
        const std::size_t dy = layout_.dy.value_or(2);
        if (field(dx).empty() && field(dy).empty()) return {};
        // Decimal commas in a file of commas split a number in two, which must not pass for another row.
        const std::size_t columns = layout_.header.filled == 0 ? 3 : layout_.header.filled;
        if (record_.filled() > columns)
            fail(columns, fmt::format("this row has more than {} columns", columns), log_remedy);
        const double across = number(dx, "dx");
        const double down = number(dy, "dy");
        if (!moves) return direction_of(across, down);
        const Displacement by = displacement_of(across, down, [&] { return text_.place_of(field(dx)); });
        return {by.x, by.y};
    }

private:
    [[noreturn]] void fail(std::size_t column, const std::string& problem, const std::string& remedy) const {
        throw Error(text_.place_of(field(column)), problem, remedy);
    }

    [[nodiscard]] std::string_view field(std::size_t column) const { return record_.cell(column); }

    [[nodiscard]] double number(std::size_t column, std::string_view name) const {
        const auto value = csv_number(field(column));
        if (!value)
            fail(column, fmt::format("{} is {}, not a number", name, quote(field(column))), log_remedy);
        return *value;
    }

    /// Keys in the last column may spill into further ones, as in `3,down,right`.
    [[nodiscard]] Point keys_from(std::size_t column) const {
        const std::size_t end = column + 1 < layout_.header.filled ? column + 1 : record_.filled();
        Keys keys;
        for (std::size_t i = column; i < end; ++i)
            keys.bits |= parse_keys(field(i), [&] { return text_.place_of(field(i)); }).bits;
        return keys.direction();
    }

    const Text& text_;
    const Layout& layout_;
    const CsvRecord& record_;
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
        const auto known = std::find(key_names.begin(), key_names.end(), name) - key_names.begin();
        if (known == std::ssize(key_names)) {
            const std::vector<std::string> choices(key_names.begin(), key_names.begin() + 4);
            throw Error(place(), "unknown direction key " + quote(written), suggest(name, choices));
        }
        keys.bits |= 1U << (known % 4);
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

Displacement displacement_of(double dx, double dy, const std::function<Place()>& place) {
    if (const auto by = Displacement::pixels(dx, dy)) return *by;
    throw Error(place(), fmt::format("a move by ({}, {}) is too fast", dx, dy),
                fmt::format("give at most {} pixels a frame along each axis", limits::speed));
}

std::vector<Step> parse_input_log(const Text& text, const ActorDefaults& defaults) {
    std::vector<Step> steps;
    std::optional<int> last_frame;
    TableReader table(text);
    const Layout layout = find_layout(table, text.file);
    for (CsvRecord record; !table.rest().empty(); table.advance()) {
        if (!table.read_row(layout.header, record)) continue;
        const LogRow row(text, layout, record);
        const int frame = row.frame(last_frame);

        // A row's input lasts until the next row. Before the first, the actor stands.
        if (steps.empty()) steps.push_back({step::Hold{}, 1});
        auto& held = std::get<step::Hold>(steps.back().action);
        held.frames += std::max(frame - last_frame.value_or(0) - 1, 0);
        last_frame = frame;
        const Point direction = row.input(defaults);
        if (direction == held.direction) {
            ++held.frames;
        } else {
            const int number = static_cast<int>(steps.size()) + 1;
            steps.push_back({step::Hold{direction, 1}, number, table.line_number()});
        }
    }
    if (steps.empty()) throw Error({text.file}, "the input log has no rows", log_remedy);
    if (defaults.mode == InputMode::hold) return steps;
    for (Step& step : steps) {
        const auto [input, frames] = std::get<step::Hold>(step.action);
        step.action = step::Move{{input.x, input.y}, frames};
    }
    return steps;
}

}  // namespace walkbake
