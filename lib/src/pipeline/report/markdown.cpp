#include "wording.hpp"

#include <walkbake/io/path.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace report {
namespace {

/// Text that stays text: no markup, tag, link, mention or end of a table's cell.
std::string plain(std::string_view text) {
    constexpr std::string_view marks = "\\`*_[]|~#$!";
    std::string escaped;
    for (const char letter : without_controls(text)) {
        switch (letter) {
        case '&': escaped += "&amp;"; break;
        case '<': escaped += "&lt;"; break;
        case '>': escaped += "&gt;"; break;
        // Mentions are found in the rendered text, where only a zero-width space stops them.
        case '@': escaped += "@&#8203;"; break;
        default:
            if (marks.find(letter) != marks.npos) escaped += '\\';
            escaped += letter;
        }
    }
    return escaped;
}

std::string link(std::string_view label, const std::string& from, const std::string& picture) {
    return fmt::format("[{}]({})", label, uri_of(path_from(from, picture)));
}

void write_map(Output& out, const CheckReport& report, const CheckResult& map, const std::string& path) {
    out.write(fmt::format("\n### {}\n", plain(title_of(map))));
    for (const Error& error : map.errors)
        out.write(fmt::format("\n**Bad input:** {}\n", plain(prefix_of(error.place()) + message_of(error))));
    if (map.findings.empty()) return;

    out.write("\n| | Severity | Rule | At | Finding |\n|--:|---|---|---|---|\n");
    int number = 0;
    for (const Finding& finding : map.findings) {
        const std::string at = fmt::format("({}, {})", finding.at.x, finding.at.y);
        const auto picture = finding.detail<std::string>("picture");
        out.write(fmt::format("| {0} | {1}{2}{1} | `{3}` | {4} | {5} |\n", ++number,
                              report.fails(finding) ? "**" : "", severity_of(finding), finding.rule,
                              picture ? link(at, path, *picture) : at, plain(finding.message)));
    }
    if (!map.picture.empty()) out.write(fmt::format("\n!{}\n", link("Overview", path, map.picture)));
}

}  // namespace
}  // namespace report

void write_markdown(Output& out, const CheckReport& report, const std::string& path) {
    out.write(
        fmt::format("## walkbake: {}\n\n{}.\n", report.is_ok() ? "passed" : "failed", summary_of(report)));
    if (extension_of(report.picture) == ".png")
        out.write(fmt::format("\n!{}\n", report::link("The world", path, report.picture)));
    const auto is_note = [](const Finding& finding) { return finding.is_note; };
    for (const bool only_notes : {false, true})
        for (const CheckResult& map : report.maps)
            if ((!map.findings.empty() || !map.errors.empty()) &&
                only_notes ==
                    (map.errors.empty() && std::all_of(map.findings.begin(), map.findings.end(), is_note)))
                report::write_map(out, report, map, path);
}

}  // namespace walkbake
