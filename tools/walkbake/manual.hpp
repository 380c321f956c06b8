#pragma once

#include <walkbake/io/output.hpp>

namespace walkbake::cli {

/// Writes the man page, or a shell's completions, from the commands' options.
/// `kind` is `man`, `bash` or `zsh`; anything else is an `Error`.
void write_manual(Output& out, std::string_view kind);

}  // namespace walkbake::cli
