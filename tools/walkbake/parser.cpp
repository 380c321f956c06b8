// The only user of CLI11, whose header is slow to compile. Values pass through it as text, because it would
// read 010 as octal.
#include "parser.hpp"

#include <walkbake/io/strings.hpp>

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

void refuse_leftovers(const std::vector<std::string>& leftovers, const Options& options, const Place& place,
                      const std::string& see_help) {
    std::vector<std::string> known;
    for (const Option& option : options.all())
        if (option.name.starts_with('-')) known.push_back(long_name(option));
    for (const std::string& word : leftovers) {
        if (word == "--") continue;
        if (!word.starts_with('-')) throw Error(place, quote(word) + " is one argument too many", see_help);
        const std::string name = word.substr(0, word.find('='));
        const std::string hint = suggest(name, known);
        throw Error(place, "unknown option " + quote(name), hint.ends_with('?') ? hint : see_help);
    }
}

}  // namespace

void parse_options(const std::string& command, const Options& options, std::vector<std::string> words) {
    const Place place{"walkbake " + command};
    const std::string see_help = "see \"" + place.file + " --help\"";
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    std::vector<const CLI::Option*> parsed;
    for (const Option& option : options.all()) {
        const bool is_positional = !option.name.starts_with('-');
        const bool is_flag = option.value_name.empty() && !is_positional;
        CLI::Option* added = is_flag ? app.add_flag(option.name)->disable_flag_override()
                                     : app.add_option(option.name, CLI::callback_t{});
        if (is_positional && option.is_repeatable) added->expected(1, -1)->allow_extra_args();
        parsed.push_back(added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll));
    }

    spell_out_implied_values(options, words);
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        throw Error(place, error.what(), see_help);
    }
    refuse_leftovers(app.remaining(), options, place, see_help);

    for (std::size_t i = 0; i < parsed.size(); ++i) {
        const Option& option = options.all()[i];
        const std::vector<std::string>& values = parsed[i]->results();
        if (values.empty() && option.is_required)
            throw Error(place, long_name(option) + " is missing", see_help);
        if (values.size() > 1 && !option.is_repeatable && !option.value_name.empty())
            throw Error({long_name(option)}, "given more than once", "keep one");
        for (const std::string& value : values)
            option.apply(value, {long_name(option)});
    }
}

}  // namespace walkbake::cli
