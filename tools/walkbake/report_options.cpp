#include "report_options.hpp"

namespace walkbake::cli {

void ReportOptions::declare(Options& options) {
    options.group("Reports");
    options.text("--junit", "FILE", "Write the findings as JUnit XML", junit);
    options.text("--sarif", "FILE", "Write them as SARIF 2.1.0", sarif);
    options.text("--markdown", "FILE", "Write them as Markdown, for a pull request", markdown);
    options.flag("--github", "Also print them as GitHub annotations, on standard error", github);
}

void ReportOptions::write(Run& run, const CheckReport& report) const {
    Session& session = run.session();
    if (junit) session.write(*junit, [&](Output& out) { write_junit(out, report); });
    if (sarif) session.write(*sarif, [&](Output& out) { write_sarif(out, report); });
    if (markdown) session.write(*markdown, [&](Output& out) { write_markdown(out, report, *markdown); });

    StringOutput lines;
    write_lines(lines, report);
    if (github) write_annotations(lines, report);
    std::string text = lines.take();
    if (text.empty()) return;
    text.pop_back();  // The session ends the last line.
    session.say(std::move(text));
}

}  // namespace walkbake::cli
