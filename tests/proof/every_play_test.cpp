#include "every_play.hpp"
#include "support/catch.hpp"

#include <walkbake/check/check.hpp>
#include <walkbake/replay/replay.hpp>

#include <map>

namespace walkbake::test {
namespace {

/// How often each outcome was met, so that none goes untested.
using Tally = std::map<std::string, int>;

/// A game as `check` and the plain search see it.
class Trial {
public:
    Trial(const RandomGame& game, const Folder& folder, const std::string& rules = "", bool itemise = true)
        : game_(game), path_(game.write(folder, rules)), world_(load_world(session_, {&path_, 1}, {})) {
        CheckOptions options;
        options.itemise = itemise;
        for (const char* rule : {"speck", "island", "grid_mismatch"})
            options.severities.emplace_back(rule, Severity::off);
        check_ = check_world(world_, options);
        for (const CheckResult& map : check_.maps)
            if (!map.errors.empty()) throw Error(map.errors.front());
    }

    [[nodiscard]] const std::vector<std::string>& visited() const { return check_.summary->visited; }

    [[nodiscard]] std::vector<Finding> findings_of(std::initializer_list<std::string_view> rules) const {
        std::vector<Finding> found;
        for (const CheckResult& map : check_.maps)
            for (const Finding& finding : map.findings)
                if (std::find(rules.begin(), rules.end(), finding.rule) != rules.end())
                    found.push_back(finding);
        return found;
    }

    /// Replays the finding's trace, and follows it step by step by the plain rules too.
    [[nodiscard]] EveryPlay::Player follow(const Finding& finding, const EveryPlay& twin) const {
        const std::string text = finding.detail<RawJson>("trace").value().text;
        CAPTURE(finding.message, text);
        const Replay run = replay(world_, parse_trace(world_, {"proof.json", text}));
        for (const ReplayFailure& failure : run.failures)
            FAIL(failure.message);

        EveryPlay::Player player = twin.start();
        std::vector<std::size_t> fired;
        for (const Json& step : Json::parse({"proof.json", text}).at("script").items()) {
            if (const auto take = step.find("take")) {
                const std::size_t link = world_.map(player.where.map).links_out.at(take->integer(1, 99) - 1);
                REQUIRE((fired.empty() || std::count(fired.begin(), fired.end(), link) == 1));
                player = twin.taken(player, link).value();
                fired.clear();
            }
            for (const Json& turn : step.find("follow") ? step.at("follow").items() : std::vector<Json>()) {
                for (const Point to = position_of(turn.point()); player.where.at != to;) {
                    REQUIRE(fired.empty());
                    const Where from = player.where;
                    player = twin.stepped(player, from.at + Point{std::clamp(to.x - from.at.x, -1, 1),
                                                                  std::clamp(to.y - from.at.y, -1, 1)})
                                 .value();
                    fired = twin.fired(from, player);
                }
            }
        }
        REQUIRE(fired.empty());
        CHECK(player.where == Where{static_cast<int>(run.actors[0].map), position_of(run.actors[0].end)});
        return player;
    }

private:
    [[nodiscard]] Point position_of(Point pixel) const {
        return game_.has_tiles ? Point{pixel.x / 8, pixel.y / 8} : pixel;
    }

    const RandomGame& game_;
    std::string path_;
    Session session_;
    World world_;
    WorldCheck check_;
};

void compare_verdicts(const RandomGame& game, const Folder& folder, Tally& tally) {
    const EveryPlay twin(game);
    const Trial trial(game, folder);
    REQUIRE(trial.visited() == std::vector(twin.visited().begin(), twin.visited().end()));

    const bool is_end = game.ending == RandomGame::Ending::end;
    std::set<std::string> missed;
    for (std::size_t goal = 0; goal < game.goals.size() && game.ending == RandomGame::Ending::goals; ++goal)
        if ((twin.goals_reached() >> goal & 1) == 0) missed.insert(game.goals[goal].text());
    if (is_end && twin.goals_reached() == 0) missed.insert(game.goals.front().text());
    std::set<std::string> named;
    for (const Finding& finding : trial.findings_of({"reachable"})) {
        named.insert(finding.detail<std::string>("to").value());
        ++tally["missed: " + finding.detail<std::string>("reason").value_or("wall")];
    }
    REQUIRE(named == missed);

    std::vector<Finding> traps = trial.findings_of({"trap", "dead_end"});
    // A door that keeps him from a goal may also lead where there is no way back to it.
    std::erase_if(traps, [&](const Finding& trap) {
        const auto lost = trap.detail<std::string>("left_behind");
        if (!lost || !missed.contains(*lost) || trap.detail<std::string>("kind") != "link") return false;
        static_cast<void>(trial.follow(trap, twin));
        return true;
    });
    if (game.ending == RandomGame::Ending::none) {
        REQUIRE(twin.verdicts_without_finish().contains(!traps.empty()));
        CHECK(trial.findings_of({"dead_end"}).size() == (traps.empty() ? 0 : 1));
    } else {
        REQUIRE(twin.has_lost_play(is_end) == !traps.empty());
    }
    for (const Finding& trap : traps) {
        const EveryPlay::Player stuck = trial.follow(trap, twin);
        if (game.ending != RandomGame::Ending::none) REQUIRE(twin.is_lost(stuck, is_end));
        ++tally["trap: " + trap.detail<std::string>("kind").value()];
    }
    ++tally[traps.empty() && missed.empty() ? "sound" : "broken"];
}

void compare_many(int first_seed, int count) {
    const Folder folder;
    Tally tally;
    for (int seed = first_seed; seed < first_seed + count; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        compare_verdicts(RandomGame(random, seed % 3 != 0), folder, tally);
    }
    for (const char* outcome : {"sound", "broken", "trap: ledge", "trap: link", "trap: lock", "trap: switch",
                                "missed: wall", "missed: touch", "missed: own_door", "missed: cut_off",
                                "missed: spent", "missed: switched", "missed: no_way_back"}) {
        CAPTURE(outcome);
        CHECK(tally[outcome] >= count / 1000);
    }
}

}  // namespace

TEST_CASE("verdicts, visits and proofs equal a plain search over every position and all that is held") {
    compare_many(0, 3000);
}

TEST_CASE("so they do in many more games", "[long]") {
    compare_many(100'000, 60'000);
}

TEST_CASE(
    "findings that are merged by cause name each missed goal once, and each missed map and blocked landing") {
    const Folder folder;
    for (int seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        Random random(seed + 20'000);
        RandomGame game(random, seed % 3 != 0);
        game.ending = RandomGame::Ending::goals;
        const EveryPlay twin(game);
        const Trial trial(game, folder, "", false);
        const auto listed = [&](std::initializer_list<std::string_view> rules, const char* key) {
            std::multiset<std::string> names;
            for (const Finding& finding : trial.findings_of(rules))
                for (const std::string& name :
                     finding.detail<std::vector<std::string>>(key).value_or(std::vector<std::string>()))
                    names.insert(name);
            return names;
        };
        const std::multiset<std::string> goals = listed({"reachable", "link"}, "goals");
        for (std::size_t goal = 0; goal < game.goals.size(); ++goal)
            CHECK(goals.count(game.goals[goal].text()) == ((twin.goals_reached() >> goal & 1) == 0 ? 1 : 0));
        const std::multiset<std::string> maps = listed({"unvisited", "link"}, "maps");
        for (std::size_t map = 0; map < game.maps.size(); ++map)
            CHECK(maps.contains(fmt::format("m{}", map)) != twin.visited().contains(fmt::format("m{}", map)));
        const std::vector<Finding> links = trial.findings_of({"link"});
        const auto is_blocked = [](const Finding& link) {
            return link.detail<std::string>("kind") == "blocked";
        };
        const auto lands_in_wall = [&](const RandomGame::Warp& warp) { return !game.fits(warp.to); };
        CHECK(std::count_if(links.begin(), links.end(), is_blocked) ==
              std::count_if(game.warps.begin(), game.warps.end(), lands_in_wall));
    }
}

TEST_CASE("a goal is reached without a key just if a plain search does so, and the proof never touches it") {
    const Folder folder;
    std::array<int, 2> outcomes{};
    for (int seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        Random random(seed + 50'000);
        const RandomGame game(random, seed % 3 != 0);
        const int key = random.between(0, static_cast<int>(game.keys.size()) - 1);
        const Trial trial(game, folder,
                          fmt::format(R"({{"rule": "unreachable", "to": "{}", "without": "{}"}})",
                                      game.goals.back().text(), game.keys[key].text()));
        const EveryPlay twin(game, key);
        const unsigned goal = 1U << (game.goals.size() - 1);
        const std::vector<Finding> breaks = trial.findings_of({"unreachable"});
        REQUIRE(breaks.size() == ((twin.goals_reached() & goal) != 0 ? 1 : 0));
        ++outcomes[breaks.size()];
        for (const Finding& finding : breaks) {
            const EveryPlay::Player player = trial.follow(finding, twin);
            CHECK((player.goals & goal) != 0);
            CHECK((player.keys >> key & 1) == 0);
        }
    }
    CHECK(std::min(outcomes[0], outcomes[1]) >= 100);
}

}  // namespace walkbake::test
