#pragma once

#include "command.hpp"

#include <walkbake/report/runs.hpp>

namespace walkbake::cli {

/// The forms besides JSON in which `check` and `diff` tell their findings.
struct ReportOptions {
    std::optional<std::string> junit;
    std::optional<std::string> sarif;
    std::optional<std::string> markdown;
    std::optional<bool> github;  ///< If unset, whether this is a job of GitHub Actions.

    /// These, and the pictures and the page of `run`.
    void declare(Options& options, CheckRun& run);
    /// Writes the files that were asked for, the words on standard error, and the JSON report of `fields`.
    void write(Run& run, const CheckReport& report, const std::function<void(JsonWriter&)>& fields) const;
};

/// Which findings fail, and how many are listed. `more_rules` are those that `check` does not have.
void declare_severities(Options& options, CheckRun& run, std::span<const std::string_view> more_rules = {});

}  // namespace walkbake::cli
