#include "wording.hpp"

#include <walkbake/core/checksum.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <map>
#include <set>

namespace walkbake {
namespace report {
namespace {

/// A finding that moves within a square of this many pixels keeps its fingerprint.
constexpr int fingerprint_square = 32;

/// Square brackets would make a link of a name, and braces a placeholder.
void write_message(JsonWriter& json, std::string_view key, std::string_view text) {
    std::string plain;
    for (const char letter : without_controls(text)) {
        if (letter == '[' || letter == ']') plain += '\\';
        if (letter == '{' || letter == '}') plain += letter;
        plain += letter;
    }
    json.key(key).begin_object().field("text", plain).end_object();
}

/// GitHub finds a file only by its plain path from the repository's root.
void write_artifact(JsonWriter& json, const std::string& file) {
    const std::string path = platform::normal_form(file);
    const std::string root = platform::parts_of(path).root;
    std::string uri = uri_of(path.substr(root.size()));
    // A server's name follows two slashes, and all else three.
    const char* const scheme = root.starts_with("//")  ? "file:"
                               : root.starts_with('/') ? "file://"
                                                       : "file:///";
    if (root.ends_with('/')) uri = scheme + root + uri;
    json.key("artifactLocation").begin_object().field("uri", uri).end_object();
}

/// GitHub drops a result that has no line.
void write_locations(JsonWriter& json, const Place& place) {
    json.key("locations").begin_array().begin_object().key("physicalLocation").begin_object();
    write_artifact(json, place.file);
    json.key("region").begin_object().field("startLine", std::max(place.line, 1)).end_object();
    json.end_object().end_object().end_array();
}

/// GitHub requires all three texts.
void write_rule(JsonWriter& json, const std::string& rule) {
    const std::string_view known = rule_summary(rule);
    std::string summary =
        known.empty() ? fmt::format("A change of the kind \"{}\"", rule) : std::string(known);
    if (summary.ends_with('.')) summary.pop_back();
    json.begin_object().field("id", rule);
    write_message(json, "shortDescription", known.empty() ? summary : known);
    write_message(
        json, "fullDescription",
        fmt::format("{}. walkbake tests this as \"{}\", on the level's collision data.", summary, rule));
    write_message(
        json, "help",
        fmt::format("{}. The message says where the level breaks this, and \"walkbake check --pictures "
                    "DIR\" draws the place. Mend the level there, or accept what is meant with "
                    "--write-baseline.",
                    summary));
    json.end_object();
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
    for (const std::string& rule : rules)
        write_rule(json, rule);
    json.end_array().end_object().end_object();
}

void write_invocation(JsonWriter& json, const CheckReport& report) {
    bool is_whole = true;
    json.key("invocations").begin_array().begin_object().key("toolExecutionNotifications").begin_array();
    for (const CheckResult& map : report.maps) {
        for (const Error& error : map.errors) {
            is_whole = false;
            write_message(json.begin_object().field("level", "error"), "message", message_of(error));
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
        write_message(json, "description", "A close-up of the place");
        json.end_object();
    }
    json.end_array();
}

void write_results(JsonWriter& json, const CheckReport& report) {
    std::map<std::string, int> uses;  // GitHub merges results that share a hash.
    json.key("results").begin_array();
    for (const CheckResult& map : report.maps) {
        for (const Finding& finding : map.findings) {
            json.begin_object().field("ruleId", finding.rule);
            json.field("level", report.fails(finding) ? "error" : severity_of(finding));
            write_message(json, "message", message_of(map, finding));
            write_locations(json, finding.place.file.empty() ? Place{map.file} : finding.place);
            const std::string fingerprint = fingerprint_of(map, finding);
            json.key("partialFingerprints").begin_object().field("walkbake/v1", fingerprint);
            json.field("primaryLocationLineHash", fmt::format("{}:{}", fingerprint, ++uses[fingerprint]));
            json.end_object();
            write_attachments(json, map, finding);
            write_fields(json.key("properties").begin_object(), finding);
            json.end_object().end_object();
        }
    }
    json.end_array();
}

}  // namespace
}  // namespace report

void write_sarif(Output& out, const CheckReport& report) {
    JsonWriter json(out);
    json.begin_object()
        .field("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
        .field("version", "2.1.0");
    json.key("runs").begin_array().begin_object();
    report::write_tool(json, report);
    report::write_invocation(json, report);
    report::write_results(json, report);
    json.end_object().end_array().end_object().end_line();
}

}  // namespace walkbake
