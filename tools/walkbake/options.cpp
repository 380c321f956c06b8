#include "options.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

namespace walkbake::cli {

Option& Options::custom(std::string name, std::string value_name, std::string help,
                        std::function<void(const std::string&, const Place&)> apply) {
    all_.push_back({std::move(name), std::move(value_name), std::move(help), std::move(apply), group_});
    return all_.back();
}

Option& Options::flag(std::string name, std::string help, bool& target) {
    return custom(std::move(name), "", std::move(help),
                  [&target](const std::string&, const Place&) { target = true; });
}

Option& Options::list(std::string name, std::string value_name, std::string help,
                      std::vector<std::string>& target) {
    return custom(std::move(name), std::move(value_name), std::move(help),
                  [&target](const std::string& value, const Place&) { target.push_back(value); })
        .repeatable();
}

Option& Options::choice(std::string name, std::string help, std::vector<std::string> names,
                        std::function<void(std::size_t)> chosen) {
    std::string value_name;
    for (const std::string& choice : names)
        value_name += (value_name.empty() ? "" : "|") + choice;
    Option& option =
        custom(std::move(name), std::move(value_name), std::move(help),
               [names, chosen = std::move(chosen)](const std::string& value, const Place& place) {
                   const auto found = std::find(names.begin(), names.end(), lower(trim(value)));
                   if (found == names.end())
                       throw Error(place, quote(value) + " is not a choice", suggest(value, names));
                   chosen(found - names.begin());
               });
    option.choices = std::move(names);
    return option;
}

int Options::to_integer(const std::string& value, const Place& place, int min, int max) {
    const auto number = parse_integer(value);
    if (number && *number >= min && *number <= max) return static_cast<int>(*number);
    throw Error(place, quote(value) + " will not do",
                fmt::format("write a whole number from {} to {}", min, max));
}

double Options::to_number(const std::string& value, const Place& place, double min, double max) {
    const auto number = parse_number(value);
    if (number && *number >= min && *number <= max) return *number;
    throw Error(place, quote(value) + " will not do", fmt::format("write a number from {} to {}", min, max));
}

Point Options::to_point(const std::string& value, const Place& place) {
    if (const auto point = parse_point(value)) return *point;
    throw Error(place, quote(value) + " is not a point", "write two numbers, as in 120,48");
}

}  // namespace walkbake::cli
