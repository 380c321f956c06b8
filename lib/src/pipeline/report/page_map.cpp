// One map of a page, as tools/web/page/level/read.js reads it.

#include "page_art.hpp"
#include "page_data.hpp"
#include "page_packing.hpp"
#include "page_pieces.hpp"
#include "page_trace.hpp"

#include <walkbake/scene/notation.hpp>

namespace walkbake::page {
namespace {

using Bodies = std::vector<const NamedBody*>;

/// The level's bodies, and any other that a finding is about.
Bodies bodies_of(const Level& level, std::span<const Finding> findings) {
    Bodies bodies = level.bodies();
    for (const Finding& finding : findings) {
        const auto is_it = [&](const NamedBody* body) { return body->name == finding.body; };
        if (finding.body.empty() || std::any_of(bodies.begin(), bodies.end(), is_it)) continue;
        try {
            bodies.push_back(&level.body(finding.body, finding.place));
        } catch (const Error&) {
            // A sprite that a rule gave by its path has no name to find it by. Its finding still draws it.
        }
    }
    return bodies;
}

void write_grid(JsonWriter& json, const Grid& grid) {
    json.begin_object().field("firstCell", grid.rect_of({0, 0})).field("rule", to_string(grid.rule));
    json.field("regionCount", grid.regions.count);
    json.field("costs", std::vector(grid.costs.values.begin(), grid.costs.values.end()));
    write_bits(json.key("walkable"), grid.walkable);
    write_packed(json.key("runs"), grid.regions.runs.view());
    write_packed(json.key("rowStarts"), grid.regions.row_starts.view());
    write_packed(json.key("terrain"), grid.costs.terrain.view());
    json.end_object();
}

void write_tiling(JsonWriter& json, const Tiling* tiling) {
    if (tiling == nullptr) {
        json.null();
        return;
    }
    const auto diamond =
        tiling->diamond ? std::optional(Point{tiling->diamond->w, tiling->diamond->h}) : std::nullopt;
    json.begin_object().field("firstCell", tiling->rect_of({0, 0})).field("diamond", diamond);
    json.field("wrapsX", tiling->wraps_x).field("wrapsY", tiling->wraps_y);
    write_packed(json.key("sides"), tiling->sides.view());
    json.end_object();
}

void write_gates(JsonWriter& json, const Play& play, std::size_t map) {
    const PlayProgress start = play.start();
    std::size_t index = 0;
    write_objects(json, play.map(map).gates, [&](const Gate& gate) {
        json.field("name", gate.name).field("isShut", !play.is_open(start, map, index++));
        write_patch(json.key("area"), gate.area);
    });
}

void write_links(JsonWriter& json, const World& world, std::size_t map) {
    const PlayRules& rules = world.play().rules();
    std::size_t index = rules.parts[map].first_link;
    write_objects(json, rules.parts[map].map.links, [&](const Link& link) {
        const PlayRules::Door& door = rules.doors[index];
        const WorldLink& own = world.links()[index++];
        json.field("name", link.name).field("at", link.at).field("isByTouch", link.trigger == Trigger::touch);
        json.field("keys", door.lock ? rules.locks[*door.lock].opened_by : std::vector<KeyId>())
            .field("any", link.any);
        json.field("within", link.within).field("anywhere", link.anywhere).field("toName", link.to_map);
        json.field("toMap", own.to_map).field("landing", own.landing).field("problem", own.problem);
        write_patch(json.key("area"), link.area);
    });
}

void write_baked(JsonWriter& json, const Level& level, const Bodies& bodies) {
    MapContents contents{.mask = level.map().mask(),
                         .bodies = {},
                         .gates = level.gates(),
                         .cost_layers = level.cost_layers(),
                         .links = level.map().links(),
                         .size = level.size()};
    for (const NamedBody* body : bodies)
        contents.bodies.push_back(
            {*body, level.free_space(*body), level.grid(*body), level.baked_index(*body)});
    write_packed(json, [&](const ByteSink& sink) { write_baked_map(contents, sink); });
}

}  // namespace

void write_map(JsonWriter& json, const Subject& subject, std::size_t map, const Level& level) {
    const Scene& scene = level.scene();
    const Bodies bodies = bodies_of(level, subject.results[map].findings);
    Shapes shapes(level);

    json.begin_object().field("name", subject.world.map(map).name).field("file", scene.file);
    json.field("rect", Rect::at({}, level.size())).field("firstCell", level.coordinates().first_cell);
    write_tiling(json.key("tiling"), level.tiling());
    write_objects(json.key("points"), level.map().points(),
                  [&](const NamedPoint& point) { json.field("name", point.name).field("at", point.at); });
    write_gates(json.field("gatesAreWalls", level.gates_are_shut()).key("gates"), subject.world.play(), map);
    write_links(json.key("links"), subject.world, map);
    write_objects(json.key("bodies"), bodies, [&](const NamedBody* body) {
        json.field("name", body->name).field("spec", body->spec);
        json.field("shape", shapes.index_of(body->body, body->name));
        write_bits(json.key("free"), level.free_space(*body).open);
        write_grid(json.key("grid"), level.grid(*body));
    });
    write_traces(json.key("traces"), subject.world, scene.traces, map);
    shapes.write(json.key("shapes"));
    write_bits(json.key("mask"), level.map().mask().solid);
    write_painted_art(json.key("painted"), level);
    if (scene.art) write_pieces(json.key("pieces"), *scene.art);
    if (!subject.has_runtime()) {
        json.key("baked").null();
    } else {
        write_baked(json.key("baked"), level, bodies);
    }
    json.end_object();
}

}  // namespace walkbake::page
