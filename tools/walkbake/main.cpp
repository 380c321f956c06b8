#include "manual.hpp"
#include "parser.hpp"
#include "terminal.hpp"

#include <walkbake/io/streams.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/process.hpp>

#include <algorithm>

namespace walkbake::cli {
namespace {

Verdict print(const std::function<void(Output&)>& produce) {
    write_standard_output(produce);
    return Verdict::done;
}

Verdict print(const std::string& text) {
    return print([&](Output& out) { out.write(text); });
}

bool is_help_flag(const std::string& word) {
    return word == "--help" || word == "-h";
}

Verdict run_command(const CommandInfo& info, const std::vector<std::string>& words) {
    const std::unique_ptr<Command> command = info.make();
    Options options;
    RunOptions run_options;
    command->declare(options);
    run_options.declare(options);
    if (std::any_of(words.begin(), words.end(), is_help_flag)) return print(help_for(info, options));
    parse_options(info.name, options, words);

    Run run(run_options);
    const Verdict verdict = command->run(run);
    run.finish();
    return verdict;
}

Verdict dispatch(std::vector<std::string> words) {
    if (words.size() == 1 && (words[0] == "--version" || words[0] == "-V"))
        return print("walkbake " WALKBAKE_VERSION "\n");
    if (words.size() == 2 && words[0] == "--generate")
        return print([&](Output& out) { write_manual(out, words[1]); });
    if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};

    const std::vector<CommandInfo> commands = all_commands();
    if (words.empty()) {
        write_standard_error(help_for(commands));
        return Verdict::bad_input;
    }
    if (words[0] == "help" || is_help_flag(words[0])) return print(help_for(commands));
    std::vector<std::string> names;
    for (const CommandInfo& command : commands) {
        if (command.name == words[0]) return run_command(command, {words.begin() + 1, words.end()});
        names.push_back(command.name);
    }
    throw Error({"walkbake"}, "unknown command " + quote(words[0]), suggest(words[0], names));
}

}  // namespace
}  // namespace walkbake::cli

int main(int argc, char** argv) {
    walkbake::platform::prepare_process();
    using walkbake::cli::Verdict;
    try {
        return static_cast<int>(walkbake::cli::dispatch(walkbake::platform::arguments(argc, argv)));
    } catch (const walkbake::Error& error) {
        walkbake::cli::print_line(error.what(), walkbake::cli::Ink::red);
    } catch (const std::bad_alloc&) {
        walkbake::write_standard_error(
            "walkbake: out of memory; use a larger --cell, fewer --threads or a smaller map\n");
    } catch (const std::exception& error) {
        walkbake::write_standard_error("walkbake: " + walkbake::without_controls(error.what()) + "\n");
    }
    return static_cast<int>(Verdict::bad_input);
}
