#pragma once

#include <walkbake/check/diff.hpp>
#include <walkbake/report/findings.hpp>

/// The steps of `check` and `diff`, from the maps that a user names to their findings and pictures.
namespace walkbake {

struct CheckRun {
    std::vector<std::string> maps;  ///< As on the command line: maps and folders, or one world.
    LoadOptions load;
    CheckOptions check;
    /// What `--from`, `--to` and their like say. It is checked if any of them is given.
    Rule stated = {{"reachable"}};
    bool strict = false;
    std::optional<std::string> baseline;      ///< A file of findings to leave out.
    std::optional<std::string> new_baseline;  ///< Where to write all findings, which accepts them.
    std::optional<std::string> pictures;      ///< A folder, for an overview of each map and close-ups.
    std::optional<std::string> picture;       ///< The pattern of a `.png` or `.dot` of the maps and links.
    std::optional<std::string> html;          ///< The pattern of the maps' pages, or of a world's.
    std::vector<std::string> load_flags;      ///< `load` as the user wrote it, for those pages.
    std::optional<std::string> page_stamp;    ///< Their `PageOptions::stamp`.
    /// If `maps` are part of a world, `run_check` moves them here and puts that world in their place.
    std::vector<std::string> given;
};

/// Bad input in a map or world is among the report's errors, so that every format can still tell of it.
[[nodiscard]] CheckReport run_check(Session& session, CheckRun run);

struct DiffRun {
    std::string before;  ///< A map, a world or a folder.
    /// Its `maps` are the same after the edit. It states no rule and has no baseline.
    CheckRun after;
    std::vector<Mention> points = {};  ///< To watch besides a map's own.
};

struct DiffOutcome {
    /// What is new, for people: each map's findings of `check`, then its losses, then its notes.
    CheckReport report;
    std::vector<Diff> maps = {};  ///< For the first of the report's maps, which are all but a world's file.
    bool is_of_one_map = false;   ///< Both revisions are a lone map, whatever it is called.
    /// By name, sorted. In a folder without a start, a map counts as reached if it is there.
    std::vector<std::string> lost = {};
    std::vector<std::string> gained = {};
    /// The report has errors, and no lost point or map accounts for them, as one does that a rule names.
    bool has_bad_input = false;
};

[[nodiscard]] DiffOutcome run_diff(Session& session, DiffRun run);
/// Those of the JSON report, into an open object.
void write_fields(JsonWriter& json, const DiffOutcome& outcome);

}  // namespace walkbake
