#pragma once

#include "options.hpp"
#include "run.hpp"

#include <memory>
#include <span>

namespace walkbake::cli {

/// The exit status.
enum class Verdict {
    done = 0,
    negative = 1,   ///< No path, a failed expectation, a failed check.
    bad_input = 2,  ///< Usually thrown as an `Error`. Returned when other maps' results were still reported.
};

/// Parses its options, calls the library and prints. Files appear once `run` has returned.
class Command {
public:
    Command() = default;
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;
    virtual ~Command() = default;

    virtual void declare(Options& options) = 0;
    [[nodiscard]] virtual Verdict run(Run& run) = 0;
};

struct CommandInfo {
    std::string name;
    std::string summary;                ///< One line.
    std::vector<std::string> examples;  ///< Whole command lines.
    std::unique_ptr<Command> (*make)();
};

template <class T>
std::unique_ptr<Command> make_command() {
    return std::make_unique<T>();
}

/// Every command, in the order of the help.
[[nodiscard]] std::vector<CommandInfo> all_commands();

// One file each, in commands/.
CommandInfo mask_command();
CommandInfo bake_command();
CommandInfo path_command();
CommandInfo field_command();
CommandInfo collide_command();
CommandInfo hit_command();
CommandInfo ray_command();
CommandInfo replay_command();
CommandInfo check_command();
CommandInfo diff_command();
CommandInfo view_command();
CommandInfo info_command();
CommandInfo init_command();

}  // namespace walkbake::cli
