// The JSON report of a diff.
#include "wording.hpp"

#include <walkbake/report/runs.hpp>

#include <algorithm>

namespace walkbake {
namespace {

class DiffWriter {
public:
    DiffWriter(JsonWriter& json, const DiffOutcome& outcome) : json_(json), outcome_(outcome) {}

    void write() {
        json_.field("ok", outcome_.report.is_ok());
        write_findings_of_check();
        write_change("became_solid", &Diff::became_solid);
        write_change("became_free", &Diff::became_free);
        write_list("walls", &Diff::walls);
        write_list("connections", &Diff::connections);
        write_list("routes", &Diff::routes);
        int omitted = 0;
        for (const Diff& map : outcome_.maps)
            omitted += map.omitted;
        json_.field("omitted", omitted);
        write_list("points", &Diff::points);
        write_list("links", &Diff::links);
        write_list("gates", &Diff::gates);
        json_.key("errors").begin_array();
        for (const CheckResult& map : outcome_.report.maps)
            for (const Error& error : map.errors)
                json_.value(report::text_of(map, error));
        report::write_bad_input(json_.end_array(), outcome_.report);
        if (outcome_.is_of_one_map) return;
        json_.key("world").begin_object().field("lost", outcome_.lost).field("gained", outcome_.gained);
        write_list("causes", &Diff::losses);
        json_.end_object();
    }

private:
    /// One map's report has no need to name it.
    void end_object_in(std::size_t map) {
        if (!outcome_.is_of_one_map) json_.field("map", outcome_.report.maps[map].name);
        json_.end_object();
    }

    void write_findings_of_check() {
        json_.key("findings").begin_array();
        for (const CheckResult& map : outcome_.report.maps) {
            for (const Finding& finding : map.findings) {
                const auto& own = diff_rule_names;
                if (finding.is_note || std::find(own.begin(), own.end(), finding.rule) != own.end()) continue;
                write_fields(json_.begin_object(), finding);
                json_.field("map", map.name).end_object();
            }
        }
        json_.end_array();
    }

    void write_change(std::string_view key, Change Diff::*which) {
        std::int64_t pixels = 0;
        std::size_t area_count = 0;
        for (const Diff& map : outcome_.maps) {
            pixels += (map.*which).pixels;
            area_count += (map.*which).area_count;
        }
        json_.key(key).begin_object().field("pixels", pixels).field("area_count", area_count);
        json_.key("areas").begin_array();
        for (std::size_t map = 0; map < outcome_.maps.size(); ++map) {
            const Diff& diff = outcome_.maps[map];
            for (const Change::Area& area : (diff.*which).areas) {
                json_.begin_object().field("rect", area.rect.moved(diff.origin)).field("pixels", area.pixels);
                end_object_in(map);
            }
        }
        json_.end_array().end_object();
    }

    void write_list(std::string_view key, std::vector<Finding> Diff::*which) {
        json_.key(key).begin_array();
        for (std::size_t map = 0; map < outcome_.maps.size(); ++map) {
            for (const Finding& finding : outcome_.maps[map].*which) {
                write_fields(json_.begin_object(), finding);
                end_object_in(map);
            }
        }
        json_.end_array();
    }

    JsonWriter& json_;
    const DiffOutcome& outcome_;
};

}  // namespace

void write_fields(JsonWriter& json, const DiffOutcome& outcome) {
    DiffWriter(json, outcome).write();
}

}  // namespace walkbake
