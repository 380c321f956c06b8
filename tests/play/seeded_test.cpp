// Replays of random games, against the plain rules of twin.hpp.
#include "support/catch.hpp"
#include "twin.hpp"

#include <walkbake/replay/replay.hpp>
#include <walkbake/replay/walkthrough.hpp>

#include <fmt/format.h>

namespace walkbake::test {
namespace {

constexpr int games = 600;

/// An actor of a trace, who writes down its script as the twin plays it.
struct Puppet {
    TwinPlay::Player player;
    int speed = 1;  ///< Cells a frame.
    std::string json = {};
    std::vector<Point> positions = {};
};

/// One frame with a key held, and perhaps a `take`.
void play_frame(Random& random, const CellGame& game, TwinPlay& twin, Puppet& puppet) {
    const Sides one = side::each[random.next() % 4];
    puppet.json += fmt::format(R"({{"{}": [{}, {}], "frames": 1}},)", random.percent(50) ? "hold" : "move",
                               side::step(one).x * puppet.speed * game.side(),
                               side::step(one).y * puppet.speed * game.side());
    std::vector<std::size_t> fired;
    for (int step = 0; step < puppet.speed && fired.empty(); ++step)
        if (const std::optional<Point> next = game.beyond(puppet.player.cell, one))
            fired = twin.step(puppet.player, *next).value_or(fired);
    puppet.positions.push_back(game.pixel_of(puppet.player.cell));

    std::vector<std::size_t> choices = fired;
    for (std::size_t link = 0; fired.empty() && link < game.links.size(); ++link)
        if (twin.may_take(puppet.player, link)) choices.push_back(link);
    if (choices.empty()) return;
    const bool chooses = random.percent(50);
    const std::size_t link = choices[chooses ? random.next() % choices.size() : 0];
    if (chooses) puppet.json += fmt::format(R"({{"take": {}}},)", link + 1);
    // Left out, the next frame's `take` might be read as that of this link.
    if (!chooses && !fired.empty()) puppet.json += R"({"take": true},)";
    if (chooses || !fired.empty()) twin.put_down(puppet.player, game.links[link].to);
}

std::set<std::string> names_reached(const World& world, const ActorRun& actor) {
    std::set<std::string> names;
    for (const auto& [map, point] : actor.reached)
        names.insert(world.map(map).points[point].name);
    return names;
}

/// The cells whose centres an actor of speed 1 came to, a step each.
std::vector<Point> cells_walked(const CellGame& game, Point start, const ActorRun& actor) {
    std::vector<Point> cells;
    for (const Point position : actor.track.positions())
        if (std::exchange(start, position) != position && game.pixel_of(game.cell_at(position)) == position)
            cells.push_back(game.cell_at(position));
    return cells;
}

/// A random play, and the cells that it steps to.
Walkthrough wander(Random& random, const CellGame& game, std::vector<Point>& cells) {
    TwinPlay twin(game);
    TwinPlay::Player player;
    twin.put_down(player,
                  game.on_tiles ? random.point_in(game.tiles.blocked.rect()) : game.open_cell(random));
    Walkthrough play{{"point", "", Body()}, {{0, {game.pixel_of(player.cell)}}}};
    for (int turn = 0; turn < 12; ++turn) {
        Walkthrough::Leg& leg = play.legs.back();
        const Sides one = side::each[random.next() % 4];
        std::vector<std::size_t> links;
        bool goes_straight_on = false;
        for (int steps = random.between(0, 7); steps > 0 && links.empty(); --steps) {
            const Point from = player.cell;
            const std::optional<Point> next = game.beyond(from, one);
            const auto fired = next ? twin.step(player, *next) : std::nullopt;
            if (!fired) break;
            links = *fired;
            cells.push_back(*next);
            const bool wraps = *next != from + side::step(one);
            if (wraps) leg.wraps.push_back(leg.waypoints.size());
            if (std::exchange(goes_straight_on, !wraps) && !wraps) leg.waypoints.pop_back();
            leg.waypoints.push_back(game.pixel_of(*next));
        }
        for (std::size_t link = 0; links.empty() && link < game.links.size(); ++link)
            if (twin.may_take(player, link) && random.percent(50)) links.push_back(link);
        if (links.empty()) continue;
        leg.link = links[random.next() % links.size()];
        twin.put_down(player, game.links[*leg.link].to);
        play.legs.push_back({0, {game.pixel_of(player.cell)}});
    }
    return play;
}

}  // namespace

TEST_CASE("actors that hold keys meet gates and links as the twin does") {
    for (int seed = 0; seed < games; ++seed) {
        Random random(seed);
        const CellGame game = CellGame::drawn_by(random, seed % 2 == 0);
        TwinPlay twin(game);
        std::vector<Puppet> puppets(random.between(1, 3));
        for (Puppet& puppet : puppets) {
            twin.put_down(puppet.player, game.open_cell(random));
            puppet.speed = random.between(1, 3);
            puppet.json = fmt::format(R"({{"start": "{}", "speed": {}, "slide": 0, "script": [)",
                                      Coordinates().text(game.pixel_of(puppet.player.cell)),
                                      puppet.speed * game.side());
        }
        for (int frame = 0; frame < 40; ++frame)
            for (Puppet& puppet : puppets)
                play_frame(random, game, twin, puppet);
        std::string text = R"({"on_contact": "report", "actors": [)";
        for (const Puppet& puppet : puppets)
            text += puppet.json + "]},";

        Session session;
        const World world(session, game.source(), {});
        const Replay run =
            replay(world, parse_trace(world, {"t.json", text + "]}"}), {.keep_positions = true});
        INFO("seed " << seed);
        REQUIRE(run.ok());
        for (std::size_t i = 0; i < puppets.size(); ++i) {
            REQUIRE(run.actors[i].track.positions() == puppets[i].positions);
            REQUIRE(run.actors[i].end == game.pixel_of(puppets[i].player.cell));
            REQUIRE(names_reached(world, run.actors[i]) == puppets[i].player.reached);
        }
    }
}

TEST_CASE("a goto takes only steps that the twin allows, and gives up only where that has no way") {
    int arrivals = 0;
    int failures = 0;
    for (int seed = 0; seed < 2 * games; ++seed) {
        Random random(seed);
        const CellGame game = CellGame::drawn_by(random, seed % 2 == 0);
        const Point start = game.open_cell(random);
        const Point goal = game.open_cell(random);
        Session session;
        const World world(session, game.source(), {});
        // On tiles it may give up in the middle of a step, which the wait finishes.
        const std::string text =
            fmt::format(R"({{"start": "{}", "speed": 1, "script": [{{"goto": "{}"}}, {{"wait": 4}}]}})",
                        Coordinates().text(game.pixel_of(start)), Coordinates().text(game.pixel_of(goal)));
        const Replay run = replay(world, parse_trace(world, {"t.json", text}), {.keep_positions = true});

        INFO("seed " << seed);
        TwinPlay twin(game);
        TwinPlay::Player player;
        twin.put_down(player, start);
        std::vector<std::size_t> touched;
        const auto holds_goal = [&](std::size_t link) { return game.links[link].cells.contains(goal); };
        for (const Point cell : cells_walked(game, game.pixel_of(start), run.actors[0])) {
            if (player.cell == goal) break;  // What follows is a landing.
            const auto fired = twin.step(player, cell);
            REQUIRE(fired);
            touched.insert(touched.end(), fired->begin(), fired->end());
            REQUIRE((touched.empty() || std::any_of(touched.begin(), touched.end(), holds_goal)));
            std::erase_if(touched, [&](std::size_t link) { return !game.links[link].cells.contains(cell); });
        }
        INFO((run.ok() ? "" : run.failures[0].message));
        ++(run.ok() ? arrivals : failures);
        REQUIRE((run.ok() ? player.cell == goal : !twin.has_way(player, goal)));
        REQUIRE(run.actors[0].end ==
                game.pixel_of(touched.empty() ? player.cell : game.links[touched.front()].to));
    }
    CHECK(arrivals > games);
    CHECK(failures > games / 10);
}

TEST_CASE("a play that is written as a trace replays cell for cell") {
    for (int seed = 0; seed < games; ++seed) {
        Random random(seed);
        CellGame game = CellGame::drawn_by(random, seed % 3 != 0, seed % 3 != 0);
        game.origin = {-40, 24};
        std::vector<Point> cells;
        const Walkthrough play = wander(random, game, cells);
        Session session;
        LoadOptions options;
        options.source_coordinates = random.percent(50);
        const World world(session, game.source(), options);
        StringOutput out;
        JsonWriter json(out);
        write_trace(json, world, play);
        const std::string text = out.take();

        INFO("seed " << seed << ": " << text);
        const Trace trace = parse_trace(world, {"t.json", text}, {.options = {Speed::pixels(1)}});
        const Replay run = replay(world, trace, {.keep_positions = true});
        REQUIRE(run.ok());
        REQUIRE(run.actors[0].end == play.legs.back().waypoints.back());
        // Each frame is a step, even one that comes back from a landing to where it was.
        std::vector<Point> walked;
        for (const Point position : run.actors[0].track.positions())
            if (game.pixel_of(game.cell_at(position)) == position) walked.push_back(game.cell_at(position));
        REQUIRE(walked == cells);
        REQUIRE(replay(world, parse_trace(world, {"t.json", text})).ok());
    }
}

}  // namespace walkbake::test
