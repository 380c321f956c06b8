#pragma once

#include <walkbake/check/check.hpp>

#include <set>

namespace walkbake {

/// Findings that a team has accepted. One is known again by its map, rule and body, and by what it is about:
/// the points of a rule, or else a place, give or take a few pixels. So other edits do not bring it back.
class Baseline {
public:
    [[nodiscard]] static Baseline read(Session& session, const std::string& path);
    /// The findings of `results`, to be kept at `path`. Maps are named relative to that.
    [[nodiscard]] static Baseline of(std::span<const CheckResult> results, const std::string& path);

    /// One finding a line, in a fixed order, so that a change is easy to review.
    void write(Output& out) const;
    /// Takes the findings that it holds out of `result`, and counts them. Each entry accepts just one.
    void apply(CheckResult& result) const;
    /// For each of `findings`, which are those of `map`, whether `apply` would take it out.
    [[nodiscard]] std::vector<bool> accepts(const CheckResult& map,
                                            std::span<const Finding* const> findings) const;
    /// Whether that map of a world could be reached when the baseline was written.
    [[nodiscard]] bool saw_reached(const CheckResult& map) const;

private:
    struct Entry {
        std::string file;
        std::string map;
        std::string rule;
        std::string body;
        std::string subject;
        Point at;
    };

    explicit Baseline(std::string path) : path_(std::move(path)) {}

    std::string path_;
    std::vector<Entry> entries_;
    std::set<std::pair<std::string, std::string>> reached_;  ///< Each a file and a map.
};

}  // namespace walkbake
