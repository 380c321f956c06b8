// How the time and memory of each command grow when its job is ten times as large.
// Usage: scale [WORDS]   runs just the commands with WORDS in them, and prints their times and sizes too.

#include "harness/harness.hpp"
#include "levels.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <span>

namespace walkbake::bench {
namespace {

/// Run in a level's folder.
constexpr const char* usual_commands[] = {
    "mask walls.png -o out.png",
    "info level.json",
    "init walls.png -o out.level.json --force",
    "bake level.json -o out.wbk -o out.json -o out.csv",
    "bake walls.png --body ellipse:56x40 --picture out.png",
    "bake level.json --index -o out.wbk",
    "bake level.json -o out.svg",
    "path level.json --from start --to goal --smooth",
    "path level.wbk --queries queries.txt",
    "field level.json --to goal -o out.json",
    "collide walls.png moved.png --rotate-b 30",
    "hit walls.png --point 80,80",
    "replay level.json --trace goto.json",
    "replay level.json --trace frames.json --frames",
    "replay level.json --trace crowd.json",
    "check level.json",
    "check failing.json",
    "check noise.json",
    "diff level.json moved.json",
    "view level.json -o out.html",
};

constexpr const char* pixel_commands[] = {
    "bake level.json --cell 1 -o out.wbk",
    "bake level.json --cell 1 -o out.map",
    "path level.json --cell 1 --from start --to goal",
    "replay level.json --cell 1 --trace goto.json",
    "check level.json --cell 1",
    "field level.json --cell 1 --to goal",
};

/// The least time and memory of several runs. A virtual machine may take longer to back fresh pages than the
/// command takes to run, and the later runs reuse them. One run is enough for a long command.
Usage usage_of(const std::string& folder, std::string_view command) {
    require_agreement(chdir(folder.c_str()) == 0, "cannot enter " + folder);
    std::vector<std::string> words;
    for (const std::string_view word : split(command, " "))
        words.emplace_back(word);
    words.insert(words.end(), {"--threads", "1"});
    Usage least = run_walkbake(words);
    for (int round = 1; round < 5 && round * least.processor < 10; ++round) {
        const Usage usage = run_walkbake(words);
        least.processor = std::min(least.processor, usage.processor);
        least.peak_bytes = std::min(least.peak_bytes, usage.peak_bytes);
    }
    const int verdict = command.find("failing") == command.npos ? 0 : 1;
    require_agreement(least.status == verdict, fmt::format("the verdict of {}", command));
    return least;
}

void compare(std::span<const char* const> all_commands, int small_side, int large_side,
             const std::string& filter) {
    std::vector<std::string> commands(all_commands.begin(), all_commands.end());
    std::erase_if(commands,
                  [&](const std::string& command) { return command.find(filter) == std::string::npos; });
    if (commands.empty()) return;
    const std::string small = write_level(small_side);
    const std::string large = write_level(large_side);
    const double growth = 1.0 * large_side * large_side / small_side / small_side;
    print_heading(
        fmt::format("From a {}² map to a {}² one: 1 is in step with the job", small_side, large_side));
    // A larger job no longer fits the processor's caches, so even linear work comes out somewhat above 1.
    const Target in_step = at_most(1.25);
    for (const std::string& command : commands) {
        const Usage before = usage_of(small, command);
        const Usage after = usage_of(large, command);
        const double memory = static_cast<double>(after.peak_bytes) / static_cast<double>(before.peak_bytes);
        print_row("`" + command + "`", "growth of time", after.processor / before.processor / growth,
                  in_step);
        print_row("`" + command + "`", "growth of peak memory", memory / growth, in_step);
        if (filter.empty()) continue;
        fmt::print(stderr, "{:.3f} s and {} MB, then {:.3f} s and {} MB\n", before.processor,
                   before.peak_bytes >> 20, after.processor, after.peak_bytes >> 20);
    }
}

}  // namespace
}  // namespace walkbake::bench

int main(int argc, char** argv) {
    using namespace walkbake::bench;
    const std::string filter = argc > 1 ? argv[1] : "";
    compare(usual_commands, 4096, 12928, filter);
    compare(pixel_commands, 5120, 16384, filter);
}
