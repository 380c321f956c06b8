// The JSON report, and the lines of a log.
#include "wording.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <set>

namespace walkbake {
namespace report {
namespace {

std::string counted(std::size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

/// `text` with each byte for which `is_plain` is false as `%XX`.
template <class IsPlain>
std::string percent_encoded(std::string_view text, IsPlain is_plain) {
    std::string encoded;
    for (const char letter : text)
        encoded += is_plain(letter) ? std::string(1, letter)
                                    : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    return encoded;
}

void annotate(Output& out, std::string_view level, const Place& place, std::string_view title,
              std::string_view text) {
    const auto without = [](std::string_view value, std::string_view special) {
        return percent_encoded(valid_utf8(value),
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

void write_finding(JsonWriter& json, const Finding& finding) {
    write_fields(json.begin_object(), finding);
    json.end_object();
}

void write_change(JsonWriter& json, const Change& change) {
    json.begin_object().field("pixels", change.pixels).field("area_count", change.area_count);
    json.key("areas").begin_array();
    for (const Change::Area& area : change.areas)
        json.begin_object().field("rect", area.rect).field("pixels", area.pixels).end_object();
    json.end_array().end_object();
}

}  // namespace

std::string on_one_line(std::string_view text) {
    std::string line = valid_utf8(text);
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < 32 || c == 127; }, ' ');
    return line;
}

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
    const bool is_clear = map.name == stem_of(finding.place.file);
    return is_clear ? finding.message : fmt::format("in {}, {}", map.name, finding.message);
}

std::string message_of(const Error& error) {
    return error.remedy().empty() ? error.problem() : error.problem() + "; " + error.remedy();
}

Place place_of(const CheckResult& map, const Error& error) {
    return error.place().file.empty() ? Place{map.file} : error.place();
}

std::string summary_of(const CheckReport& report) {
    std::size_t errors = 0;
    std::size_t warnings = 0;
    std::size_t unread = 0;
    int accepted = 0;
    int omitted = 0;
    for (const CheckResult& map : report.maps) {
        for (const Finding& finding : map.findings)
            ++(finding.severity == Severity::error ? errors : warnings);
        unread += map.errors.empty() ? 0 : 1;
        accepted += map.accepted;
        omitted += map.omitted;
    }
    std::string text = fmt::format("{} and {} in {}", counted(errors, "error"), counted(warnings, "warning"),
                                   counted(report.maps.size(), "map"));
    if (omitted > 0) text += fmt::format("; {} more not listed", omitted);
    if (accepted > 0) text += fmt::format("; {} accepted by the baseline", accepted);
    if (unread > 0) text += fmt::format("; {} with bad input", counted(unread, "map"));
    return text;
}

}  // namespace report

using namespace report;

bool CheckReport::is_ok(const CheckResult& map) const {
    return map.errors.empty() && std::none_of(map.findings.begin(), map.findings.end(),
                                              [this](const Finding& each) { return fails(each); });
}

bool CheckReport::is_ok() const {
    return std::all_of(maps.begin(), maps.end(), [this](const CheckResult& map) { return is_ok(map); });
}

CheckResult result_of(const Level& after, const Diff& diff) {
    CheckResult result{
        after.scene().name, after.scene().file, diff.connections, {"closed", "opened", "longer"}};
    result.findings.insert(result.findings.end(), diff.routes.begin(), diff.routes.end());
    result.omitted = diff.omitted;
    return result;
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
        json.key("errors").begin_array();
        for (const Error& error : map.errors)
            json.value(prefix_of(place_of(map, error)) + message_of(error));
        json.end_array().end_object();
    }
    json.end_array();
}

void write_fields(JsonWriter& json, const Diff& diff) {
    json.field("ok", diff.connections.empty());
    write_change(json.key("became_solid"), diff.became_solid);
    write_change(json.key("became_free"), diff.became_free);
    json.key("connections").begin_array();
    for (const Finding& finding : diff.connections)
        write_finding(json, finding);
    json.end_array().key("routes").begin_array();
    for (const Finding& finding : diff.routes)
        write_finding(json, finding);
    json.end_array().field("omitted", diff.omitted);
}

void write_lines(Output& out, const CheckReport& report) {
    bool has_lines = false;
    FaultsTold told;
    for (const CheckResult& map : report.maps) {
        for (const Finding& finding : map.findings)
            out.write(on_one_line(fmt::format("{}{}: {} [{}]", prefix_of(finding.place),
                                              to_string(finding.severity), message_of(map, finding),
                                              finding.rule)) +
                      "\n");
        for (const Error& error : map.errors)
            if (told.is_new(map, error))
                out.write(fmt::format("{}{}\n", error.place().file.empty() ? prefix_of({map.file}) : "",
                                      error.what()));
        has_lines = has_lines || !map.findings.empty() || !map.errors.empty();
    }
    if (has_lines) out.write(summary_of(report) + "\n");
}

void write_annotations(Output& out, const CheckReport& report) {
    FaultsTold told;
    for (const CheckResult& map : report.maps) {
        for (const Error& error : map.errors)
            if (told.is_new(map, error))
                annotate(out, "error", place_of(map, error), "walkbake", message_of(error));
        for (const Finding& finding : map.findings)
            annotate(out, report.fails(finding) ? "error" : "warning", finding.place,
                     "walkbake " + finding.rule, message_of(map, finding));
    }
}

}  // namespace walkbake
