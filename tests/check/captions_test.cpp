#include "pipeline/report/captions.hpp"
#include "support/catch.hpp"

#include <walkbake/check/check.hpp>

namespace walkbake::test {
namespace {

std::string caption(const std::string& rule, std::vector<Detail> details = {}) {
    Finding finding;
    finding.rule = rule;
    finding.details = std::move(details);
    return report::caption_of(finding);
}

}  // namespace

TEST_CASE("every rule has a caption, which is not its name") {
    std::vector<std::string> rules = rule_names();
    rules.insert(rules.end(), {"closed", "opened", "longer", "point", "gate", "wall", "lost"});
    for (const std::string& rule : rules) {
        CAPTURE(rule);
        CHECK_FALSE(caption(rule).empty());
        CHECK(caption(rule) != rule);
    }
}

TEST_CASE("a caption tells the kind of fault") {
    const auto text = [](const char* key, const char* value) { return Detail{key, std::string(value)}; };
    CHECK(caption("fits", {text("point", "lake")}) == "cannot stand here");
    CHECK(caption("reachable", {text("point", "lake")}) == "cannot stand here");
    CHECK(caption("reachable", {{"length", 130.2}, {"max_length", 100.0}}) == "route 31 px too long");
    CHECK(caption("reachable", {text("reason", "never")}) == "never opens");
    CHECK(caption("reachable", {{"thickness", 0}}) == "no way on from here");
    CHECK(caption("unreachable", {{"spare", {}}}) == "must not be reached");
    CHECK(caption("link", {text("kind", "locked")}) == "never opens");
    CHECK(caption("speck", {text("kind", "faint")}) == "faint pixels block");
    CHECK(caption("grid_mismatch", {text("kind", "open")}) == "grid leads through a wall");
    CHECK(caption("grid_mismatch", {text("kind", "closed")}) == "grid is closed here");
}

}  // namespace walkbake::test
