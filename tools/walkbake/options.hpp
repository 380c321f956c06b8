#pragma once

#include <walkbake/core/geometry.hpp>
#include <walkbake/io/error.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace walkbake::cli {

/// One flag or positional argument. The parser, the help, the man page and the completions all read these.
struct Option {
    std::string name;        ///< `--cell`, `-o,--output`, or `MAP` for a positional.
    std::string value_name;  ///< `N`, `FILE`; empty for a flag that takes no value.
    std::string help;        ///< Starts with a capital, has no full stop, and gives the unit and default.
    /// Called with each value given, and the option's name as its place. Throws an `Error` on a bad one.
    std::function<void(const std::string&, const Place&)> apply;
    std::string group = {};  ///< The heading that the help shows it under.
    std::vector<std::string> choices = {};
    bool is_repeatable = false;
    bool is_required = false;
    /// If set, the value may be left out and is then this. The next word counts only if it is in `choices`.
    std::optional<std::string> implied = {};

    Option& repeatable() {
        is_repeatable = true;
        return *this;
    }
    Option& required() {
        is_required = true;
        return *this;
    }
};

/// A command's options. Each call binds one to a variable, a `T` or an `std::optional<T>`, that must outlive
/// the parse. The reference returned is good until the next call.
class Options {
public:
    [[nodiscard]] const std::vector<Option>& all() const { return all_; }
    /// The heading for the options that follow.
    void group(std::string heading) { group_ = std::move(heading); }

    Option& custom(std::string name, std::string value_name, std::string help,
                   std::function<void(const std::string&, const Place&)> apply);
    Option& flag(std::string name, std::string help, bool& target);
    /// Repeatable.
    Option& list(std::string name, std::string value_name, std::string help,
                 std::vector<std::string>& target);

    template <class Target>
    Option& text(const std::string& name, const std::string& value_name, const std::string& help,
                 Target& target) {
        return custom(name, value_name, help,
                      [&target](const std::string& value, const Place&) { target = value; });
    }
    template <class Target>
    Option& integer(const std::string& name, const std::string& value_name, const std::string& help,
                    Target& target, int min, int max) {
        return custom(name, value_name, help,
                      [&target, min, max](const std::string& value, const Place& place) {
                          target = to_integer(value, place, min, max);
                      });
    }
    template <class Target>
    Option& number(const std::string& name, const std::string& value_name, const std::string& help,
                   Target& target, double min, double max) {
        return custom(name, value_name, help,
                      [&target, min, max](const std::string& value, const Place& place) {
                          target = to_number(value, place, min, max);
                      });
    }
    /// `X,Y`
    template <class Target>
    Option& point(const std::string& name, const std::string& help, Target& target) {
        return custom(name, "X,Y", help, [&target](const std::string& value, const Place& place) {
            target = to_point(value, place);
        });
    }
    /// One of `names`, in any letter case. `chosen` gets its index.
    Option& choice(std::string name, std::string help, std::vector<std::string> names,
                   std::function<void(std::size_t)> chosen);

    // For `custom` options.
    [[nodiscard]] static int to_integer(const std::string& value, const Place& place, int min, int max);
    [[nodiscard]] static double to_number(const std::string& value, const Place& place, double min,
                                          double max);
    [[nodiscard]] static Point to_point(const std::string& value, const Place& place);

private:
    std::vector<Option> all_;
    std::string group_ = "Options";
};

}  // namespace walkbake::cli
