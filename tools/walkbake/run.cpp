#include "run.hpp"

#include "progress_line.hpp"
#include "terminal.hpp"

#include <walkbake/export/depfile.hpp>
#include <walkbake/io/streams.hpp>
#include <walkbake/platform/process.hpp>

#include <algorithm>

namespace walkbake::cli {
namespace {

ProgressSink sink_for(const std::shared_ptr<ProgressLine>& line) {
    if (!line) return {};
    return [line](std::string_view label, double done) { line->show(label, done); };
}

}  // namespace

void RunOptions::declare(Options& options) {
    options.group("Every command");
    options.text("--report", "FILE", "Write the JSON report there instead of to standard output", report);
    options.text("--depfile", "FILE", "Write a Make rule that lists every file read", depfile);
    options.integer("--threads", "N", "Use at most N threads (default, or 0: one a core)", threads, 0, 1024);
    options.flag("--timings", "Add the time of each stage to the report, in milliseconds", timings);
}

void write_standard_output(const std::function<void(Output&)>& produce) {
    write_to_descriptor(platform::standard_output, "standard output", produce);
}

Run::Run(RunOptions options)
    : options_(std::move(options)),
      progress_(platform::is_terminal(platform::standard_error) ? std::make_shared<ProgressLine>() : nullptr),
      session_(options_.threads.value_or(0) > 0 ? *options_.threads : platform::processor_count(),
               sink_for(progress_)) {}

Run::~Run() {
    print_messages();
}

void Run::refuse_idle_flags() {
    if (const std::vector<Error> idle = session_.take_idle_flags(); !idle.empty()) throw Error(idle.front());
}

void Run::report_to(const std::function<void(Output&)>& produce) {
    print_messages();
    refuse_idle_flags();
    if (options_.report && *options_.report != "-") return session_.write(*options_.report, produce);
    session_.check_outputs();
    write_standard_output(produce);
}

void Run::report_line(JsonWriter& json, const std::function<void(JsonWriter&)>& fields) const {
    json.begin_object().field("schema", 1);
    fields(json);
    if (options_.timings) {
        using Milliseconds = std::chrono::duration<double, std::milli>;
        json.key("timings").begin_object();
        Clock::time_point last = start_;
        for (const auto& [name, end] : laps_)
            json.field(name, Milliseconds(end - std::exchange(last, end)).count());
        json.field("total", Milliseconds(Clock::now() - start_).count()).end_object();
    }
    json.end_object().end_line();
}

void Run::report(const std::function<void(JsonWriter&)>& fields) {
    report_to([&](Output& out) {
        JsonWriter json(out);
        report_line(json, fields);
    });
}

void Run::report_for_programs(const std::function<void(JsonWriter&)>& fields) {
    if (options_.report || options_.timings || !platform::is_terminal(platform::standard_output))
        return report(fields);
    print_messages();
    refuse_idle_flags();
    session_.check_outputs();
}

void Run::lap(std::string name) {
    laps_.emplace_back(std::move(name), Clock::now());
}

void Run::print_messages() {
    if (progress_) progress_->clear();
    for (const std::string& message : session_.take_messages())
        print_line(line_of_message(message));
}

void Run::print_sorted(std::vector<ReportLine> lines) {
    if (progress_) progress_->clear();
    for (const std::string& message : session_.take_messages())
        lines.push_back(line_of_message(message));
    std::stable_sort(lines.begin(), lines.end(),
                     [](const ReportLine& a, const ReportLine& b) { return a.kind < b.kind; });
    for (const ReportLine& line : lines)
        print_line(line);
}

void Run::finish() {
    if (options_.depfile) {
        const std::vector<std::string> targets = session_.outputs();
        session_.write(*options_.depfile,
                       [&](Output& out) { write_depfile(out, targets, session_.inputs()); });
    }
    session_.commit();
}

}  // namespace walkbake::cli
