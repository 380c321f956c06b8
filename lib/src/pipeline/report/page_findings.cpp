// What a check has found, as a page holds it.

#include "captions.hpp"
#include "page_art.hpp"
#include "page_data.hpp"
#include "page_trace.hpp"
#include "wording.hpp"

#include <algorithm>

namespace walkbake::page {
namespace {

/// Where a finding shows in one map.
struct Mark {
    std::size_t map = 0;
    Point at;
    Rect area;
    std::string caption;
    std::optional<Point> vantage = {};
    bool is_landing = false;
};

/// The first lies where the edit most likely belongs.
std::vector<Mark> marks_of(const World& world, std::size_t map, const Finding& finding) {
    std::vector<Mark> marks{{map, finding.at, finding.area, report::caption_of(finding), finding.vantage}};
    if (const auto& cause = finding.cause)
        marks.insert(marks.begin(), {cause->map, cause->at, Rect::at(cause->at, {1, 1}),
                                     "cuts off " + finding.subject, cause->vantage});
    const auto landing = finding.detail<Point>("landing");
    const auto there = world.map_called(finding.detail<std::string>("to_map").value_or(""));
    if (!landing || !there || (*there == map && *landing == finding.at)) return marks;
    const bool is_blocked = finding.rule == "link";
    const std::string caption =
        "link from " + world.map(map).name + (is_blocked ? " lands in this wall" : " lands here");
    marks.insert(is_blocked ? marks.begin() : marks.end(),
                 {*there, *landing, Rect::at(*landing, {1, 1}), caption, std::nullopt, true});
    return marks;
}

void write_finding(JsonWriter& json, const World& world, std::size_t map, const Finding& finding) {
    json.begin_object().field("map", map).field("rule", finding.rule).field("severity", severity_of(finding));
    json.field("message", finding.message).field("file", finding.place.file);
    json.field("line", finding.place.line).field("body", finding.body).field("at", finding.at);
    json.field("route", finding.route).field("keyAt", finding.detail<Point>("key_at"));
    json.field("keys", finding.keys_reached ? *finding.keys_reached : std::vector<KeyId>());
    json.key("marks").begin_array();
    for (const Mark& mark : marks_of(world, map, finding)) {
        json.begin_object().field("map", mark.map).field("at", mark.at).field("area", mark.area);
        json.field("caption", mark.caption).field("vantage", mark.vantage);
        json.field("isLanding", mark.is_landing).end_object();
    }
    json.end_array().key("figure");
    if (finding.figure) {
        write_shape(json.begin_object().field("at", finding.figure_at), *finding.figure);
        json.end_object();
    } else {
        json.null();
    }
    if (const auto trace = finding.detail<RawJson>("trace")) {
        write_proof(json.key("proof"), world, trace->text);
    } else {
        json.key("proof").null();
    }
    json.end_object();
}

/// One fault can stop many maps, and is told once.
std::vector<std::string> texts_of_errors(std::span<const CheckResult> results) {
    std::vector<std::string> texts;
    for (const CheckResult& map : results)
        for (const Error& error : map.errors)
            if (std::string text = report::text_of(map, error);
                std::find(texts.begin(), texts.end(), text) == texts.end())
                texts.push_back(std::move(text));
    return texts;
}

}  // namespace

void write_verdict(JsonWriter& json, const Subject& subject) {
    const auto is_checked = [](const CheckResult& map) { return !map.checked.empty(); };
    json.field("isChecked", std::any_of(subject.results.begin(), subject.results.end(), is_checked));
    json.field("errors", texts_of_errors(subject.results)).key("findings").begin_array();
    for (std::size_t map = 0; map < subject.world.maps().size(); ++map)
        for (const Finding& finding : subject.results[map].findings)
            write_finding(json, subject.world, map, finding);
    json.end_array();
}

}  // namespace walkbake::page
