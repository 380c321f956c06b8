#include "parser.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake::cli {
namespace {

constexpr std::size_t page_width = 100;

/// `term`, then `text` wrapped in a column that starts at `indent`.
std::string entry(const std::string& term, std::string_view text, std::size_t indent) {
    std::string lines;
    std::string line = "  " + term;
    const auto end_line = [&] {
        lines += line + "\n";
        line.clear();
    };
    if (line.size() + 2 > indent) end_line();
    for (const std::string_view word : split(text, " ")) {
        if (line.size() > indent && line.size() + 1 + word.size() > page_width) end_line();
        line.resize(std::max(indent, line.size() + 1), ' ');
        line += word;
    }
    end_line();
    return lines;
}

std::string term_of(const Option& option) {
    if (!option.name.starts_with('-')) return option.name + (option.is_repeatable ? "..." : "");
    std::string term = option.name;
    if (const auto comma = term.find(','); comma != std::string::npos) term.insert(comma + 1, " ");
    if (option.value_name.empty()) return term;
    return option.implied ? fmt::format("{} [{}]", term, option.value_name) : term + " " + option.value_name;
}

}  // namespace

std::string help_for(const CommandInfo& command, const Options& options) {
    std::string text = fmt::format("{}\n\nUsage: walkbake {}", command.summary, command.name);
    std::vector<std::string> groups;
    for (const Option& option : options.all()) {
        if (option.is_required)
            text += " " + (option.name.starts_with('-')
                               ? std::string(split(option.name, ",").front()) + " " + option.value_name
                               : term_of(option));
        if (std::find(groups.begin(), groups.end(), option.group) == groups.end())
            groups.push_back(option.group);
    }
    text += " [options]\n";
    for (const std::string& group : groups) {
        text += fmt::format("\n{}:\n", group);
        for (const Option& option : options.all())
            if (option.group == group) text += entry(term_of(option), option.help, 28);
    }
    text += command.examples.size() == 1 ? "\nExample:\n" : "\nExamples:\n";
    for (const std::string& example : command.examples)
        text += fmt::format("  {}\n", example);
    return text;
}

std::string help_for(std::span<const CommandInfo> commands) {
    std::string text = "walkbake turns 2D level art into walkability grids, paths and checks.\n\n"
                       "Usage: walkbake COMMAND MAP... [options]\n"
                       "       walkbake COMMAND --help\n"
                       "       walkbake --version\n\nCommands:\n";
    for (const CommandInfo& command : commands)
        text += entry(command.name, command.summary, 11);
    text += R"(
MAP is one or more image layers or .npy arrays; a level or world file; a Tiled, LDtk, Godot or RPG
Maker map or project; a ROS or Moving AI map; a baked .wbk; or a folder of maps. To start on your
own game, run walkbake init. The report is JSON on standard output. The exit status is 0 when done,
1 for a negative verdict and 2 for bad usage or input.

Examples:
)";
    for (const CommandInfo& command : commands)
        text += fmt::format("  {}\n", command.examples.front());
    return text;
}

}  // namespace walkbake::cli
