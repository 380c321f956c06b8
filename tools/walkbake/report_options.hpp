#pragma once

#include "command.hpp"

#include <walkbake/report/findings.hpp>

namespace walkbake::cli {

/// The forms besides JSON in which `check` and `diff` tell their findings.
struct ReportOptions {
    std::optional<std::string> junit;
    std::optional<std::string> sarif;
    std::optional<std::string> markdown;
    std::optional<bool> github;  ///< If unset, whether this is a job of GitHub Actions.

    void declare(Options& options);
    /// Writes the files that were asked for, and the lines on standard error.
    void write(Run& run, const CheckReport& report) const;
};

}  // namespace walkbake::cli
