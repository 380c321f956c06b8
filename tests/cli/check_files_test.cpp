#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

#include <walkbake/report/check.hpp>

namespace walkbake::test {
namespace {

void write_level(const Folder& folder, const std::string& name) {
    folder.write_png("walls.png", drawn({"#######", "#..#..#", "#######"}));
    folder.write(name, R"({"layers": ["walls.png"], "points": {"hall": [1, 1], "vault": [5, 1]},
        "rules": [{"rule": "reachable", "from": "hall", "to": "vault"}]})");
}

}  // namespace

TEST_CASE("check_files gives what the command reports") {
    const Folder folder;
    write_level(folder, "a.level.json");
    const std::vector<std::string> files{folder / "a.level.json"};
    Session session;
    const CheckOutcome outcome = check_files(session, files, {.from = {"2,1"}, .to = {"4,1"}});
    const Outcome command = run(folder, {"check", files[0], "--from", "2,1", "--to", "4,1"});
    CHECK(outcome.json == command.out);
    CHECK_FALSE(outcome.passed);
    CHECK(outcome.errors.empty());
    const std::vector<Json> reported = command.json().at("findings").items();
    REQUIRE(outcome.findings.size() == reported.size());
    const ReportedFinding& first = outcome.findings.at(0);
    CHECK(first.rule == "reachable");
    CHECK(first.message == reported[0].at("message").string());
    CHECK(first.at == reported[0].at("at").point());
    CHECK(first.map == "a");
    CHECK(first.line == 2);

    const CheckOutcome missing = check_files(session, std::vector{folder / "none.level.json"});
    CHECK_FALSE(missing.passed);
    CHECK(missing.errors.size() == 1);
    CHECK_THROWS_AS(check_files(session, {}), Error);
}

TEST_CASE("check --picture draws each level that stands alone") {
    const Folder folder;
    write_level(folder, "a.level.json");
    write_level(folder, "b.level.json");
    CHECK(run(folder, {"check", "a.level.json", "b.level.json", "--picture", "all.dot"}).status == 2);
    CHECK(run(folder, {"check", "a.level.json", "b.level.json", "--picture", "{name}.dot"}).status == 1);
    CHECK(folder.read("a.dot") == Containing{"a: 1 map"});
    CHECK(folder.read("b.dot") == Containing{"b: 1 map"});
}

}  // namespace walkbake::test
