#include "wording.hpp"

#include <fmt/format.h>

#include <map>

namespace walkbake {
namespace {

using namespace report;

/// For content and for attributes in double quotes.
std::string xml(std::string_view text) {
    std::string escaped;
    for (const char letter : on_one_line(text)) {
        switch (letter) {
        case '&': escaped += "&amp;"; break;
        case '<': escaped += "&lt;"; break;
        case '>': escaped += "&gt;"; break;
        case '"': escaped += "&quot;"; break;
        default: escaped += letter;
        }
        // XML has no way to write U+FFFE and U+FFFF, so they become U+FFFD.
        if (escaped.ends_with("\xEF\xBF\xBE") || escaped.ends_with("\xEF\xBF\xBF")) escaped.back() = '\xBD';
    }
    return escaped;
}

struct Cases {
    std::string text;
    int tests = 0;
    int failures = 0;
    int errors = 0;
    std::map<std::string, int> uses;  ///< Of each name. GitLab drops a case that repeats one.

    void add(const CheckResult& map, std::string name, const Place& place, std::string_view content) {
        ++tests;
        if (const int use = ++uses[name]; use > 1) name += fmt::format(" ({})", use);
        text += fmt::format(R"(    <testcase classname="{}" name="{}" file="{}")", xml(title_of(map)),
                            xml(name), xml(place.file));
        text += content.empty() ? "/>\n" : fmt::format(">\n{}    </testcase>\n", content);
    }

    [[nodiscard]] std::string counts() const {
        return fmt::format(R"(tests="{}" failures="{}" errors="{}")", tests, failures, errors);
    }
};

std::string content_of(const CheckReport& report, const Finding& finding) {
    const std::string line =
        xml(prefix_of(finding.place) + to_string(finding.severity) + ": " + finding.message);
    std::string content;
    std::string output;
    if (report.fails(finding)) {
        content = fmt::format("      <failure type=\"{}\" message=\"{}\">{}</failure>\n", xml(finding.rule),
                              xml(finding.message), line);
    } else {
        output = line + "\n";
    }
    // GitLab and Jenkins show a picture that is named in this way.
    if (const auto picture = finding.detail<std::string>("picture"))
        output += fmt::format("[[ATTACHMENT|{}]]\n", xml(*picture));
    return output.empty() ? content : content + fmt::format("      <system-out>{}</system-out>\n", output);
}

Cases cases_of(const CheckReport& report, const CheckResult& map) {
    Cases cases;
    for (const Error& error : map.errors) {
        const Place place = place_of(map, error);
        ++cases.errors;
        cases.add(map, "input", place,
                  fmt::format("      <error type=\"input\" message=\"{}\">{}</error>\n", xml(error.problem()),
                              xml(prefix_of(place) + message_of(error))));
    }
    for (const Finding& finding : map.findings) {
        const std::string about = finding.subject.empty()
                                      ? fmt::format("at ({}, {})", finding.at.x, finding.at.y)
                                      : finding.subject;
        cases.add(map, fmt::format("{}: {}, {}", finding.rule, finding.body, about), finding.place,
                  content_of(report, finding));
        cases.failures += report.fails(finding) ? 1 : 0;
    }
    for (const std::string& rule : map.checked)
        if (std::none_of(map.findings.begin(), map.findings.end(),
                         [&](const Finding& each) { return each.rule == rule; }))
            cases.add(map, rule, {map.file}, "");
    if (cases.tests == 0) cases.add(map, "input", {map.file}, "");
    return cases;
}

}  // namespace

void write_junit(Output& out, const CheckReport& report) {
    Cases all;
    for (const CheckResult& map : report.maps) {
        const Cases cases = cases_of(report, map);
        all.text += fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", xml(title_of(map)),
                                cases.counts(), cases.text);
        all.tests += cases.tests;
        all.failures += cases.failures;
        all.errors += cases.errors;
    }
    out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    out.write(fmt::format("<testsuites name=\"walkbake\" {}>\n{}</testsuites>\n", all.counts(), all.text));
}

}  // namespace walkbake
