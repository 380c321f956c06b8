#include "shapes.hpp"

#include <walkbake/check/baseline.hpp>
#include <walkbake/io/json_reader.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <tuple>

namespace walkbake {
namespace {

/// How far a finding may move and still be the same, in pixels.
constexpr int drift = 16;

}  // namespace

Baseline Baseline::read(Session& session, const std::string& path) {
    const Json json = Json::parse(session.read_text(path));
    json.allow_keys({"schema", "accepted", "reached"});
    if (const auto schema = json.find("schema"); schema && schema->number() != 1)
        schema->fail("this baseline comes from a later walkbake", "write it again with --write-baseline");
    const auto file_of = [&path](const Json& item) {
        return valid_utf8(path_from(path, path_beside(path, item.at("file").string())));
    };
    Baseline baseline(path);
    if (const auto reached = json.find("reached")) {
        for (const Json& item : reached->items()) {
            item.allow_keys({"file", "map"});
            baseline.reached_.emplace(file_of(item), item.at("map").string());
        }
    }
    for (const Json& item : json.at("accepted").items()) {
        item.allow_keys({"file", "map", "rule", "body", "subject", "at"});
        const auto subject = item.find("subject");
        baseline.entries_.push_back({file_of(item), item.at("map").string(), item.at("rule").string(),
                                     item.at("body").string(), subject ? subject->string() : "",
                                     item.at("at").point()});
    }
    return baseline;
}

Baseline Baseline::of(std::span<const CheckResult> results, const std::string& path) {
    Baseline baseline(path);
    for (const CheckResult& result : results) {
        const std::string file = valid_utf8(path_from(path, result.file));
        if (result.is_reached) baseline.reached_.emplace(file, valid_utf8(result.name));
        for (const Finding& finding : result.findings)
            baseline.entries_.push_back({file, valid_utf8(result.name), finding.rule,
                                         valid_utf8(finding.body), valid_utf8(finding.subject), finding.at});
    }
    const auto order = [](const Entry& e) {
        return std::tie(e.file, e.map, e.rule, e.body, e.subject, e.at.y, e.at.x);
    };
    std::sort(baseline.entries_.begin(), baseline.entries_.end(),
              [&](const Entry& a, const Entry& b) { return order(a) < order(b); });
    return baseline;
}

void Baseline::write(Output& out) const {
    out.write("{\"schema\": 1, \"accepted\": [");
    for (const Entry& entry : entries_) {
        out.write(&entry == entries_.data() ? "\n  " : ",\n  ");
        JsonWriter json(out);
        json.begin_object().field("file", entry.file).field("map", entry.map);
        json.field("rule", entry.rule).field("body", entry.body);
        if (!entry.subject.empty()) json.field("subject", entry.subject);
        json.field("at", entry.at).end_object();
    }
    const char* before = "\n], \"reached\": [\n  ";
    for (const auto& [file, map] : reached_) {
        out.write(std::exchange(before, ",\n  "));
        JsonWriter(out).begin_object().field("file", file).field("map", map).end_object();
    }
    out.write("\n]}\n");
}

bool Baseline::saw_reached(const CheckResult& map) const {
    return reached_.contains({valid_utf8(path_from(path_, map.file)), valid_utf8(map.name)});
}

std::vector<bool> Baseline::accepts(const CheckResult& map, std::span<const Finding* const> findings) const {
    const std::string file = valid_utf8(path_from(path_, map.file));
    const std::string name = valid_utf8(map.name);
    std::vector<const Entry*> own;
    for (const Entry& entry : entries_)
        if (entry.file == file && entry.map == name) own.push_back(&entry);

    // The closest pairs match first, so that a new finding beside an old one does not take its entry.
    std::vector<std::tuple<std::int64_t, std::size_t, std::size_t>> pairs;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const Finding& finding = *findings[i];
        const std::string body = valid_utf8(finding.body);
        const std::string subject = valid_utf8(finding.subject);
        for (std::size_t j = 0; j < own.size(); ++j) {
            const Entry& entry = *own[j];
            if ((!subject.empty() || finding.area.grown(drift).contains(entry.at)) &&
                entry.subject == subject && entry.rule == finding.rule && entry.body == body)
                pairs.emplace_back(check::squared_distance(entry.at, finding.at), i, j);
        }
    }
    std::sort(pairs.begin(), pairs.end());
    std::vector<bool> is_accepted(findings.size());
    std::vector<bool> is_used(own.size());
    for (const auto& [distance, finding, entry] : pairs) {
        if (is_accepted[finding] || is_used[entry]) continue;
        is_accepted[finding] = true;
        is_used[entry] = true;
    }
    return is_accepted;
}

void Baseline::apply(CheckResult& result) const {
    std::vector<const Finding*> findings;
    for (const Finding& finding : result.findings)
        findings.push_back(&finding);
    const std::vector<bool> is_accepted = accepts(result, findings);
    std::vector<Finding> fresh;
    for (std::size_t i = 0; i < result.findings.size(); ++i)
        if (!is_accepted[i]) fresh.push_back(std::move(result.findings[i]));
    result.accepted += static_cast<int>(result.findings.size() - fresh.size());
    result.findings = std::move(fresh);
}

}  // namespace walkbake
