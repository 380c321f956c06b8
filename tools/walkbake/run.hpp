#pragma once

#include "options.hpp"

#include <walkbake/io/json_writer.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/report/findings.hpp>

#include <chrono>

namespace walkbake::cli {

/// The options that every command has.
struct RunOptions {
    std::optional<std::string> report;
    std::optional<std::string> depfile;
    std::optional<int> threads;
    bool timings = false;

    void declare(Options& options);
};

/// A reader that stops early ends `produce` quietly.
void write_standard_output(const std::function<void(Output&)>& produce);

class ProgressLine;

/// One run of a command: its session, and the way to its report.
class Run {
public:
    explicit Run(RunOptions options);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    /// Prints the messages that are left, so that warnings come before an error.
    ~Run();

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const RunOptions& options() const { return options_; }

    /// Has `produce` write the whole report, to standard output or the `--report` file. Call it once, after
    /// the work that can fail. Throws instead if a flag was idle in every map.
    void report_to(const std::function<void(Output&)>& produce);
    /// Writes one line of a report: `"schema"`, what `fields` adds, and the timings if they were asked for.
    void report_line(JsonWriter& json, const std::function<void(JsonWriter&)>& fields) const;
    /// A report of one line.
    void report(const std::function<void(JsonWriter&)>& fields);
    /// The same for a command whose words say it all. A terminal gets no JSON, unless a flag asks for it.
    void report_for_programs(const std::function<void(JsonWriter&)>& fields);

    /// Notes for `--timings` that the stage called `name` has just ended. For the main thread.
    void lap(std::string name);
    /// Prints the session's messages so far on standard error.
    void print_messages();
    /// Prints `lines` and those messages together, the gravest first.
    void print_sorted(std::vector<ReportLine> lines);
    /// Writes the depfile and puts every file in place.
    void finish();

private:
    using Clock = std::chrono::steady_clock;

    void refuse_idle_flags();

    RunOptions options_;
    std::shared_ptr<ProgressLine> progress_;  ///< None unless standard error is a terminal.
    Session session_;
    Clock::time_point start_ = Clock::now();
    std::vector<std::pair<std::string, Clock::time_point>> laps_;
};

}  // namespace walkbake::cli
