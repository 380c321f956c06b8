// The JSON report, and the lines of a log.
#include "wording.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <array>
#include <set>

namespace walkbake {
namespace report {
namespace {

/// `text` with each byte for which `is_plain` is false as `%XX`.
template <class IsPlain>
std::string percent_encoded(std::string_view text, IsPlain is_plain) {
    std::string encoded;
    for (const char letter : text)
        encoded += is_plain(letter) ? std::string(1, letter)
                                    : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    return encoded;
}

/// No name in it can start a line, where a CI system would obey it.
ReportLine line_of(const CheckResult& map, const Error& error) {
    return {ReportLine::Kind::bad_input, prefix_of(place_of(map, error)),
            std::string(error.what()).substr(prefix_of(error.place()).size())};
}

ReportLine line_of(const CheckResult& map, const Finding& finding) {
    using Kind = ReportLine::Kind;
    return {finding.is_note                       ? Kind::note
            : finding.severity == Severity::error ? Kind::error
                                                  : Kind::warning,
            prefix_of(finding.place),
            without_controls(fmt::format("{} [{}]", message_of(map, finding), finding.rule))};
}

void annotate(Output& out, std::string_view level, const Place& place, std::string_view title,
              std::string_view text) {
    const auto without = [](std::string_view value, std::string_view special) {
        return percent_encoded(without_controls(value, "\r\n"),
                               [special](char c) { return special.find(c) == special.npos; });
    };
    out.write(fmt::format("::{} file={},line={},title={}::{}\n", level, without(place.file, "%\r\n:,"),
                          std::max(place.line, 1), without(title, "%\r\n:,"), without(text, "%\r\n")));
}

/// One fault can stop many maps, such as the levels of a project. A log tells it once.
class FaultsTold {
public:
    bool is_new(const CheckResult& map, const Error& error) {
        return told_.insert(prefix_of(place_of(map, error)) + error.what()).second;
    }

private:
    std::set<std::string> told_;
};

}  // namespace

std::string uri_of(std::string_view path) {
    return percent_encoded(path, [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '-' && c <= '9') || c == '_' ||
               c == '~';
    });
}

std::string title_of(const CheckResult& map) {
    return map.name == stem_of(map.file) ? map.file : fmt::format("{} ({})", map.file, map.name);
}

std::string message_of(const CheckResult& map, const Finding& finding) {
    const std::string& name = finding.level.empty() ? map.name : finding.level;
    const bool is_clear =
        name == stem_of(finding.place.file) || finding.subject == name || finding.file != map.file;
    return is_clear ? finding.message : fmt::format("in {}, {}", name, finding.message);
}

std::string message_of(const Error& error) {
    return error.remedy().empty() ? error.problem() : error.problem() + "; " + error.remedy();
}

std::string text_of(const CheckResult& map, const Error& error) {
    return prefix_of(place_of(map, error)) + message_of(error);
}

Place place_of(const CheckResult& map, const Error& error) {
    return error.place().file.empty() ? Place{map.file} : error.place();
}

void write_bad_input(JsonWriter& json, const CheckReport& report) {
    const auto if_known = [](int number) { return number > 0 ? std::optional(number) : std::nullopt; };
    FaultsTold told;
    json.key("bad_input").begin_array();
    for (const CheckResult& map : report.maps) {
        for (const Error& error : map.errors) {
            if (!told.is_new(map, error)) continue;
            const Place place = place_of(map, error);
            json.begin_object().field("file", place.file).field("line", if_known(place.line));
            json.field("column", if_known(place.column)).field("message", message_of(error));
            json.field("map", map.name).end_object();
        }
    }
    json.end_array();
}

}  // namespace report

std::string summary_of(const CheckReport& report) {
    std::size_t errors = 0;
    std::size_t warnings = 0;
    std::size_t notes = 0;
    std::size_t unread = 0;
    std::size_t left_out = 0;
    int accepted = 0;
    int omitted = 0;
    for (const CheckResult& map : report.maps) {
        for (const Finding& finding : map.findings)
            ++(finding.is_note ? notes : finding.severity == Severity::error ? errors : warnings);
        unread += map.errors.empty() || map.is_world_file ? 0 : 1;
        left_out += map.left_out_for ? 1 : 0;
        accepted += map.accepted;
        omitted += map.omitted;
    }
    std::string text = fmt::format("{} and {} in {}", counted(errors, "error"), counted(warnings, "warning"),
                                   counted(report.world ? report.world->maps : report.maps.size(), "map"));
    if (report.world) text += fmt::format(", of which {} can be reached", report.world->visited.size());
    if (notes > 0) text += "; " + counted(notes, "note");
    if (omitted > 0) text += fmt::format("; {} more not listed", omitted);
    if (accepted > 0)
        text +=
            fmt::format("; {} {}", accepted,
                        report.is_diff ? "that the earlier revision has too" : "accepted by the baseline");
    if (left_out > 0) text += fmt::format("; {} left out as unreadable", counted(left_out, "map"));
    if (unread > 0) text += fmt::format("; {} with bad input", counted(unread, "map"));
    if (!report.maps.empty() && report.maps.back().is_world_file) text += "; bad input in the world";
    return text;
}

bool CheckReport::is_ok(const CheckResult& map) const {
    return map.errors.empty() && std::none_of(map.findings.begin(), map.findings.end(),
                                              [this](const Finding& each) { return fails(each); });
}

bool CheckReport::is_ok() const {
    return std::all_of(maps.begin(), maps.end(), [this](const CheckResult& map) { return is_ok(map); });
}

bool CheckReport::has_bad_input() const {
    return std::any_of(maps.begin(), maps.end(), [](const CheckResult& map) { return !map.errors.empty(); });
}

void write_fields(JsonWriter& json, const CheckReport& report) {
    json.field("ok", report.is_ok()).key("findings").begin_array();
    for (const CheckResult& map : report.maps) {
        for (const Finding& finding : map.findings) {
            write_fields(json.begin_object(), finding);
            json.field("map", map.name).end_object();
        }
    }
    json.end_array().key("maps").begin_array();
    for (const CheckResult& map : report.maps) {
        json.begin_object().field("name", map.name).field("file", map.file).field("ok", report.is_ok(map));
        json.field("checked", map.checked).field("accepted", map.accepted).field("omitted", map.omitted);
        if (!map.picture.empty()) json.field("picture", map.picture);
        if (map.left_out_for) json.field("left_out", report::text_of(map, *map.left_out_for));
        json.key("errors").begin_array();
        for (const Error& error : map.errors)
            json.value(report::text_of(map, error));
        json.end_array().end_object();
    }
    report::write_bad_input(json.end_array(), report);
    if (!report.world) return;
    json.key("world").begin_object().field("maps", report.world->maps).field("links", report.world->links);
    json.field("visited", report.world->visited);
    if (!report.picture.empty()) json.field("picture", report.picture);
    json.end_object();
}

std::string_view label_of(ReportLine::Kind kind) {
    constexpr std::array labels{"bad input: ", "error: ", "warning: ", "note: ", ""};
    return labels[static_cast<std::size_t>(kind)];
}

std::vector<ReportLine> lines_of(const CheckReport& report) {
    std::vector<ReportLine> lines;
    report::FaultsTold told;
    const auto add_findings = [&](const CheckResult& map, bool notes) {
        for (const Finding& finding : map.findings)
            if (finding.is_note == notes) lines.push_back(report::line_of(map, finding));
    };
    // A log is read from its end.
    for (const CheckResult& map : report.maps)
        add_findings(map, true);
    for (const CheckResult& map : report.maps) {
        add_findings(map, false);
        for (const Error& error : map.errors)
            if (told.is_new(map, error)) lines.push_back(report::line_of(map, error));
        if (const std::optional<Error>& why = map.left_out_for)
            lines.push_back({ReportLine::Kind::note, prefix_of(report::place_of(map, *why)),
                             without_controls(map.name + " is left out: " + report::message_of(*why))});
    }
    return lines;
}

void write_lines(Output& out, const CheckReport& report) {
    const std::vector<ReportLine> lines = lines_of(report);
    // Bad input reads as it does from every other command.
    for (const auto& [kind, prefix, text] : lines)
        out.write(
            fmt::format("{}{}{}\n", prefix, kind == ReportLine::Kind::bad_input ? "" : label_of(kind), text));
    if (!lines.empty()) out.write(summary_of(report) + "\n");
}

void write_annotations(Output& out, const CheckReport& report) {
    report::FaultsTold told;
    for (const CheckResult& map : report.maps) {
        for (const Error& error : map.errors)
            if (told.is_new(map, error))
                report::annotate(out, "error", report::place_of(map, error), "walkbake",
                                 report::message_of(error));
        for (const Finding& finding : map.findings)
            report::annotate(out,
                             report.fails(finding) ? "error"
                             : finding.is_note     ? "notice"
                                                   : "warning",
                             finding.place, "walkbake " + finding.rule, report::message_of(map, finding));
    }
}

}  // namespace walkbake
