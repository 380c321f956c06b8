#pragma once

#include "command.hpp"

namespace walkbake::cli {

/// Applies the words after a command's name to its options. Throws an `Error` on bad usage.
void parse_options(const std::string& command, const Options& options, std::vector<std::string> words);

[[nodiscard]] std::string help_for(const CommandInfo& command, const Options& options);
[[nodiscard]] std::string help_for(std::span<const CommandInfo> commands);

}  // namespace walkbake::cli
