// `check` says of a baked map what it says of its source.
#include "support/catch.hpp"
#include "support/files.hpp"

#include <walkbake/export/export.hpp>
#include <walkbake/report/check.hpp>

namespace walkbake::test {
namespace {

/// A corridor from `spawn` to `exit`. The centres of `rug` and `porch` lie in walls, and `bell` lies deep in
/// one.
constexpr auto corridor = R"(<map orientation="orthogonal" width="20" height="4" tilewidth="8" tileheight="8">
<objectgroup name="things">
  <object id="1" type="wall" x="0" y="0" width="160" height="12"/>
  <object id="2" name="spawn" x="12" y="20"><point/></object>
  <object id="3" name="coin" x="28" y="20"><point/></object>
  <object id="4" name="rug" x="16" y="0" width="8" height="18"/>
  <object id="5" name="bell" x="36" y="4"><point/></object>
  <object id="6" name="exit" x="148" y="20"><point/></object>
  <object id="7" type="porch" x="0" y="0" width="8" height="18"/>
</objectgroup></map>)";

struct Variant {
    std::string contents;  ///< Keys of the map's config.
    std::string rule;      ///< Those of a `reachable` rule, which is checked but not baked.
    bool passes;
};

std::string lock_at(int x, const std::string& keys) {
    return R"({"rect": [)" + std::to_string(x) + ", 0, 8, 32], " + keys + "}";
}

std::vector<std::string> errors_of(const CheckOutcome& outcome) {
    std::vector<std::string> errors;
    for (const Error& error : outcome.errors)
        errors.push_back("bad input: " + error.problem());
    for (const ReportedFinding& finding : outcome.findings)
        if (finding.severity == Severity::error) errors.push_back(finding.rule + ": " + finding.message);
    return errors;
}

}  // namespace

TEST_CASE("a baked map has the verdict of its source, with each kind of point, gate and link") {
    const std::string across = R"("from": "hall:spawn", "to": "hall:exit")";
    const std::string small_key = R"("opened_by": "coin", "spends": true)";
    const std::string pit = R"("links": [{"rect": [80, 0, 8, 32], "to": "spawn")";
    const auto gates = [](const std::string& list) { return R"("gates": [)" + list + "]"; };
    const std::vector<Variant> variants{
        {gates(lock_at(80, R"("opened_by": "rug")")), across, true},
        {gates(lock_at(80, R"("opened_by": "bell")")), across, false},
        {gates(lock_at(80, R"("opened_by": "bell")")) +
             R"(, "rules": [{"rule": "reachable", "from": "spawn", "to": "coin", "within": 16}])",
         across, true},
        {gates(lock_at(80, R"("opened_by": ["bell", "coin"], "any": true)")), across, true},
        {gates(lock_at(80, small_key)), across, true},
        {gates(lock_at(80, small_key) + ", " + lock_at(112, small_key)), across, false},
        {gates(lock_at(80, R"("shut_by": "exit")")), across, true},
        {pit + "}]", across, false},
        {pit + R"(, "trigger": "choice"}])", across, true},
        {R"("points": {"porch": {"type": "porch", "area": true}})",
         R"("from": "hall:porch", "to": "hall:rug")", true}};
    for (const auto& [contents, rule, passes] : variants) {
        INFO(contents);
        const Folder folder;
        folder.write("hall.tmx", corridor);
        const auto world_of = [&, &rule = rule](const std::string& name, const std::string& keys) {
            folder.write(name, "{" + keys + R"(, "start": "hall:spawn", "rules": [{"rule": "reachable", )" +
                                   rule + "}]}");
            return std::vector{folder / name};
        };
        folder.write("hall.level.json",
                     R"({"map": "hall.tmx", "editor": {"where": {"type": "wall"}}, "cell": 4,
                                            "bodies": {"hero": "4x4"}, )" +
                         contents + "}");
        Session session;
        export_level(load_level(session, std::vector{folder / "hall.level.json"}, {}), folder / "hall.wbk",
                     {});
        session.commit();
        const auto errors =
            errors_of(check_files(session, world_of("a.world.json", R"("maps": ["hall.level.json"])")));
        CAPTURE(errors);
        CHECK(errors.empty() == passes);
        CHECK(errors_of(check_files(session, world_of("b.world.json", R"("maps": ["hall.wbk"])"))) == errors);
    }
}

}  // namespace walkbake::test
