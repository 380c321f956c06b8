#include "shapes.hpp"

#include <walkbake/check/baseline.hpp>
#include <walkbake/io/json_reader.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <algorithm>
#include <tuple>

namespace walkbake {
namespace {

/// How far a finding may move and still be the same, in pixels.
constexpr int drift = 16;

/// Which trap is the largest, and so the `dead_end`, changes with edits elsewhere.
std::string listed_rule(const std::string& rule) {
    return rule == "dead_end" ? "trap" : rule;
}

/// Gives the entries of one topic to its findings. Near ones pair first, so that a new finding beside an old
/// one does not take its entry.
class EntryMatcher {
public:
    /// `waiting` are the numbers of those `findings` that have the topic.
    EntryMatcher(std::span<const Point> entries, std::span<const Finding* const> findings,
                 std::vector<std::size_t> waiting, std::vector<bool>& is_accepted)
        : findings_(findings), waiting_(std::move(waiting)), is_accepted_(is_accepted) {
        for (const Point at : entries)
            ++unused_[{at.y, at.x}];
    }

    void run() {
        const bool has_subject = !findings_[waiting_.front()]->subject.empty();
        pair_off([](const Finding& finding) { return Rect::at(finding.at, {1, 1}); });
        pair_off([has_subject](const Finding& finding) {
            return (has_subject ? Rect::at(finding.at, {1, 1}) : finding.area).grown(drift);
        });
        // One that has a subject is the same wherever it moves. Trying every pair would take quadratic time.
        for (std::int64_t side = drift; has_subject && !waiting_.empty() && !unused_.empty(); side *= 2)
            pair_off_in_blocks(side);
    }

private:
    using Spot = std::pair<int, int>;  ///< y and x.

    void give(Spot entry, std::size_t finding) {
        const auto found = unused_.find(entry);
        if (is_accepted_[finding] || found == unused_.end()) return;
        is_accepted_[finding] = true;
        if (--found->second == 0) unused_.erase(found);
    }

    void end_round() {
        std::erase_if(waiting_, [this](std::size_t finding) { return is_accepted_[finding]; });
    }

    /// The closest first, of the entries in the rectangle that `reach_of` gives for a finding.
    template <class ReachOf>
    void pair_off(ReachOf reach_of) {
        std::vector<std::tuple<std::int64_t, std::size_t, Spot>> pairs;
        for (const std::size_t finding : waiting_) {
            const Rect reach = reach_of(*findings_[finding]);
            auto entry = unused_.lower_bound({reach.y, reach.x});
            while (entry != unused_.end() && entry->first.first < reach.bottom()) {
                const auto [y, x] = entry->first;
                if (x < reach.x || x >= reach.right()) {
                    entry = unused_.lower_bound({x < reach.x ? y : y + 1, reach.x});
                    continue;
                }
                pairs.emplace_back(squared_distance({x, y}, findings_[finding]->at), finding, entry->first);
                ++entry;
            }
        }
        std::sort(pairs.begin(), pairs.end());
        for (const auto& [distance, finding, entry] : pairs)
            give(entry, finding);
        end_round();
    }

    /// Each finding takes any entry in its block of `side` pixels, or in one beside that.
    void pair_off_in_blocks(std::int64_t side) {
        std::map<std::pair<std::int64_t, std::int64_t>, std::vector<Spot>> blocks;
        for (const auto& [entry, count] : unused_) {
            std::vector<Spot>& block = blocks[{entry.first / side, entry.second / side}];
            block.insert(block.end(), count, entry);
        }
        for (const std::size_t finding : waiting_) {
            const Point at = findings_[finding]->at;
            for (const int dy : {0, -1, 1}) {
                for (const int dx : {0, -1, 1}) {
                    const auto block = blocks.find({at.y / side + dy, at.x / side + dx});
                    if (is_accepted_[finding] || block == blocks.end() || block->second.empty()) continue;
                    give(block->second.back(), finding);
                    block->second.pop_back();
                }
            }
        }
        end_round();
    }

    std::map<Spot, std::size_t> unused_;  ///< How many entries are left there. Never 0.
    std::span<const Finding* const> findings_;
    std::vector<std::size_t> waiting_;
    std::vector<bool>& is_accepted_;
};

}  // namespace

Baseline::MapKey Baseline::key_of(const std::string& file, const std::string& name) const {
    return {path_.empty() ? "" : valid_utf8(path_from(path_, file)), valid_utf8(name)};
}

Baseline::Topic Baseline::topic_of(const Finding& finding, Severity severity) const {
    const std::string rule = listed_rule(finding.rule);
    return {path_.empty() ? rule + " " + to_string(severity) : rule, valid_utf8(finding.body),
            valid_utf8(finding.subject)};
}

bool Baseline::knows_anywhere(const Finding& finding) const {
    return path_.empty() && (finding.rule == "reachable" || finding.rule == "unreachable");
}

Baseline Baseline::read(Session& session, const std::string& path) {
    const Json json = Json::parse(session.read_text(path));
    json.allow_keys({"schema", "accepted", "unreadable", "reached"});
    if (const auto schema = json.find("schema"); schema && schema->number() != 1)
        schema->fail("this baseline comes from a later walkbake", "write it again with --write-baseline");
    Baseline baseline(path);
    std::map<MapKey, MapKey> known;  // Each path takes a walk through the file system.
    const auto map_of = [&](const Json& item) {
        const MapKey written{item.at("file").string(), item.at("map").string()};
        const auto [key, is_new] = known.try_emplace(written);
        if (is_new) key->second = baseline.key_of(path_beside(path, written.first), written.second);
        return key->second;
    };
    const auto read_maps = [&](std::string_view key, std::set<MapKey>& maps) {
        const auto list = json.find(key);
        if (!list) return;
        for (const Json& item : list->items()) {
            item.allow_keys({"file", "map"});
            maps.insert(map_of(item));
        }
    };
    read_maps("unreadable", baseline.unreadable_);
    read_maps("reached", baseline.reached_);
    for (const Json& item : json.at("accepted").items()) {
        item.allow_keys({"file", "map", "rule", "body", "subject", "at"});
        const auto subject = item.find("subject");
        const Topic topic{listed_rule(item.at("rule").string()), item.at("body").string(),
                          subject ? subject->string() : ""};
        baseline.entries_[map_of(item)][topic].push_back(item.at("at").point());
    }
    return baseline;
}

Baseline Baseline::of(std::span<const CheckResult> results, const std::string& path) {
    Baseline baseline(path);
    for (const CheckResult& result : results) {
        const MapKey map = baseline.key_of(result.file, result.name);
        if (result.left_out_for) baseline.unreadable_.insert(map);
        if (result.is_reached) baseline.reached_.insert(map);
        for (const Finding& finding : result.findings) {
            auto& topics = baseline.entries_[baseline.knows_anywhere(finding) ? MapKey() : map];
            topics[baseline.topic_of(finding, finding.severity)].push_back(finding.at);
            // An error that has become a warning is not new.
            if (path.empty() && finding.severity == Severity::error)
                topics[baseline.topic_of(finding, Severity::warning)].push_back(finding.at);
        }
    }
    for (auto& [map, topics] : baseline.entries_)
        for (auto& [topic, places] : topics)
            std::sort(places.begin(), places.end(),
                      [](Point a, Point b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); });
    return baseline;
}

void Baseline::write(Output& out) const {
    const char* before = "\n  ";
    const auto begin_line = [&](JsonWriter& json, const MapKey& map) -> JsonWriter& {
        out.write(std::exchange(before, ",\n  "));
        return json.begin_object().field("file", map.first).field("map", map.second);
    };
    out.write("{\"schema\": 1, \"accepted\": [");
    for (const auto& [map, topics] : entries_) {
        for (const auto& [topic, places] : topics) {
            const auto& [rule, body, subject] = topic;
            for (const Point at : places) {
                JsonWriter json(out);
                begin_line(json, map).field("rule", rule).field("body", body);
                if (!subject.empty()) json.field("subject", subject);
                json.field("at", at).end_object();
            }
        }
    }
    const auto write_maps = [&](const char* opening, const std::set<MapKey>& maps) {
        before = opening;
        for (const MapKey& map : maps) {
            JsonWriter json(out);
            begin_line(json, map).end_object();
        }
    };
    write_maps("\n], \"unreadable\": [\n  ", unreadable_);
    write_maps("\n], \"reached\": [\n  ", reached_);
    out.write("\n]}\n");
}

bool Baseline::saw_reached(const CheckResult& map) const {
    return reached_.contains(key_of(map.file, map.name));
}

bool Baseline::accepts_unreadable(const MapSource& map) const {
    return !unreadable_.empty() && unreadable_.contains(key_of(map.files.front(), map.name));
}

std::vector<bool> Baseline::accepts(const CheckResult& map, std::span<const Finding* const> findings) const {
    std::vector<bool> is_accepted(findings.size());
    const auto topics = entries_.find(key_of(map.file, map.name));
    if (topics == entries_.end()) return is_accepted;
    std::map<Topic, std::vector<std::size_t>> by_topic;
    for (std::size_t i = 0; i < findings.size(); ++i)
        by_topic[topic_of(*findings[i], findings[i]->severity)].push_back(i);
    for (auto& [topic, numbers] : by_topic)
        if (const auto entries = topics->second.find(topic); entries != topics->second.end())
            EntryMatcher(entries->second, findings, std::move(numbers), is_accepted).run();
    return is_accepted;
}

}  // namespace walkbake
