#include "report_options.hpp"

#include "terminal.hpp"

#include <walkbake/io/strings.hpp>

#include <algorithm>
#include <climits>
#include <cstdlib>

namespace walkbake::cli {
namespace {

std::pair<std::string, Severity> parse_severity(const std::string& value, const Place& place,
                                                const std::vector<std::string>& names) {
    const std::string text = lower(value);
    const auto parts = split(text, "=");
    if (std::find(names.begin(), names.end(), parts.front()) == names.end())
        throw Error(place, "unknown rule " + quote(parts.front()), suggest(parts.front(), names));
    for (const Severity severity : {Severity::off, Severity::warning, Severity::error})
        if (parts.size() == 2 && parts[1] == to_string(severity)) return {std::string(parts[0]), severity};
    throw Error(place, quote(value) + " gives no severity", "write RULE=off, RULE=warning or RULE=error");
}

void print_verdict(const CheckReport& report) {
    const auto has_accepted = [](const CheckResult& map) { return map.accepted > 0; };
    if (report.has_bad_input()) return print_line("not fully checked: " + summary_of(report), Ink::red);
    if (!lines_of(report).empty() || std::any_of(report.maps.begin(), report.maps.end(), has_accepted))
        print_line(summary_of(report), report.is_ok() ? Ink::bold : Ink::red);
    if (report.is_ok()) print_line(proof_of(report), Ink::green);
}

}  // namespace

void declare_severities(Options& options, CheckRun& run, std::span<const std::string_view> more_rules) {
    std::vector<std::string> names = rule_names();
    names.insert(names.end(), more_rules.begin(), more_rules.end());
    options
        .custom("--severity", "RULE=LEVEL", "Set a rule to off, warning or error",
                [&run, names](const std::string& value, const Place& place) {
                    run.check.severities.push_back(parse_severity(value, place, names));
                })
        .repeatable();
    options.flag("--strict", "Fail on warnings too", run.strict);
    options.integer("--limit", "N", "List at most N findings of each warning for a map (default 10)",
                    run.check.limit, 1, INT_MAX);
}

void ReportOptions::declare(Options& options, CheckRun& run) {
    options.group("Reports");
    options.text("--junit", "FILE", "Write the findings as JUnit XML", junit);
    options.text("--sarif", "FILE", "Write them as SARIF 2.1.0", sarif);
    options.text("--markdown", "FILE", "Write them as Markdown, for a pull request", markdown);
    options.custom("--github", "", "Print them as GitHub annotations too (the default in GitHub Actions)",
                   [this](const std::string&, const Place&) { github = true; });
    options.custom("--no-github", "", "Never do that",
                   [this](const std::string&, const Place&) { github = false; });
    options.text("--pictures", "DIR", "Draw an overview of each map and a close-up of each finding",
                 run.pictures);
    options.text("--html", "FILE", "Write the page of walkbake view; {name} stands for the map or world",
                 run.html);
}

void ReportOptions::write(Run& run, const CheckReport& report,
                          const std::function<void(JsonWriter&)>& fields) const {
    Session& session = run.session();
    if (junit) session.write(*junit, [&](Output& out) { write_junit(out, report); });
    if (sarif) session.write(*sarif, [&](Output& out) { write_sarif(out, report); });
    if (markdown) session.write(*markdown, [&](Output& out) { write_markdown(out, report, *markdown); });

    StringOutput lines;
    const bool is_for_people = has_audience();
    if (is_for_people) {
        run.print_sorted(lines_of(report));
    } else {
        write_lines(lines, report);
    }
    const char* const in_actions = std::getenv("GITHUB_ACTIONS");
    if (github.value_or(in_actions != nullptr && std::string_view(in_actions) == "true"))
        write_annotations(lines, report);
    if (std::string text = lines.take(); !text.empty()) {
        text.pop_back();  // The session ends the last line.
        session.say(std::move(text));
    }
    run.report_for_programs(fields);
    // Only now is it known that no flag or output is refused.
    if (is_for_people) print_verdict(report);
}

}  // namespace walkbake::cli
