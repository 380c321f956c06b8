#include "drawn_body.hpp"

#include <walkbake/path/line.hpp>
#include <walkbake/replay/walkthrough.hpp>

#include <algorithm>

namespace walkbake {
namespace {

/// The turns of a leg under tile movement, after its start. A walker goes only straight or diagonally, and
/// would take the way round a wrapping map to a cell more than half across it.
std::vector<Point> turns_on_tiles(const Walkthrough::Leg& leg, const Lattice& lattice) {
    std::vector<Point> turns;
    Point heading;
    Point run;
    for (std::size_t i = 1; i < leg.waypoints.size(); ++i) {
        const Point from = lattice.bit_at(leg.waypoints[i - 1]).index();
        const Point to = lattice.bit_at(leg.waypoints[i]).index();
        if (std::binary_search(leg.wraps.begin(), leg.wraps.end(), i)) {
            turns.push_back(lattice.pixel_of(Bit::at(to)));
            heading = {};
            continue;
        }
        for (int step = 1; step <= line_steps(from, to); ++step) {
            const Point cell = line_point(from, to, step);
            const Point move = cell - line_point(from, to, step - 1);
            run = run + move;
            const bool is_too_long = (lattice.wraps_x() && 2 * std::abs(run.x) >= lattice.bits().w) ||
                                     (lattice.wraps_y() && 2 * std::abs(run.y) >= lattice.bits().h);
            if (std::exchange(heading, move) == move && !is_too_long) {
                turns.pop_back();
            } else {
                run = move;
            }
            turns.push_back(lattice.pixel_of(Bit::at(cell)));
        }
    }
    return turns;
}

std::vector<Point> turns_of(const Walkthrough::Leg& leg, const Lattice& lattice) {
    if (lattice.has_tiles()) return turns_on_tiles(leg, lattice);
    std::vector<Point> turns = leg.waypoints;
    turns.erase(std::unique(turns.begin(), turns.end()), turns.end());
    turns.erase(turns.begin());
    return turns;
}

/// By its name only where a later run knows that. It does not know one that a flag gave, or that a sprite
/// took from its file.
std::string written_body(const World& world, std::size_t map, const NamedBody& body) {
    const std::vector<std::string>& flags = world.options().bodies;
    const auto renames_it = [&body](const std::string& flag) { return flag.starts_with(body.name + "="); };
    const bool is_renamed = std::any_of(flags.begin(), flags.end(), renames_it);
    if (body.body.shape() != Body::Shape::sprite) return is_renamed ? body.spec : body.name;

    const std::shared_ptr<const Level> level = world.level(map);
    const auto is_it = [&body](const NamedBody* own) { return *own == body; };
    const bool is_the_levels =
        !is_renamed && (flags.empty() || std::find(flags.begin(), flags.end(), body.name) != flags.end()) &&
        std::any_of(level->bodies().begin(), level->bodies().end(), is_it);
    return is_the_levels ? body.name : drawn_body(body.body);
}

bool begins_on_blocked_cell(const World& world, const Walkthrough::Leg& leg) {
    const Lattice& lattice = world.map(leg.map).lattice;
    return lattice.has_tiles() &&
           world.level(leg.map)->map().mask().solid.test(lattice.bit_at(leg.waypoints.front()).index());
}

/// By its name, if no other link of its map has that.
void write_take(JsonWriter& json, const World& world, std::size_t link) {
    const WorldLink& own = world.links()[link];
    const std::vector<std::size_t>& all = world.map(own.map).links_out;
    const auto is_namesake = [&](std::size_t other) { return world.links()[other].name == own.name; };
    json.begin_object().key("take");
    if (!own.name.empty() && std::count_if(all.begin(), all.end(), is_namesake) == 1) {
        json.value(own.name);
    } else {
        json.value(link - all.front() + 1);
    }
    json.end_object();
}

}  // namespace

void write_trace(JsonWriter& json, const World& world, const Walkthrough& play) {
    const WorldMap& first = world.map(play.legs.front().map);
    json.begin_object().field("start",
                              first.prefix + first.coordinates.text(play.legs.front().waypoints.front()));
    if (!play.body.spec.empty()) json.field("body", written_body(world, play.legs.front().map, play.body));
    const auto is_blocked = [&world](const Walkthrough::Leg& leg) {
        return begins_on_blocked_cell(world, leg);
    };
    if (std::any_of(play.legs.begin(), play.legs.end(), is_blocked)) json.field("on_blocked", "stay");

    json.key("script").begin_array();
    for (const Walkthrough::Leg& leg : play.legs) {
        const WorldMap& map = world.map(leg.map);
        if (const std::vector<Point> turns = turns_of(leg, map.lattice); !turns.empty())
            json.begin_object().field("follow", map.coordinates.shown(turns)).end_object();
        // After a touch this does nothing, but it chooses among links that are touched at once.
        if (leg.link) write_take(json, world, *leg.link);
    }
    const WorldMap& last = world.map(play.legs.back().map);
    json.begin_object().key("expect").begin_object().field("map", last.name);
    json.field("at", last.coordinates.shown(play.legs.back().waypoints.back())).end_object().end_object();
    json.end_array().end_object();
}

}  // namespace walkbake
