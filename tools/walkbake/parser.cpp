// The only user of CLI11, whose header is slow to compile. Values pass through it as text, because it would
// read 010 as octal, and arguments pass it by, because it would split a file named [a,b] in two.
#include "parser.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/platform/process.hpp>

#include <CLI/CLI.hpp>

namespace walkbake::cli {
namespace {

std::string long_name(const Option& option) {
    return std::string(split(option.name, ",").back());
}

/// Writes each value that may be left out as `--name=value`, which leaves no doubt about the next word.
void spell_out_implied_values(const Options& options, std::vector<std::string>& words) {
    for (const Option& option : options.all()) {
        for (std::size_t i = 0; option.implied && i < words.size(); ++i) {
            if (words[i] != long_name(option)) continue;
            const bool given =
                i + 1 < words.size() &&
                std::count(option.choices.begin(), option.choices.end(), lower(words[i + 1])) > 0;
            words[i] += "=" + (given ? words[i + 1] : *option.implied);
            if (given) words.erase(words.begin() + static_cast<std::ptrdiff_t>(i) + 1);
        }
    }
}

bool is_positional(const Option& option) {
    return !option.name.starts_with('-');
}

/// The words that CLI11 has left over, none of which may be an option.
std::vector<std::string> arguments_of(const std::vector<std::string>& leftovers, const Options& options,
                                      const Place& place, const std::string& see_help) {
    const auto end_of_options = std::find(leftovers.begin(), leftovers.end(), "--");
    std::vector<std::string> arguments(leftovers.begin(), end_of_options);
    for (const std::string& word : arguments) {
        if (!word.starts_with('-') || word == "-") continue;
        std::vector<std::string> known;
        for (const Option& option : options.all())
            if (!is_positional(option)) known.push_back(long_name(option));
        const std::string name = word.substr(0, word.find('='));
        const std::string hint = suggest(name, known);
        throw Error(place, "unknown option " + quote(name), hint.ends_with('?') ? hint : see_help);
    }
    if (end_of_options != leftovers.end())
        arguments.insert(arguments.end(), end_of_options + 1, leftovers.end());
    return arguments;
}

}  // namespace

void parse_options(const std::string& command, const Options& options, std::vector<std::string> words) {
    const Place place{"walkbake " + command};
    const std::string see_help = "see \"" + place.file + " --help\"";
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    for (const Option& option : options.all()) {
        if (is_positional(option)) continue;
        CLI::Option* added = option.value_name.empty() ? app.add_flag(option.name)->disable_flag_override()
                                                       : app.add_option(option.name, CLI::callback_t{});
        added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->type_name("value");
    }
    spell_out_implied_values(options, words);
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        throw Error(place, error.what(), see_help);
    }

    std::vector<std::string> arguments;
    for (const std::string& word : arguments_of(app.remaining(), options, place, see_help))
        for (std::string& path : platform::paths_meant_by(word))
            arguments.push_back(std::move(path));
    auto next = arguments.begin();
    for (const Option& option : options.all()) {
        std::vector<std::string> values;
        if (!is_positional(option)) {
            values = app.get_option(long_name(option))->results();
        } else if (next != arguments.end()) {
            const auto end = option.is_repeatable ? arguments.end() : next + 1;
            values.assign(std::exchange(next, end), end);
        }
        if (values.empty() && option.is_required)
            throw Error(place, long_name(option) + " is missing", see_help);
        if (values.size() > 1 && !option.is_repeatable && !option.value_name.empty())
            throw Error({long_name(option)}, "given more than once", "keep one");
        if (option.name == "--queries" && values == std::vector<std::string>{"-"} &&
            std::count(arguments.begin(), arguments.end(), "-") != 0)
            throw Error({option.name}, "standard input already holds the map", "give one of them as a file");
        for (const std::string& value : values)
            option.apply(value, {long_name(option)});
    }
    if (next != arguments.end()) throw Error(place, quote(*next) + " is one argument too many", see_help);
}

}  // namespace walkbake::cli
