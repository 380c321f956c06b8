#include "wording.hpp"

#include <walkbake/core/checksum.hpp>

#include <fmt/format.h>

#include <set>

namespace walkbake {
namespace {

using namespace report;

/// A finding that moves within a square of this many pixels keeps its fingerprint.
constexpr int fingerprint_square = 32;

void write_text(JsonWriter& json, std::string_view key, std::string_view text) {
    json.key(key).begin_object().field("text", text).end_object();
}

void write_artifact(JsonWriter& json, const std::string& path) {
    json.key("artifactLocation").begin_object();
    json.field("uri", (path.starts_with('/') ? "file://" : "") + uri_of(path)).end_object();
}

/// GitHub drops a result that has no line.
void write_locations(JsonWriter& json, const Place& place) {
    json.key("locations").begin_array().begin_object().key("physicalLocation").begin_object();
    write_artifact(json, place.file);
    json.key("region").begin_object().field("startLine", std::max(place.line, 1)).end_object();
    json.end_object().end_object().end_array();
}

void write_tool(JsonWriter& json, const CheckReport& report) {
    std::set<std::string> rules;
    for (const CheckResult& map : report.maps) {
        rules.insert(map.checked.begin(), map.checked.end());
        for (const Finding& finding : map.findings)
            rules.insert(finding.rule);
    }
    json.key("tool").begin_object().key("driver").begin_object();
    json.field("name", "walkbake").field("version", WALKBAKE_VERSION).key("rules").begin_array();
    for (const std::string& rule : rules) {
        json.begin_object().field("id", rule);
        if (!rule_summary(rule).empty()) write_text(json, "shortDescription", rule_summary(rule));
        json.end_object();
    }
    json.end_array().end_object().end_object();
}

void write_invocation(JsonWriter& json, const CheckReport& report) {
    bool is_whole = true;
    json.key("invocations").begin_array().begin_object().key("toolExecutionNotifications").begin_array();
    for (const CheckResult& map : report.maps) {
        for (const Error& error : map.errors) {
            is_whole = false;
            write_text(json.begin_object().field("level", "error"), "message", message_of(error));
            write_locations(json, place_of(map, error));
            json.end_object();
        }
    }
    json.end_array().field("executionSuccessful", is_whole).end_object().end_array();
}

std::string fingerprint_of(const CheckResult& map, const Finding& finding) {
    std::string identity =
        fmt::format("{}\n{}\n{}\n{}\n{}", map.file, map.name, finding.rule, finding.body, finding.subject);
    if (finding.subject.empty())
        identity +=
            fmt::format("{},{}", finding.at.x / fingerprint_square, finding.at.y / fingerprint_square);
    return fmt::format("{:016x}", checksum(std::as_bytes(std::span(identity))));
}

void write_attachments(JsonWriter& json, const CheckResult& map, const Finding& finding) {
    json.key("attachments").begin_array();
    if (!map.image.empty()) {
        write_artifact(json.begin_object(), map.image);
        json.key("rectangles").begin_array().begin_object();
        json.field("top", finding.area.y).field("left", finding.area.x);
        json.field("bottom", finding.area.bottom()).field("right", finding.area.right());
        json.end_object().end_array().end_object();
    }
    if (const auto picture = finding.detail<std::string>("picture")) {
        write_artifact(json.begin_object(), *picture);
        write_text(json, "description", "A close-up of the place");
        json.end_object();
    }
    json.end_array();
}

/// Square brackets would make a link of a name.
std::string plain_text(std::string_view text) {
    std::string plain;
    for (const char letter : text) {
        if (letter == '[' || letter == ']') plain += '\\';
        plain += letter;
    }
    return plain;
}

}  // namespace

void write_sarif(Output& out, const CheckReport& report) {
    JsonWriter json(out);
    json.begin_object()
        .field("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
        .field("version", "2.1.0");
    json.key("runs").begin_array().begin_object();
    write_tool(json, report);
    write_invocation(json, report);
    json.key("results").begin_array();
    for (const CheckResult& map : report.maps) {
        for (const Finding& finding : map.findings) {
            json.begin_object()
                .field("ruleId", finding.rule)
                .field("level", report.fails(finding) ? "error" : "warning");
            write_text(json, "message", plain_text(message_of(map, finding)));
            write_locations(json, finding.place);
            json.key("partialFingerprints")
                .begin_object()
                .field("walkbake/v1", fingerprint_of(map, finding))
                .end_object();
            write_attachments(json, map, finding);
            write_fields(json.key("properties").begin_object(), finding);
            json.end_object().end_object();
        }
    }
    json.end_array().end_object().end_array().end_object().end_line();
}

}  // namespace walkbake
