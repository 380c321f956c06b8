#pragma once

#include <string>
#include <vector>

namespace walkbake::platform {

/// For a program's `main`, before any thread starts. From here on a closed pipe or a limit on file sizes
/// shows as a failed write, and a request to stop, such as Ctrl-C, first removes each `TemporaryFile`.
void prepare_process();

/// The words after the program's name, in UTF-8.
[[nodiscard]] std::vector<std::string> arguments(int count, char** words);

/// The paths that a user means by one of those. Windows leaves wildcards to the program, and its paths get
/// forward slashes, so that reports are the same on every system.
[[nodiscard]] std::vector<std::string> paths_meant_by(const std::string& argument);

/// Whether a person is watching, on a terminal that knows ANSI's escape sequences.
[[nodiscard]] bool is_terminal(int descriptor);

/// How many processors this process may use, which in a container can be fewer than the machine has.
[[nodiscard]] int processor_count();

[[nodiscard]] unsigned process_number();
/// Differs between machines, and between containers, since each numbers its processes by itself.
[[nodiscard]] std::string process_space();
/// True if it cannot be told.
[[nodiscard]] bool is_running(unsigned process);

}  // namespace walkbake::platform
