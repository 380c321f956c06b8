// Runs that are cut short, by a signal or a reader, and what they leave.
#include "support/catch.hpp"
#include "support/program.hpp"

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
