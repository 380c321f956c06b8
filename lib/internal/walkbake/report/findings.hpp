#pragma once

#include <walkbake/check/check.hpp>

/// Findings for people and for CI systems. In every format, a user's names stay text.
namespace walkbake {

/// The results of one run, in the order of its maps.
struct CheckReport {
    std::vector<CheckResult> maps;
    bool strict = false;  ///< Warnings fail too.
    std::optional<WorldSummary> world = {};
    std::string picture = {};               ///< Of the whole world, once one is written.
    bool is_diff = false;                   ///< What is `accepted` is what the earlier revision has too.
    std::vector<Proof> proofs = {Proof()};  ///< One for each world.

    [[nodiscard]] bool fails(const Finding& finding) const {
        return strict ? !finding.is_note : finding.severity == Severity::error;
    }
    [[nodiscard]] bool is_ok(const CheckResult& map) const;
    [[nodiscard]] bool is_ok() const;
    [[nodiscard]] bool has_bad_input() const;
};

/// The fields of a command's JSON report, into an open object.
void write_fields(JsonWriter& json, const CheckReport& report);

/// What is told of one finding or error, as a compiler would.
struct ReportLine {
    /// The gravest first. A remark has no label.
    enum class Kind { bad_input, error, warning, note, remark };

    Kind kind = Kind::remark;
    std::string prefix;  ///< That of its place.
    std::string text;    ///< Bad input may go on with the line at fault and a caret.
};

/// Such as `warning: `.
[[nodiscard]] std::string_view label_of(ReportLine::Kind kind);
/// The notes first, and then map by map.
[[nodiscard]] std::vector<ReportLine> lines_of(const CheckReport& report);
/// `2 errors and 1 warning in 3 maps`, and what was left out.
[[nodiscard]] std::string summary_of(const CheckReport& report);
/// For a report that is ok: `4 maps, 6 doors and 3 goals: the game can always be finished`.
[[nodiscard]] std::string proof_of(const CheckReport& report);

/// Those lines and their summary, for a log. Nothing if there are none.
void write_lines(Output& out, const CheckReport& report);
/// Workflow commands, which GitHub Actions shows on a pull request's files.
void write_annotations(Output& out, const CheckReport& report);
/// A suite for each map, and a case for each finding and each rule that passed.
void write_junit(Output& out, const CheckReport& report);
/// SARIF 2.1.0.
void write_sarif(Output& out, const CheckReport& report);
/// For a pull request. `path` is where it will lie, for the links to pictures.
void write_markdown(Output& out, const CheckReport& report, const std::string& path);

/// Writes an overview of `map` to `stem`.png and a close-up of each finding beside it, and notes their paths
/// in `result`.
void write_pictures(const World& world, std::size_t map, CheckResult& result, const std::string& stem);
/// Has the session remove those that an earlier check of `worlds` wrote in `folder`, and this one has not.
void remove_old_pictures(Session& session, const std::string& folder, std::span<const WorldSource> worlds,
                         const CheckReport& report);

}  // namespace walkbake
