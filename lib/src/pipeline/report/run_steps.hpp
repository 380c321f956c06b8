#pragma once

#include <walkbake/report/runs.hpp>

/// The steps that runs of `check` and `diff` share.
namespace walkbake::report {

/// Sets the options that follow from what the run is to write. Throws if it cannot write that.
void prepare(CheckRun& run);

/// The report of one world, once the pictures and the page that `run` asks for are written.
[[nodiscard]] CheckReport illustrated(const World& world, const CheckRun& run, WorldCheck check);

/// The pages of several lone maps, once `report` is settled. Each tells of all the bad input of the run.
void write_lone_pages(Session& session, std::span<const WorldSource> sources, const CheckRun& run,
                      CheckReport& report);

/// Call it after the last of `sources`. What other commands only warn of keeps a check from proving anything,
/// so it is told once, as an error.
void settle_doubts(Session& session, std::span<const WorldSource> sources, CheckReport& report);

}  // namespace walkbake::report
