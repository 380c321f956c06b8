#include "apply_options.hpp"
#include "compose.hpp"

#include <walkbake/import/explain.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>
#include <walkbake/world/describe.hpp>

#include <fmt/ranges.h>

namespace walkbake {
namespace {

void write_source_line(JsonWriter& json, const Place& place) {
    json.field("file", place.file).field("line", place.line > 0 ? std::optional(place.line) : std::nullopt);
}

void write_gate(JsonWriter& json, const Gate& gate, const WorldMap& map) {
    json.begin_object().field("name", gate.name);
    json.field("rect", map.coordinates.shown(map.lattice.pixels_in(gate.area.rect())));
    json.field("opened_by", gate.opened_by).field("shut_by", gate.shut_by);
    json.field("any", gate.any).field("spends", gate.spends).end_object();
}

void write_link(JsonWriter& json, const WorldLink& link, const WorldMap& map) {
    json.begin_object().field("name", link.name);
    if (link.from) {
        json.field("from", link.from->text);
    } else {
        json.field("at", map.coordinates.shown(link.at));
    }
    json.field("to", link.to).field("units", link.units == PointUnits::cells ? "cells" : "pixels");
    json.field("anywhere", link.anywhere).field("both", link.both).field("cost", link.cost);
    json.key("needs").begin_array();
    for (const Mention& need : link.needs)
        json.value(need.text);
    json.end_array()
        .field("any", link.any)
        .field("trigger", link.trigger == Trigger::touch ? "touch" : "choice");
    write_source_line(json, link.place);
    json.end_object();
}

std::vector<double> costs_in(const Level& level) {
    std::vector<double> costs;
    for (const CostLayer& layer : level.cost_layers())
        costs.push_back(layer.cost);
    if (!level.lattice().has_tiles()) return costs;
    const Costs& of_cells = level.grid(level.default_body()).costs;
    return of_cells.empty() ? costs : std::vector(of_cells.values.begin() + 1, of_cells.values.end());
}

std::string effect_of(const Layer& layer) {
    if (layer.op == Layer::Op::cost) return fmt::format("open at cost {}", layer.cost);
    return layer.op == Layer::Op::solid ? "solid" : "open";
}

/// Adds the image layers that cover its place, in the order in which they count.
void add_image_layers(Explanation& explanation, const Level& level) {
    const Bit bit = level.lattice().bit_at(explanation.at);
    for (const Layer::Op op : {Layer::Op::solid, Layer::Op::carve, Layer::Op::cost}) {
        for (const Layer& layer : level.scene().layers) {
            const auto* image = std::get_if<ImageFile>(&layer.source);
            if (!image || layer.op != op || !compose_area(level.session(), layer, level.lattice()).holds(bit))
                continue;
            const Place place = layer.place.file.empty() ? Place{image->path} : layer.place;
            explanation.decisions.push_back({"image " + quote(image->path), place, effect_of(layer), {}});
        }
    }
}

void write_explanation(JsonWriter& json, const Level& level, const Explanation& explanation) {
    const Grid& grid = level.grid(level.default_body());
    const Cell cell = grid.cell_at(explanation.at);
    const Bit bit = level.lattice().bit_at(explanation.at);
    const bool is_in_grid = grid.contains(cell);
    json.begin_object().field("pixel", level.coordinates().shown(explanation.at));
    json.field("cell", level.coordinates().shown(cell));
    json.field("solid", level.walls().test(bit.index())).field("walkable", grid.allows(cell));
    json.field("cost", is_in_grid ? grid.cost(cell) : 1)
        .field("exits", is_in_grid ? int{grid.exits(cell)} : 0);
    json.key("gates").begin_array();
    for (const Gate& gate : level.gates()) {
        if (gate.area.mask.solid.test(bit.index() - gate.area.at)) json.value(gate.name);
    }
    json.end_array().key("decided_by").begin_array();
    for (const Decision& decision : explanation.decisions) {
        json.begin_object().field("what", decision.what).field("terrain", decision.terrain);
        write_source_line(json, decision.place);
        json.key("rules").begin_array();
        for (const Decision::Rule& rule : decision.rules) {
            json.begin_object().field("rule", rule.label);
            write_source_line(json, rule.place);
            json.end_object();
        }
        json.end_array().end_object();
    }
    json.end_array().end_object();
}

std::string explanation_text(const Level& level, const Explanation& explanation) {
    const bool is_solid = level.walls().test(level.lattice().bit_at(explanation.at).index());
    std::string text =
        fmt::format("{} is {}", level.coordinates().text(explanation.at), is_solid ? "solid" : "open");
    if (explanation.decisions.empty())
        return text + (is_solid ? "" : ": nothing that a rule matches lies there");
    text += "; from the bottom up:";
    for (const Decision& decision : explanation.decisions) {
        std::vector<std::string> rules;
        for (const auto& [label, place] : decision.rules)
            rules.push_back(place.line > 0 ? fmt::format("{} ({}:{})", label, place.file, place.line)
                                           : label);
        text += fmt::format("\n  {}: {}{}{}", decision.what, decision.terrain, rules.empty() ? "" : ", by ",
                            fmt::join(rules, " and "));
    }
    return text;
}

}  // namespace

void describe_mask(JsonWriter& json, const Level& level) {
    std::int64_t solid = 0;
    std::optional<Rect> box;
    if (level.lattice().has_tiles()) {
        // A tile may jut out of the map, and all its pixels together may be too many to make.
        level.lattice().for_each_rect(level.walls(), [&](Rect pixels) {
            solid += pixels.size().area();
            if (!pixels.empty()) box = hull(box.value_or(Rect{}), pixels);
        });
    } else {
        solid = count_set(level.walls());
        box = bounds(level.walls());
    }
    json.field("solid_pixels", solid).field("bounds", level.coordinates().shown(box));
}

void describe_grids(JsonWriter& json, const Level& level, std::optional<bool> has_index) {
    const std::vector<const NamedBody*>& bodies = level.bodies();
    std::vector<std::int64_t> walkable(bodies.size());
    parallel_for(bodies.size(), level.session().threads(),
                 [&](std::size_t i, int) { walkable[i] = count_set(level.grid(*bodies[i]).walkable); });
    const auto write_counts = [&](std::size_t i) {
        const Grid& grid = level.grid(*bodies[i]);
        json.field("cell", level.cell_size().w).field("columns", grid.columns()).field("rows", grid.rows());
        json.field("walkable_cells", walkable[i]).field("regions", grid.regions.count);
    };
    write_counts(0);
    json.key("bodies").begin_array();
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const NamedBody& body = *bodies[i];
        const GridOptions options = level.grid_options(body);
        json.begin_object().field("name", body.name);
        json.field("body", body.spec.empty() ? std::nullopt : std::optional(body.spec));
        write_counts(i);
        json.field("cell_rule", to_string(options.rule)).field("align", to_string(options.align));
        json.field("index", has_index ? *has_index : level.has_baked_index(body)).end_object();
    }
    json.end_array();
}

void describe_map(JsonWriter& json, const World& world, std::size_t map, const Level& level) {
    const Scene& scene = level.scene();
    const WorldMap& own = world.map(map);
    json.field("kind", name_of(scene.kind)).field("width", level.size().w).field("height", level.size().h);
    if (!scene.title.empty()) json.field("title", scene.title);
    if (const auto& frame = scene.metric) {
        json.field("origin", std::vector{frame->x, frame->y});
        json.field("resolution", frame->resolution).field("yaw", frame->yaw);
    } else {
        json.field("origin", scene.origin);
    }
    describe_mask(json, level);
    describe_grids(json, level);
    json.field("movement", own.lattice.has_tiles() ? "tiles" : "pixels");
    json.field("cell_size", Point{own.cell_size.w, own.cell_size.h}).key("points").begin_array();
    for (const PointSpec& point : scene.points)
        json.begin_object()
            .field("name", point.name)
            .field("at", own.coordinates.shown(point.at))
            .end_object();
    json.end_array().key("gates").begin_array();
    for (const Gate& gate : level.gates())
        write_gate(json, gate, own);
    json.end_array().key("links").begin_array();
    for (const std::size_t link : own.links_out)
        if (!world.links()[link].is_way_back) write_link(json, world.links()[link], own);
    json.end_array().field("costs", costs_in(level));

    // Reading what is left of a .wbk makes this a check of the whole file.
    if (scene.kind != MapKind::wbk) return;
    for (const NamedBody* body : level.bodies()) {
        static_cast<void>(level.free_space(*body));
        static_cast<void>(level.baked_index(*body));
    }
}

std::string describe_point(JsonWriter& json, const World& world, const WorldPoint& point,
                           const Level& level) {
    Explanation explanation = explain_place(level.session(), world.source().maps[point.map],
                                            import_options_of(world.options()), point.at);
    add_image_layers(explanation, level);
    write_explanation(json.key("at"), level, explanation);
    return explanation_text(level, explanation);
}

}  // namespace walkbake
