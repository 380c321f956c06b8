// Runs that are cut short, by a signal or a reader, and what they leave.
#include "support/catch.hpp"
#include "support/program.hpp"

#include <fmt/format.h>

#include <csignal>
#include <filesystem>

namespace walkbake::test {
namespace {

/// A folder with a map whose two halves are sealed from each other.
struct Halves : Folder {
    Halves() {
        Bitmap solid({600, 600});
        fill(solid, {300, 0, 8, 600});
        write_png("a.png", solid);
    }
};

constexpr auto closed_pipe_as_3 = "mkfifo pipe; : <pipe & exec 3>pipe; wait; ";

}  // namespace

TEST_CASE("a closed pipe on any output loses neither the verdict nor the other files") {
    const std::string output = GENERATE("--markdown /dev/stdout >&3", "--sarif /dev/stderr 2>&3",
                                        "--report /dev/stdout >&3", "--github >&3 2>&3", "2>&-");
    CAPTURE(output);
    const Halves folder;
    const Outcome outcome =
        shell(folder, closed_pipe_as_3 +
                          ("walkbake check a.png --body 4x4 --from 9,9 --to 500,9 --junit j.xml " + output));
    CHECK(outcome.status == 1);
    CHECK(folder.read("j.xml") == Containing{"failures=\"1\""});
}

TEST_CASE("a request to stop leaves no temporary file", "[posix]") {
    const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP);
    const Halves folder;
    // The last output is a pipe that nobody drains, so the run stands still with the others written. It runs
    // in the foreground, since a shell's background jobs ignore SIGINT.
    const Outcome outcome =
        shell(folder,
              "mkfifo pipe.csv; { exec 3<pipe.csv; ls -A out >before; kill -" + std::to_string(signal) +
                  " $(cat pid); while kill -0 $(cat pid); do sleep 0.05; done; } &\n"
                  "sh -c 'echo $$ >pid; exec env --default-signal walkbake bake a.png --cell 1 -o out/a.wbk "
                  "-o out/a.json -o pipe.csv'");
    CHECK(outcome.status == 128 + signal);
    CHECK(folder.read("before") == Containing{".tmp"});
    CHECK(files_in(folder / "out").empty());
}

TEST_CASE("a request to stop during the renames leaves every output new", "[posix]") {
    constexpr int maps = 400;
    const Folder folder;
    for (int i = 0; i < maps; ++i) {
        folder.write(fmt::format("maps/{:03}.pbm", i), "P1 2 1 0 1");
        folder.write(fmt::format("out/{:03}.csv", i), "");
    }
    // The signal follows the first rename at once.
    shell(folder, "walkbake bake maps --each --solid dark --cell 1 -o 'out/{name}.csv' >/dev/null & "
                  "until [ -s out/000.csv ] || ! kill -0 $!; do :; done; kill $!; wait");
    const std::vector<std::string> files = files_in(folder / "out");
    CHECK(files.size() == maps);
    CHECK(
        std::all_of(files.begin(), files.end(), [](const auto& file) { return read_file(file) == "0,1\n"; }));
}

TEST_CASE("a later run clears the temporary files of a killed one, and nothing else", "[posix]") {
    const Halves folder;
    const std::vector<std::string> others{".walkbake-1-notes.tmp", ".walkbake-4194304-1f-0-e15e.tmp",
                                          "a.tmp"};
    for (const std::string& name : others)
        folder.write("out/" + name, "");
    folder.write("out/.walkbake-1-1f-0-e15e.tmp", "");
    const std::string other_run = "walkbake bake a.png -o out/b.wbk >/dev/null; ls -A out | grep -c tmp; ";
    // As above, the first run stands still with two outputs written.
    const Outcome outcome = shell(
        folder, "touch -t 200101010000 out/.walkbake-1-* out/a.tmp; mkfifo pipe.csv; "
                "walkbake bake a.png --cell 1 -o out/a.wbk -o out/a.json -o pipe.csv & exec 3<pipe.csv; " +
                    other_run + "kill -9 $!; wait; " + other_run);
    CHECK(outcome.out == "5\n3\n");
    for (const std::string& name : others)
        CHECK(exists(folder / ("out/" + name)));
}

TEST_CASE("control characters in file names do not reach the terminal", "[posix]") {
    const Halves folder;
    const std::string name = "a\x1B[2J\a\r\n\x7F\u009Bz";
    folder.write("maps/" + name + ".png", folder.read("a.png"));
    folder.write("maps/" + name + "2.png", "no image");
    folder.write_png("blank/" + name + ".png", Bitmap({8, 8}));
    for (const std::string command :
         {"mask maps --each", "mask blank --each", "check maps --each --from 9,9 --to 500,9 --github",
          "path maps/*z.png --from 9,9 --to 500,9", "init maps/*z.png", "bake a.png -o maps/*z.png --index",
          "diff a.png maps/*z2.png", "bake a.png --$(ls blank | head -1)"}) {
        CAPTURE(command);
        const Outcome outcome = shell(folder, "walkbake " + command);
        REQUIRE_FALSE(outcome.err.empty());
        for (const std::string_view control : {"\x1B", "\a", "\r", "\x7F", "\u009B", "\n  z"})
            CHECK((outcome.out + outcome.err).find(control) == std::string::npos);
    }
}

TEST_CASE("an output that is a link to a missing file keeps the link", "[posix]") {
    const Halves folder;
    REQUIRE(shell(folder, "ln -s baked/a.wbk via; ln -s via a.wbk; walkbake bake a.png -o a.wbk").status ==
            0);
    CHECK(std::filesystem::is_symlink(folder / "a.wbk"));
    CHECK(std::filesystem::is_symlink(folder / "via"));
    CHECK(exists(folder / "baked/a.wbk"));
    CHECK(shell(folder, "ln -s loop.wbk loop.wbk; walkbake bake a.png -o loop.wbk").status == 2);
}

TEST_CASE("an endless line of queries is refused by its limit") {
    const Halves folder;
    const Outcome outcome = shell(folder, "yes 1 | tr -d '\\n' | walkbake path a.png --queries -");
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Containing{"a line passes 16 MiB"});
}

TEST_CASE("an endless pipe is refused by its limit, however little memory there is", "[long]") {
    const Halves folder;
    // Queries that start with the mark of UTF-16 are read to their end, like an image.
    for (const std::string command : {"mask /dev/stdin", "path a.png --threads 1 --queries -"}) {
        const Outcome outcome =
            shell(folder, "ulimit -v 400000; { printf '\\377\\376'; cat /dev/zero; } | walkbake " + command);
        CHECK(outcome.status == 2);
        CHECK(outcome.err == Containing{"the stream passes 1 GiB"});
    }
}

}  // namespace walkbake::test
