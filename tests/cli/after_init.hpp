#pragma once

#include "studio.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/world/world.hpp>

/// What comes of the file that `init` writes for a `Studio`.
namespace walkbake::test {

using Texts = std::vector<std::string>;

inline std::string warp(int id, const std::string& to, Point at = {80, 0}) {
    return thing(id, R"(type="warp")", at, {{"map", to}, {"x", "1"}, {"y", "3"}});
}

inline std::string tile_with(int id, const std::string& name, const std::string& value) {
    return fmt::format(R"(<tile id="{}"><properties><property name="{}" value="{}"/></properties></tile>)",
                       id, name, value);
}

/// The `kind`, or else the rule, of each error that `check` finds in what `init` writes.
inline Texts errors_after_init(const Studio& studio) {
    static_cast<void>(studio.init());
    const Outcome check = studio.check();
    CAPTURE(studio.read("game/game.world.json"), check.err);
    REQUIRE(check.status != 2);
    Texts kinds;
    for (const Json& finding : check.json().at("findings").items())
        if (finding.at("severity").string() == "error")
            kinds.push_back(finding.at(finding.at("rule").string() == "link" ? "kind" : "rule").string());
    return kinds;
}

/// Where the links out of a map land, in cells.
inline Texts landings_from(const Studio& studio, const std::string& map) {
    Session session;
    const World world = load_world(session, Texts{studio / "game/game.world.json"}, {});
    Texts places;
    for (const std::size_t index : world.map(world.find_map(map).value()).links_out) {
        const WorldLink& link = world.links()[index];
        const Point at = link.landing.value();
        places.push_back(fmt::format("{}:{},{}", world.map(*link.to_map).name, at.x / 16, at.y / 16));
    }
    return places;
}

/// The line of the file that the guess which holds `words` is about. Empty if there is no such guess.
inline std::string line_of_guess(const Studio& studio, const std::string& words) {
    const Outcome init = run(studio, {"init", "game", "--force"});
    const std::string file = studio.read("game/game.world.json");
    for (const Json& guess : init.json().at("guesses").items()) {
        const std::string message = guess.at("message").string();
        if (message.find(words) == std::string::npos) continue;
        const int line = guess.at("line").integer(2, 999);
        CHECK(init.err == Containing{fmt::format("game.world.json:{}: warning: {}", line, message)});
        CHECK(file == Containing{"// UNSURE: " + message.substr(0, 20)});
        return std::string(split(file, "\n").at(static_cast<std::size_t>(line) - 1));
    }
    return "";
}

}  // namespace walkbake::test
