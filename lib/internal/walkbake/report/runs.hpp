#pragma once

#include <walkbake/report/findings.hpp>

#include <functional>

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
    /// If `maps` are part of a world, `run_check` moves them here and puts that world in their place.
    std::vector<std::string> given;
};

/// Bad input in a map or world is among the report's errors, so that every format can still tell of it.
[[nodiscard]] CheckReport run_check(Session& session, CheckRun run);

struct DiffRun {
    std::string before;  ///< A map, a world or a folder.
    std::string after;
    LoadOptions load;
    std::vector<Mention> points;  ///< To watch besides a map's own.
    std::optional<std::string> picture;
};

struct DiffOutcome {
    bool is_ok = true;
    CheckReport report;
    std::function<void(JsonWriter&)> write_fields;  ///< Those of the JSON report.
};

[[nodiscard]] DiffOutcome run_diff(Session& session, DiffRun run);

}  // namespace walkbake
