#pragma once

#include "run.hpp"

namespace walkbake::cli {

/// Has `work` done in a run of its own, and again whenever a file that it read or looked for has changed.
/// Bad input ends only that run. `html` is the pattern of the pages that it writes, if it does.
[[noreturn]] void keep_running(const RunOptions& options, const std::optional<std::string>& html,
                               const std::function<void(Run&)>& work);

}  // namespace walkbake::cli
