#include "level_file.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

namespace walkbake {
namespace {

constexpr int max_count = 1 << 30;

Mention read_name(const Json& value) {
    return {value.string(), value.place()};
}

Mention read_point(const Json& value) {
    if (value.is(Json::Kind::string)) return read_name(value);
    const Point point = value.point();
    return {std::to_string(point.x) + "," + std::to_string(point.y), value.place()};
}

std::vector<Mention> read_list(const Json& rule, std::string_view key, Mention (*read)(const Json&)) {
    std::vector<Mention> list;
    const auto value = rule.find(key);
    if (!value) return list;
    for (const Json& item : place_values(*value))
        list.push_back(read(item));
    if (list.empty())
        value->fail(quote(key) + " is an empty list", "name at least one, or leave the key out");
    return list;
}

std::optional<int> read_integer(const Json& rule, std::string_view key, int min, int max) {
    const auto value = rule.find(key);
    return value ? std::optional(value->integer(min, max)) : std::nullopt;
}

Rule read_rule(const Json& json, PointUnits units) {
    Rule rule{read_name(json.at("rule"))};
    rule.name.text = lower(trim(rule.name.text));
    if (const auto severity = json.find("severity"))
        rule.severity = static_cast<Severity>(severity->choice({"off", "warning", "error"}));
    rule.bodies = read_list(json, "body", read_name);
    rule.from = read_list(json, "from", read_point);
    rule.to = read_list(json, "to", read_point);
    rule.at = read_list(json, "at", read_point);
    rule.without = read_list(json, "without", read_point);
    for (std::vector<Mention>* places : {&rule.from, &rule.to, &rule.at, &rule.without})
        for (Mention& place : *places)
            place.units = units;
    if (const auto except = json.find("except"))
        for (const Json& item : place_values(*except))
            if (!item.is(Json::Kind::string)) rule.except.push_back({item.rect(), units});
    if (const auto near = json.find("near")) rule.near = near->number(0, limits::map_side);
    if (const auto length = json.find("max_length")) rule.max_length = length->number(0, 1e12);
    rule.margin = read_integer(json, "margin", 0, limits::body_side);
    rule.within = read_integer(json, "within", 1, limits::body_side);
    rule.min_area = read_integer(json, "min_area", 1, max_count);
    rule.max_area = read_integer(json, "max_area", 0, max_count);
    rule.limit = read_integer(json, "limit", 1, max_count);
    for (const Json& member : json.members())
        if (!member.is(Json::Kind::null)) rule.keys.push_back({lower(member.key()), member.place()});
    rule.units = units;
    rule.written = json;
    return rule;
}

}  // namespace

void read_rules(const Json& rules, Rules& into, PointUnits units) {
    for (const Json& rule : rules.one_or_many())
        into.push_back(read_rule(rule, units));
}

}  // namespace walkbake
