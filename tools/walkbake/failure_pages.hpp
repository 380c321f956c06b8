#pragma once

#include <walkbake/report/runs.hpp>

/// An old page would show a verdict that no longer holds, so a run that cannot make a new one replaces it.
namespace walkbake::cli {

/// Puts `errors` there at once, since the session of a run that has failed may never be committed.
void withdraw_page(const std::string& path, std::span<const Error> errors, bool is_watched);

/// Shows the bad input of `report` on each page that `run` asks for and `session` has not written.
void write_failure_pages(Session& session, const CheckRun& run, const CheckReport& report);

/// Shows `error`, which has ended `run`, on those of its pages that an earlier run has left.
void withdraw_pages(Session& session, const CheckRun& run, const Error& error);

}  // namespace walkbake::cli
