#include "harness.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <limits>

namespace walkbake::bench {
namespace {

double now(Clock clock) {
    timespec time{};
    clock_gettime(clock == Clock::wall ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double seconds(timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

[[noreturn]] void give_up(const std::string& why) {
    fmt::print(stderr, "benchmark failed: {}\n", why);
    std::exit(1);
}

struct ScratchFolder {
    std::string path = std::filesystem::temp_directory_path() / "walkbake-bench-XXXXXX";

    ScratchFolder() {
        if (mkdtemp(path.data()) == nullptr) give_up("cannot make " + path);
    }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
};

}  // namespace

std::vector<double> best_times(const std::vector<std::function<void()>>& jobs, int rounds, Clock clock) {
    std::vector<double> best(jobs.size(), std::numeric_limits<double>::infinity());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            const double start = now(clock);
            jobs[i]();
            best[i] = std::min(best[i], now(clock) - start);
        }
    }
    return best;
}

Usage run_program(const std::vector<std::string>& words, const std::string& output, bool is_quiet) {
    std::vector<char*> argv;
    for (const std::string& word : words)
        argv.push_back(const_cast<char*>(word.c_str()));
    argv.push_back(nullptr);

    const double start = now(Clock::wall);
    const pid_t child = fork();
    if (child == 0) {
        dup2(open(output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666), STDOUT_FILENO);
        if (is_quiet) dup2(STDOUT_FILENO, STDERR_FILENO);
        execvp(argv[0], argv.data());
        _exit(127);
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status)) give_up(words[0] + " died");
    return {WEXITSTATUS(status), now(Clock::wall) - start, seconds(usage.ru_utime) + seconds(usage.ru_stime),
            std::int64_t{usage.ru_maxrss} * 1024};
}

Usage run_walkbake(std::vector<std::string> arguments, const std::string& output) {
    arguments.insert(arguments.begin(), WALKBAKE_PROGRAM);
    const Usage usage = run_program(arguments, output);
    if (usage.status > 1) give_up("walkbake " + arguments[1] + " refused its input");
    return usage;
}

Usage run_walkbake_quietly(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), WALKBAKE_PROGRAM);
    return run_program(arguments, "/dev/null", true);
}

void run_apart(const std::function<void()>& job) {
    const pid_t child = fork();
    if (child == 0) {
        job();
        _exit(0);
    }
    waitpid(child, nullptr, 0);
}

std::string scratch_path(const std::string& name) {
    static const ScratchFolder folder;
    return folder.path + "/" + name;
}

std::optional<std::string> data_path(const std::string& name) {
    const char* folder = std::getenv("WALKBAKE_DATA");
    if (folder == nullptr) return std::nullopt;
    return std::string(folder) + "/" + name;
}

void print_heading(const std::string& title) {
    fmt::print("\n### {}\n\n| Work | Measure | Ratio | Target |\n|---|---|--:|---|\n", title);
}

void print_row(const std::string& work, const std::string& measure, double ratio, Target target) {
    std::string verdict;
    if (target.kind != Target::Kind::none) {
        const bool floor = target.kind == Target::Kind::at_least;
        const bool met = floor ? ratio >= target.value : ratio <= target.value;
        verdict = fmt::format("{} {}{}", floor ? "≥" : "≤", target.value, met ? "" : ", **missed**");
    }
    fmt::print("| {} | {} | {:.{}f} | {} |\n", work, measure, ratio,
               ratio < 10    ? 2
               : ratio < 100 ? 1
                             : 0,
               verdict);
    std::fflush(stdout);
}

void require_agreement(bool agree, const std::string& what) {
    if (!agree) give_up("the answers differ: " + what);
}

}  // namespace walkbake::bench
