// How the time and memory of each command grow when its job is ten times as large.
// Usage: scale [WORDS]   runs just the commands or tables with WORDS in them, and prints their times and
// sizes too.

#include "growth.hpp"
#include "harness/harness.hpp"
#include "levels.hpp"

#include <walkbake/io/output.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <span>

namespace walkbake::bench {

extern const Growth accepted_links, misspelt_maps, misspelt_points, maps_without_art, terrain_rules,
    maps_with_rules;

namespace {

constexpr const Growth* growths[] = {&accepted_links,   &misspelt_maps, &misspelt_points,
                                     &maps_without_art, &terrain_rules, &maps_with_rules};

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
Usage usage_of(const std::string& folder, const Growth::Command& command) {
    require_agreement(chdir(folder.c_str()) == 0, "cannot enter " + folder);
    std::vector<std::string> words;
    for (const std::string_view word : split(command.words, " "))
        words.emplace_back(word);
    words.insert(words.end(), {"--threads", "1"});
    Usage least = run_walkbake_quietly(words);
    for (int round = 1; round < 5 && round * least.processor < 10; ++round) {
        const Usage usage = run_walkbake_quietly(words);
        least.processor = std::min(least.processor, usage.processor);
        least.peak_bytes = std::min(least.peak_bytes, usage.peak_bytes);
    }
    require_agreement(least.status == command.status, "the verdict of " + command.words);
    return least;
}

/// Runs `command` in both folders, of which the second holds a job `growth` times as large.
void compare(const Growth::Command& command, const std::string& small, const std::string& large,
             double growth, Target target, bool prints_usage) {
    const Usage before = usage_of(small, command);
    const Usage after = usage_of(large, command);
    const double memory = static_cast<double>(after.peak_bytes) / static_cast<double>(before.peak_bytes);
    print_row("`" + command.words + "`", "growth of time", after.processor / before.processor / growth,
              target);
    print_row("`" + command.words + "`", "growth of peak memory", memory / growth, target);
    if (prints_usage)
        fmt::print(stderr, "{:.3f} s and {} MB, then {:.3f} s and {} MB\n", before.processor,
                   before.peak_bytes >> 20, after.processor, after.peak_bytes >> 20);
}

void compare_sides(std::span<const char* const> all_commands, int small_side, int large_side,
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
    for (const std::string& command : commands)
        compare({command, command.find("failing") == command.npos ? 0 : 1}, small, large, growth,
                at_most(1.25), !filter.empty());
}

std::string write_input(const Growth& growth, int count) {
    std::string folder = scratch_path(fmt::format("{} {}", count, growth.things));
    run_apart([&] {
        Session session;
        for (const auto& file : growth.files(count))
            session.write(folder + "/" + file.first, [&](Output& out) { out.write(file.second); });
        session.commit();
    });
    return folder;
}

void compare_counts(const Growth& growth, const std::string& filter) {
    const std::string title = fmt::format("From {} {} to {}: 1 is in step with the count", growth.count,
                                          growth.things, 10 * growth.count);
    if (title.find(filter) == title.npos) return;
    const std::string small = write_input(growth, growth.count);
    const std::string large = write_input(growth, 10 * growth.count);
    print_heading(title);
    for (const Growth::Command& command : growth.commands)
        compare(command, small, large, 10, at_most(1.5), !filter.empty());
}

}  // namespace
}  // namespace walkbake::bench

int main(int argc, char** argv) {
    using namespace walkbake::bench;
    const std::string filter = argc > 1 ? argv[1] : "";
    compare_sides(usual_commands, 4096, 12928, filter);
    compare_sides(pixel_commands, 5120, 16384, filter);
    for (const Growth* growth : growths)
        compare_counts(*growth, filter);
}
