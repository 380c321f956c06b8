#pragma once

#include <walkbake/check/check.hpp>

#include <map>
#include <set>

namespace walkbake {

/// Findings that a team has accepted. One is known again by its map, rule and body, and by what it is about:
/// the points of a rule, or else a place, give or take a few pixels. So other edits do not bring it back.
class Baseline {
public:
    [[nodiscard]] static Baseline read(Session& session, const std::string& path);
    /// The findings of `results` and the maps that they left out, to be kept at `path`. Maps are named
    /// relative to that.
    [[nodiscard]] static Baseline of(std::span<const CheckResult> results, const std::string& path);
    /// Those of an earlier revision, whose files lie elsewhere. It knows a map by its name alone, and one of
    /// its warnings accepts no error.
    [[nodiscard]] static Baseline of_revision(std::span<const CheckResult> results) {
        return of(results, "");
    }

    /// One finding a line, in a fixed order, so that a change is easy to review.
    void write(Output& out) const;
    /// For each of `findings`, which are those of `map`, whether it is accepted. Each entry accepts just one.
    [[nodiscard]] std::vector<bool> accepts(const CheckResult& map,
                                            std::span<const Finding* const> findings) const;
    /// Whether it knows the finding in any map, and takes it as one of a nameless map. A goal that two walls
    /// cut off is told at the second once the first is mended.
    [[nodiscard]] bool knows_anywhere(const Finding& finding) const;
    [[nodiscard]] bool accepts_unreadable(const MapSource& map) const;
    /// Whether that map of a world could be reached when the baseline was written.
    [[nodiscard]] bool saw_reached(const CheckResult& map) const;

private:
    /// A file and a map's name.
    using MapKey = std::pair<std::string, std::string>;
    /// A rule, a body and a subject.
    using Topic = std::array<std::string, 3>;

    explicit Baseline(std::string path) : path_(std::move(path)) {}

    [[nodiscard]] MapKey key_of(const std::string& file, const std::string& name) const;
    [[nodiscard]] Topic topic_of(const Finding& finding, Severity severity) const;

    std::string path_;  ///< Empty for that of a revision.
    std::map<MapKey, std::map<Topic, std::vector<Point>>> entries_;
    std::set<MapKey> unreadable_;
    std::set<MapKey> reached_;
};

}  // namespace walkbake
