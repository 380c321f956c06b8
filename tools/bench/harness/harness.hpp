#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

/// What the benchmarks share. Each prints ratios measured within one run, as rows of a Markdown table.
namespace walkbake::bench {

enum class Clock {
    processor,  ///< The processor time of all threads, which other programs disturb least.
    wall,
};

/// For each of `jobs`, the least time in seconds of `rounds` runs. They take turns, so that a busy spell
/// falls on all alike.
[[nodiscard]] std::vector<double> best_times(const std::vector<std::function<void()>>& jobs, int rounds,
                                             Clock clock = Clock::processor);

struct Usage {
    int status = 0;
    double wall = 0;       ///< Seconds.
    double processor = 0;  ///< Seconds.
    std::int64_t peak_bytes = 0;
};

/// Runs a program with its standard output in `output`, and if it `is_quiet` its standard error too. Its peak
/// memory is at least the caller's present.
Usage run_program(const std::vector<std::string>& words, const std::string& output = "/dev/null",
                  bool is_quiet = false);
/// The same for the walkbake program of this build. Ends the benchmark on exit 2.
Usage run_walkbake(std::vector<std::string> arguments, const std::string& output = "/dev/null");
/// The same without any of its output, and whatever its exit status.
Usage run_walkbake_quietly(std::vector<std::string> arguments);
/// Does `job` in a process of its own: memory that this one kept would count toward the peak of every
/// program.
void run_apart(const std::function<void()>& job);

/// A path in a temporary folder that is removed at exit.
[[nodiscard]] std::string scratch_path(const std::string& name);
/// A path in the public test data, if `WALKBAKE_DATA` is set.
[[nodiscard]] std::optional<std::string> data_path(const std::string& name);

struct Target {
    enum class Kind { none, at_least, at_most };
    Kind kind = Kind::none;
    double value = 0;
};
[[nodiscard]] inline Target at_least(double value) {
    return {Target::Kind::at_least, value};
}
[[nodiscard]] inline Target at_most(double value) {
    return {Target::Kind::at_most, value};
}

/// Starts a table.
void print_heading(const std::string& title);
/// `measure` says what `ratio` is, such as "speed against stb_image". A missed target is printed as missed.
void print_row(const std::string& work, const std::string& measure, double ratio, Target target = {});
/// Ends the benchmark with exit 1 unless walkbake and its peer agree.
void require_agreement(bool agree, const std::string& what);

}  // namespace walkbake::bench
