#include <walkbake/check/finding.hpp>
#include <walkbake/world/coordinates.hpp>

namespace walkbake {

std::string to_string(Severity severity) {
    if (severity == Severity::off) return "off";
    return severity == Severity::warning ? "warning" : "error";
}

void write_fields(JsonWriter& json, const Finding& finding) {
    const Coordinates user{finding.origin};
    json.field("rule", finding.rule).field("severity", to_string(finding.severity));
    json.field("message", finding.message).field("file", finding.file).field("body", finding.body);
    json.field("at", user.shown(finding.at));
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
