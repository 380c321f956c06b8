#include "input_log.hpp"

#include "log_columns.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace walkbake {
namespace {

class LogReader {
public:
    LogReader(Session& session, const Text& text, std::optional<double> fps)
        : session_(session), text_(text), fps_(fps), table_(text),
          columns_(find_log_columns(session, table_, text.file)), log_{text.file, {}} {}

    InputLog read() && {
        const bool is_timed = columns_.clock != LogColumns::Clock::frames;
        if (is_timed && !fps_)
            throw Error({text_.file, table_.line_number()}, "this log has times, and no frames",
                        "give the game's frames a second with --fps");
        for (; !table_.rest().empty(); table_.advance()) {
            if (!table_.read_row(columns_.header, record_)) continue;
            InputLog::Row row{
                .frame = is_timed ? frame_of_time() : frame(), .line = table_.line_number(), .input = {}};
            read_input(row);
            read_position(row);
            add(row);
        }
        if (log_.rows.empty()) throw Error({text_.file}, "the input log has no rows", log_remedy);
        require_known_unit();
        // With positions, the replay itself shows whether they should have.
        if (!other_keys_.empty() && !has_steered_ && !log_.has_positions)
            throw Error({text_.file, other_keys_line_},
                        "no key of this log steers: it has " + quote_all(other_keys_),
                        "log them by name, as left, right, up and down");
        if (has_steered_ && !steers_without_d_) refuse_initials(other_keys_, {text_.file, other_keys_line_});
        if (!other_keys_.empty())
            session_.note({text_.file, other_keys_line_},
                          "keys that do not steer are ignored: " + quote_all(other_keys_));
        return std::move(log_);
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
        if (columns_.header.separator == ',' && may_group_thousands(field(column)))
            fail(column,
                 fmt::format("the comma in {} may group thousands or start a fraction", quote(field(column))),
                 "write numbers with a decimal point, and without grouping");
        return *value;
    }

    [[nodiscard]] int frame() {
        const double written = number(columns_.when, "frame");
        if (written < 0 || written > limits::actor_frames || written != std::floor(written))
            fail(columns_.when, quote(field(columns_.when)) + " is not a frame",
                 "write a whole number from 0 to 100000000, or call the column time and give --fps");
        const bool may_repeat = columns_.event && !columns_.position;
        if (!log_.rows.empty() && (written < last_ || (written == last_ && !may_repeat)))
            fail(columns_.when, fmt::format("frame {:.0f} comes after frame {:.0f}", written, last_),
                 "list each frame at most once, in rising order");
        last_ = written;
        log_.counts_from_zero = log_.counts_from_zero || written == 0;
        return static_cast<int>(written) + (log_.counts_from_zero ? 1 : 0);
    }

    /// Each gap is rounded on its own, since a game's clock jitters and drifts against its frames.
    [[nodiscard]] int frame_of_time() {
        const double written = number(columns_.when, "the time");
        has_whole_times_ = has_whole_times_ && written == std::floor(written);
        if (log_.rows.empty()) {
            first_ = last_ = written;
            return 1;
        }
        const double unit = columns_.clock == LogColumns::Clock::milliseconds ? 0.001 : 1;
        const double gap = std::round((written - last_) * unit * *fps_);
        if (written < last_)
            fail(columns_.when, fmt::format("the time {} comes after {}", written, last_),
                 "list the rows in rising order");
        if (gap > 0) last_ = written;
        if (log_.rows.back().frame + gap > limits::actor_frames) {
            require_known_unit();
            fail(columns_.when, "this time lies past the limit of 100000000 frames", "split the log");
        }
        return log_.rows.back().frame + static_cast<int>(gap);
    }

    void require_known_unit() const {
        constexpr double doubtful_span =
            100;  // A long play in whole seconds, or a short one in milliseconds.
        if (columns_.clock == LogColumns::Clock::time && has_whole_times_ && last_ - first_ >= doubtful_span)
            throw Error({text_.file}, "the times are whole numbers, so they may be seconds or milliseconds",
                        "call the column seconds or ms");
    }

    void add(const InputLog::Row& row) {
        if (log_.rows.empty() || row.frame > log_.rows.back().frame) return log_.rows.push_back(row);
        // Two keys may go down within a frame, but a frame has only one move.
        if (row.is_vector || row.position)
            fail(columns_.when, fmt::format("at --fps {} this row falls in the frame of the last", *fps_),
                 "give the game's own rate, or log its frames");
        log_.rows.back() = row;
    }

    void read_input(InputLog::Row& row) {
        const std::size_t named = columns_.header.filled;
        if (columns_.keys || (named == 0 && !csv_number(field(1)))) {
            const std::size_t first = columns_.keys.value_or(1);
            // Keys in the last column may spill into further ones, as in `3,down,right`.
            const bool is_last = first + 1 >= named;
            if (!is_last) require_at_most(named);
            held_ = held_after(listed_keys(first, is_last ? record_.filled() : first + 1));
            return steer(row, held_);
        }
        require_at_most(named == 0 ? 3 : named);
        if (!columns_.each_key.empty()) return steer(row, ticked_keys());
        const auto [dx, dy] = columns_.vector.value_or(LogColumns::Pair{1, 2});
        if (field(dx).empty() && field(dy).empty()) return;
        row.input = {number(dx, "dx"), number(dy, "dy")};
        row.is_vector = true;
        const auto is_even = [](double part) { return part == 0 || std::abs(part) == 1; };
        if (!log_.uneven_line && !(is_even(row.input.x) && is_even(row.input.y))) log_.uneven_line = row.line;
    }

    /// Decimal commas in a file of commas split a number in two, which must not pass for another row.
    void require_at_most(std::size_t columns) const {
        if (record_.filled() > columns)
            fail(columns, fmt::format("this row has more than {} columns", columns),
                 "name each column in a header, such as frame,dx,dy,x,y, and write fractions with a point");
    }

    static void steer(InputLog::Row& row, Keys keys) {
        row.input = {1.0 * keys.direction().x, 1.0 * keys.direction().y};
    }

    /// A row names all the keys that are held, unless it is an event that presses or releases some.
    [[nodiscard]] Keys held_after(Keys named) const {
        if (!columns_.event) return named;
        const bool is_flag = columns_.header.names[*columns_.event] == "pressed";
        const std::string event = lower(field(*columns_.event));
        if (event.ends_with("down") || event.ends_with("press") || event.ends_with("pressed") ||
            (is_flag && (event == "1" || event == "true")))
            return {held_.bits | named.bits};
        if (event == "up" || event.ends_with("keyup") || event.ends_with("_up") ||
            event.ends_with("release") || event.ends_with("released") ||
            (is_flag && (event == "0" || event == "false")))
            return {held_.bits & ~named.bits};
        return named;
    }

    [[nodiscard]] Keys listed_keys(std::size_t first, std::size_t end) {
        Keys keys;
        for (std::size_t column = first; column < end; ++column) {
            if (is_lost_value(field(column)))
                fail(column, "a spreadsheet has lost these keys: " + quote(field(column)),
                     "write them again");
            if (column > first && csv_number(field(column)))
                fail(column, "this number stands among the keys",
                     "name each column in a header, such as frame,keys,x,y");
            for (const std::string_view name : key_names_in(field(column))) {
                const std::optional<Keys> key = steering_key(name);
                if (key) keys.bits |= key->bits;
                steers_without_d_ = steers_without_d_ || (key && lower(name) != "d");
                if (!key) pass_over(column, name);
            }
        }
        has_steered_ = has_steered_ || keys.bits != 0;
        return keys;
    }

    void pass_over(std::size_t column, std::string_view key) {
        constexpr std::size_t most_named = 12;
        if (std::find(other_keys_.begin(), other_keys_.end(), key) != other_keys_.end()) return;
        if (const auto remedy = misspelt_direction(key))
            fail(column, quote(key) + " is no direction", *remedy);
        if (other_keys_.empty()) other_keys_line_ = table_.line_number();
        if (other_keys_.size() < most_named) other_keys_.emplace_back(key);
    }

    [[nodiscard]] Keys ticked_keys() const {
        Keys keys;
        for (const auto& [column, key] : columns_.each_key) {
            const std::string cell = lower(field(column));
            const std::optional<double> value = csv_number(cell);
            if (value == 1 || cell == "true" || cell == "yes") {
                keys.bits |= key.bits;
            } else if (value != 0 && !cell.empty() && cell != "false" && cell != "no") {
                fail(column,
                     fmt::format("the key {} is {}", columns_.header.names[column], quote(field(column))),
                     "write 1 or true while it is held, and else 0, false or nothing");
            }
        }
        return keys;
    }

    void read_position(InputLog::Row& row) {
        if (!columns_.position) return;
        const auto [x, y] = *columns_.position;
        if (field(x).empty() && field(y).empty()) return;
        const Vector at{number(x, "x"), number(y, "y")};
        if (std::max(std::abs(at.x), std::abs(at.y)) > limits::coordinate)
            fail(x, "this position lies outside every map", "log it in pixels");
        row.position = at;
        log_.has_positions = true;
        log_.has_fractions = log_.has_fractions || at.x != std::floor(at.x) || at.y != std::floor(at.y);
    }

    Session& session_;
    const Text& text_;
    std::optional<double> fps_;
    TableReader table_;
    LogColumns columns_;
    CsvRecord record_;
    InputLog log_;
    double first_ = 0;  ///< The first time, as written,
    double last_ = 0;   ///< and the time or frame at which the last frame began.
    bool has_whole_times_ = true;
    Keys held_;
    bool has_steered_ = false;
    std::vector<std::string> other_keys_;
    int other_keys_line_ = 0;
    bool steers_without_d_ = false;
};

}  // namespace

InputLog parse_input_log(Session& session, const Text& text, std::optional<double> fps) {
    return LogReader(session, text, fps).read();
}

Point logged_pixel(Vector position) {
    return {static_cast<int>(std::floor(position.x)), static_cast<int>(std::floor(position.y))};
}

Displacement displacement_of(const InputLog& log, const InputLog::Row& row, const ActorDefaults& manner) {
    const bool is_pixels =
        manner.mode == InputMode::move || (manner.mode == InputMode::axes && log.uneven_line);
    if (!row.is_vector || !is_pixels)
        return Displacement::of_keys(direction_of(row.input.x, row.input.y), manner.options);
    return displacement_of(row.input.x, row.input.y, [&] { return Place{log.file, row.line}; });
}

void cast_in_log(TraceActor& actor, const InputLog& log, const ActorDefaults& manner) {
    if (!manner.mode && log.uneven_line)
        throw Error({log.file, *log.uneven_line}, "these dx,dy may be pixels a frame, or only a direction",
                    "give --mode move for pixels, or --mode hold for a direction at --speed");
    const InputMode mode = manner.mode.value_or(InputMode::hold);
    actor.options = manner.options;
    if (mode == InputMode::axes && !actor.options.reach) actor.options.reach = 0;

    // Before the first row, the actor stands.
    actor.script = {{step::Hold{}, 1}};
    Vector held;
    int began = 1;
    const auto end_step = [&](int frame) {
        auto& action = actor.script.back().action;
        auto* const move = std::get_if<step::Move>(&action);
        (move != nullptr ? move->frames : std::get<step::Hold>(action).frames) = frame - began;
        began = frame;
    };
    for (const InputLog::Row& row : log.rows) {
        if (row.input == held) continue;
        held = row.input;
        end_step(row.frame);
        Step step{step::Hold{direction_of(held.x, held.y)}, static_cast<int>(actor.script.size()) + 1,
                  row.line};
        if (mode != InputMode::hold)
            step.action =
                step::Move{.by = displacement_of(log, row, manner), .by_axes = mode == InputMode::axes};
        actor.script.push_back(std::move(step));
    }
    end_step(log.rows.back().frame + 1);
}

}  // namespace walkbake
