#include "checker.hpp"

#include "shapes.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace check {
namespace {

/// A key's name stands for all the points that have it.
std::vector<NamedPoint> points_called(const Level& level, const Mention& mention) {
    std::vector<NamedPoint> points;
    for (const NamedPoint& point : level.scene().points)
        if (point.name == mention.text) points.push_back(point);
    if (points.empty()) points.push_back(find_point(level, mention));
    return points;
}

std::vector<Lock> locks_of(const Level& level) {
    std::vector<Lock> locks;
    for (const Gate& gate : level.gates()) {
        const Rect on_map = Rect::at({}, level.size()).moved(Point{} - gate.area.at);
        const Rect box = intersection(bounds(gate.area.mask.solid).value_or(Rect{}), on_map);
        if (box.empty()) continue;
        Lock lock{gate.name, {{cropped(gate.area.mask.solid, box)}, gate.area.at + box.corner()}, {}};
        Place place{level.scene().file};
        for (const GateSpec& spec : level.scene().gates)
            if (spec.name == gate.name) place = spec.place;
        for (const std::string& key : gate.opened_by)
            for (NamedPoint& point : points_called(level, {key, place}))
                lock.keys.push_back(std::move(point));
        locks.push_back(std::move(lock));
    }
    return locks;
}

/// The points that one entry of a list stands for.
std::vector<NamedPoint> points_meant(const Level& level, const Mention& mention) {
    std::vector<NamedPoint> points;
    for (const NamedPoint& point : level.scene().points)
        if (stands_for(mention.text, point.name)) points.push_back(point);
    if (mention.text == "*" || (mention.text.ends_with('*') && !points.empty())) return points;
    try {
        return {find_point(level, mention)};
    } catch (const Error& error) {
        if (points.size() < 2) throw;
        throw Error(
            error.place(), error.problem(),
            fmt::format("{}, or write {} for all of them", error.remedy(), quote(mention.text + "*")));
    }
}

}  // namespace

Checker::Checker(const Level& level, const Rules& rules)
    : level_(level), rules_(rules), terrain_(level.mask(), locks_of(level)) {
    const auto note = [this](const Mention& mention) {
        try {
            const NamedPoint point = find_point(level_, mention);
            if (std::find(landmarks_.begin(), landmarks_.end(), point) == landmarks_.end())
                landmarks_.push_back(point);
        } catch (const Error&) {
            // The rule itself reports a bad name, and what a pattern stands for is among the level's points.
        }
    };
    // Starts come first, so that a warning is told from where the player is.
    for (const Rule& rule : rules)
        if (rule.from) note(*rule.from);
    const auto starts = static_cast<std::ptrdiff_t>(landmarks_.size());
    for (const NamedPoint& point : level.scene().points)
        if (std::count(landmarks_.begin(), landmarks_.begin() + starts, point) == 0)
            landmarks_.push_back(point);
    for (const Rule& rule : rules) {
        std::for_each(rule.to.begin(), rule.to.end(), note);
        std::for_each(rule.at.begin(), rule.at.end(), note);
    }
}

std::vector<const NamedBody*> Checker::bodies_of(const Rule& rule) const {
    std::vector<const NamedBody*> bodies;
    for (const Mention& mention : rule.bodies) {
        if (mention.text == "*") return level_.bodies();
        bodies.push_back(&level_.body(mention.text, mention.place));
    }
    if (bodies.empty()) bodies.push_back(&level_.default_body());
    return bodies;
}

NamedPoint Checker::start_of(const Rule& rule) const {
    if (!rule.from)
        throw Error(rule.name.place, fmt::format("the rule {} has no \"from\"", quote(rule.name.text)),
                    "give the point where the body starts");
    return find_point(level_, *rule.from);
}

std::vector<NamedPoint> Checker::goals_of(const Rule& rule) const {
    std::vector<NamedPoint> goals = points_of(rule.to);
    const auto is_pattern = [](const Mention& mention) { return mention.text.ends_with('*'); };
    if (rule.to.empty() || std::any_of(rule.to.begin(), rule.to.end(), is_pattern))
        std::erase(goals, start_of(rule));
    return goals;
}

void Checker::warn_unless_any(std::span<const NamedPoint> goals, const Rule& rule) const {
    if (goals.empty())
        level_.session().warn(rule.name.place,
                              fmt::format(R"(the rule {} has no goal to test; give it "to", or --to X,Y)",
                                          quote(rule.name.text)));
}

std::vector<NamedPoint> Checker::points_of(std::span<const Mention> mentions) const {
    if (mentions.empty()) return level_.scene().points;
    std::vector<NamedPoint> points;
    for (const Mention& mention : mentions) {

        const auto earlier = static_cast<std::ptrdiff_t>(points.size());
        for (NamedPoint& point : points_meant(level_, mention))
            if (std::count(points.begin(), points.begin() + earlier, point) == 0)
                points.push_back(std::move(point));
    }
    return points;
}

std::vector<bool> Checker::ground_of(const Space& space) const {
    std::vector<bool> ground(space.regions.count + 1);
    for (const NamedPoint& point : landmarks_)
        ground[space.regions.at(point.at)] = true;
    ground[no_region] = false;
    return ground;
}

Finding& Checker::add(const Rule& rule, const NamedBody& body, Point at, std::string message) {
    Finding finding = finding_at(level_, body, at, std::move(message));
    finding.rule = rule.name.text;
    finding.severity = rule.severity.value_or(Severity::error);
    if (rule.name.place.line > 0) finding.place = {rule.name.place.file, rule.name.place.line};
    return findings.emplace_back(std::move(finding));
}

bool Checker::is_covered(const Rule& rule, Rect area, const NamedBody* body) const {
    const auto holds_middle = [area](Rect rect) { return rect.contains(centre_of(area)); };
    return std::any_of(rule.except.begin(), rule.except.end(), holds_middle) ||
           std::any_of(findings.begin(), findings.end(), [&](const Finding& finding) {
               return area.contains(finding.at) && finding.rule == rule.name.text &&
                      (body == nullptr || finding.body == body->name);
           });
}

std::string text_of(Point point) {
    return fmt::format("({}, {})", point.x, point.y);
}

std::string text_of(const NamedBody& body) {
    if (body.spec.empty()) return "a single pixel";
    return body.name == body.spec ? "the body " + body.name : body.name;
}

std::string text_of(const Blockage& blockage) {
    if (blockage.short_by)
        return fmt::format("the gap at {} is {} px too narrow", text_of(blockage.at), *blockage.short_by);
    return fmt::format("there is no opening, and the thinnest way through is {} px of wall from {}",
                       blockage.thickness.value_or(0), text_of(blockage.at));
}

Finding finding_at(const Level& level, const NamedBody& body, Point at, std::string message) {
    Finding finding;
    finding.message = std::move(message);
    finding.file = level.scene().file;
    finding.place = {finding.file};
    finding.body = body.name;
    finding.at = at;
    finding.area = {at.x, at.y, 1, 1};
    return finding;
}

void show_body(Finding& finding, const Body& body, Point position) {
    finding.figure = std::make_shared<Body>(body);
    finding.figure_at = position;
    finding.area = hull(finding.area, body.box_at(position));
}

void show_blockage(Finding& finding, const Blockage& blockage, const Body& body) {
    if (blockage.short_by) {
        finding.details.push_back({"short_by", *blockage.short_by});
        show_body(finding, body, blockage.position);
    } else {
        finding.details.push_back({"short_by", {}});
        finding.details.push_back({"thickness", blockage.thickness.value_or(0)});
    }
}

bool stands_for(std::string_view pattern, std::string_view name) {
    return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1)) : name == pattern;
}

NamedPoint find_point(const Level& level, const Mention& mention) {
    const Point at = level.point(mention.text, mention.place);
    const auto& points = level.scene().points;
    const bool is_named = std::any_of(points.begin(), points.end(),
                                      [&](const NamedPoint& point) { return point.name == mention.text; });
    return {is_named ? mention.text : text_of(at), at};
}

}  // namespace check

std::string to_string(Severity severity) {
    if (severity == Severity::off) return "off";
    return severity == Severity::warning ? "warning" : "error";
}

void write_fields(JsonWriter& json, const Finding& finding) {
    json.field("rule", finding.rule).field("severity", to_string(finding.severity));
    json.field("message", finding.message).field("file", finding.file).field("body", finding.body);
    json.field("at", finding.at);
    for (const Detail& detail : finding.details) {
        json.key(detail.key);
        std::visit(
            [&json]<class T>(const T& value) {
                if constexpr (std::is_same_v<T, std::monostate>) {
                    json.null();
                } else {
                    json.value(value);
                }
            },
            detail.value);
    }
    json.field("area", finding.area);
    if (!finding.route.empty()) json.field("route", finding.route);
}

}  // namespace walkbake
