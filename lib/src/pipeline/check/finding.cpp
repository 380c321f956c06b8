#include <walkbake/check/finding.hpp>
#include <walkbake/world/coordinates.hpp>

namespace walkbake {

std::vector<std::string> Finding::names(std::string_view key) const {
    if (const auto name = detail<std::string>(key)) return {*name};
    return detail<std::vector<std::string>>(key).value_or(std::vector<std::string>());
}

std::string to_string(Severity severity) {
    if (severity == Severity::off) return "off";
    return severity == Severity::warning ? "warning" : "error";
}

std::string severity_of(const Finding& finding) {
    return finding.is_note ? "note" : to_string(finding.severity);
}

void write_fields(JsonWriter& json, const Finding& finding) {
    const Coordinates user{finding.origin};
    json.field("rule", finding.rule).field("severity", severity_of(finding));
    json.field("message", finding.message).field("file", finding.file);
    if (finding.place.line > 0) {
        json.field("line", finding.place.line);
        if (finding.place.file != finding.file) json.field("line_file", finding.place.file);
    } else {
        json.key("line").null();
    }
    if (!finding.level.empty()) json.field("level", finding.level);
    json.field("body", finding.body).field("at", user.shown(finding.at));
    for (const Detail& detail : finding.details) {
        json.key(detail.key);
        std::visit(
            [&]<class T>(const T& value) {
                if constexpr (std::is_same_v<T, std::monostate>) {
                    json.null();
                } else if constexpr (std::is_same_v<T, Point>) {
                    json.value(user.shown(value));
                } else if constexpr (std::is_same_v<T, RawJson>) {
                    json.raw(value.text);
                } else {
                    json.value(value);
                }
            },
            detail.value);
    }
    json.field("area", user.shown(finding.area));
    if (!finding.route.empty()) json.field("route", user.shown(finding.route));
}

}  // namespace walkbake
