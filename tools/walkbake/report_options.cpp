#include "report_options.hpp"

#include <cstdlib>

namespace walkbake::cli {

void ReportOptions::declare(Options& options) {
    options.group("Reports");
    options.text("--junit", "FILE", "Write the findings as JUnit XML", junit);
    options.text("--sarif", "FILE", "Write them as SARIF 2.1.0", sarif);
    options.text("--markdown", "FILE", "Write them as Markdown, for a pull request", markdown);
    options.custom("--github", "", "Print them as GitHub annotations too (the default in GitHub Actions)",
                   [this](const std::string&, const Place&) { github = true; });
    options.custom("--no-github", "", "Never do that",
                   [this](const std::string&, const Place&) { github = false; });
}

void ReportOptions::write(Run& run, const CheckReport& report) const {
    Session& session = run.session();
    if (junit) session.write(*junit, [&](Output& out) { write_junit(out, report); });
    if (sarif) session.write(*sarif, [&](Output& out) { write_sarif(out, report); });
    if (markdown) session.write(*markdown, [&](Output& out) { write_markdown(out, report, *markdown); });

    StringOutput lines;
    write_lines(lines, report);
    const char* const in_actions = std::getenv("GITHUB_ACTIONS");
    if (github.value_or(in_actions != nullptr && std::string_view(in_actions) == "true"))
        write_annotations(lines, report);
    std::string text = lines.take();
    if (text.empty()) return;
    text.pop_back();  // The session ends the last line.
    session.say(std::move(text));
}

}  // namespace walkbake::cli
