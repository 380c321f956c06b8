#pragma once

#include <walkbake/level/level.hpp>

namespace walkbake {

/// What the flags of `walkbake check` with these names say.
struct CheckSettings {
    LoadOptions load = {};
    std::vector<std::string> from = {};  ///< Each `X,Y` or a point's name, in a world after `MAP:`.
    std::vector<std::string> to = {};
    bool strict = false;                       ///< Warnings fail too.
    std::optional<std::string> baseline = {};  ///< A file of findings to leave out.
};

/// One thing that is wrong with a map.
struct ReportedFinding {
    std::string rule;
    Severity severity = Severity::error;
    std::string message;
    std::string file;  ///< Where the rule or the object to blame is written, or else the map's file.
    int line = 0;      ///< From 1; 0 if unknown.
    std::string map;   ///< Its name.
    Point at;          ///< The pixel to look at, as the JSON report has it.
};

struct CheckOutcome {
    bool passed = false;
    std::vector<ReportedFinding> findings = {};
    std::vector<Error> errors = {};  ///< Bad input, which fails the check. What it did not touch was checked.
    std::string json = {};           ///< The report that `walkbake check` prints.
};

/// Does what `walkbake check` does with a world file, or with maps and folders. It writes no file, and leaves
/// its notes and warnings in `session`. Throws an `Error` only if `files` is empty or the baseline is bad.
[[nodiscard]] CheckOutcome check_files(Session& session, std::span<const std::string> files,
                                       const CheckSettings& settings = {});

}  // namespace walkbake
