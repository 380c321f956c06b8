// What every command shares: usage, reports, and outputs that are never half written.
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

#include <walkbake/io/strings.hpp>

namespace walkbake::test {

namespace {

/// A folder with a map, and an output of an earlier run.
struct Project : Folder {
    Project() {
        Random random(9);
        write_png("a.png", random_map(random, {600, 600}, 40).solid);
        write("old.json", "old");
    }

    bool is_untouched() const { return read("old.json") == "old" && files_in(path()).size() == 2; }
};

}  // namespace

TEST_CASE("every command has help with an example") {
    const Folder folder;
    CHECK(run(folder, {"--version"}).out.starts_with("walkbake 0."));
    const std::string overview = run(folder, {"--help"}).out;
    const std::size_t start = overview.find("Commands:\n") + 10;
    const std::string list = overview.substr(start, overview.find("\n\n", start) - start);
    CHECK(split(list, "\n").size() >= 4);
    for (const std::string_view line : split(list, "\n")) {
        const std::string name(split(line, " ").front());
        const Outcome help = run(folder, {name, "--help"});
        CHECK(help.status == 0);
        CHECK(help.out == Containing{"\n  walkbake " + name + " "});
    }
}

TEST_CASE("bad usage is exit 2 with a remedy") {
    const Project project;
    const auto [words, message] = GENERATE(table<std::string, std::string>({
        {"", "Usage:"},
        {"bak a.png", "did you mean \"bake\"?"},
        {"bake", "MAP is missing"},
        {"bake a.png --tolerence 3", "did you mean \"--tolerance\"?"},
        {"bake a.png --cell", "--cell"},
        {"bake a.png --cell 0", "--cell: \"0\" will not do; write a whole number from 1 to 65535"},
        {"bake a.png --cell 4 --cell 8", "more than once"},
        {"bake a.png --body 4097x1", "from 1 to 4096"},
        {"bake a.png --cell-rule coverage:101", "coverage:P"},
        {"bake a.png -o old.json -o b.gif", "b.gif"},
        {"bake a.png b.map -o old.json", "{name}"},
        {"bake b.png -o old.json", "b.png: cannot be read"},
    }));
    const Outcome outcome = shell(project, "walkbake " + words);
    CAPTURE(words);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(outcome.err == Containing{message});
    CHECK(project.is_untouched());
}

TEST_CASE("a file may have any name, or be a pipe") {
    const Project project;
    const std::string report = run(project, {"mask", "a.png"}).out;
    for (const std::string name : {"[a,b]", "-x.png", "карта 1.JPG"}) {
        project.write(name, project.read("a.png"));
        CHECK(run(project, {"mask", "--", name}).out == report);
    }
    CHECK(shell(project, "cat a.png | walkbake mask /dev/stdin").out == report);
}

TEST_CASE("a report can go to a file, and has times only on request") {
    const Project project;
    const Outcome outcome = run(project, {"bake", "a.png", "--report", "old.json"});
    CHECK(outcome.out.empty());
    CHECK(project.read("old.json") == run(project, {"bake", "a.png", "--threads", "1"}).out);
    CHECK(run(project, {"bake", "a.png", "--timings"}).json().at("timings").at("total").number() > 0);
}

TEST_CASE("a fault in writing loses nothing") {
    const Project project;
    const std::string art = project.read("a.png");
    const auto [command, message] = GENERATE(table<std::string, std::string>({
        {"walkbake bake a.png -o old.json >/dev/full", "free some disk space"},
        {"walkbake bake a.png -o old.json -o a.png/b.wbk", "a.png/b.wbk: cannot be written"},
        {"walkbake bake a.png -o old.json --picture ./a.png", "also an input"},
        {"walkbake mask a.png --report a.png", "also an input"},
    }));
    const Outcome outcome = shell(project, command);
    CAPTURE(command);
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Containing{message});
    CHECK(project.is_untouched());
    CHECK(project.read("a.png") == art);
}

TEST_CASE("a limit on the size of files loses nothing", "[posix]") {
    const Project project;
    const Outcome outcome = shell(project, "ulimit -f 8; walkbake bake a.png --cell 1 -o old.json");
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Containing{"old.json: cannot be written"});
    CHECK(project.is_untouched());
}

TEST_CASE("a kill in mid-run leaves the old output") {
    const Project project;
    // The second output is a pipe that is read only in part, so the run stands still with the first one
    // written.
    const Outcome outcome =
        shell(project, "mkfifo pipe.csv; walkbake bake a.png --cell 1 -o old.json -o pipe.csv &\n"
                       "exec 3<pipe.csv; kill -KILL $!; wait $!");
    CHECK(outcome.status == 128 + 9);
    CHECK(project.read("old.json") == "old");
}

TEST_CASE("a closed pipe ends the run quietly, with its files in place") {
    const Project project;
    const Outcome outcome =
        shell(project, "mkfifo pipe; : <pipe & exec 3>pipe; wait; walkbake bake a.png -o old.json >&3");
    CHECK(outcome.status == 0);
    CHECK(outcome.err.empty());
    CHECK(project.read("old.json") == Containing{"\"grid\""});
}

}  // namespace walkbake::test
