#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/world/inspect.hpp>

#include <fmt/ranges.h>

#include <algorithm>

namespace walkbake {
namespace {

/// The bit of `Level::map` that stands for `pixel`.
Point bit_under(const Level& level, Point pixel) {
    if (!level.tiling()) return pixel;
    const Cell cell = level.tiling()->cell_at(pixel);
    return {cell.x, cell.y};
}

Rect pixels_round(const Level& level, Rect bits) {
    const Tiling* tiling = level.tiling();
    if (!tiling || bits.empty()) return bits;
    return hull(tiling->rect_of({bits.x, bits.y}), tiling->rect_of({bits.right() - 1, bits.bottom() - 1}));
}

bool covers_bit(const Patch& area, Point bit) {
    return area.mask.solid.test(bit - area.at);
}

void write_source_line(JsonWriter& json, const Place& place) {
    json.field("file", place.file).field("line", place.line > 0 ? std::optional(place.line) : std::nullopt);
}

void write_link_list(JsonWriter& json, const Level& level) {
    const Coordinates& coordinates = level.coordinates();
    json.key("links").begin_array();
    for (const LinkSpec& link : level.scene().links) {
        json.begin_object().field("name", link.name);
        if (const auto* place = std::get_if<Mention>(&link.from)) {
            json.field("from", place->text);
        } else {
            json.field("at", coordinates.shown(link.at));
        }
        json.field("to", link.to.text).field("units", link.units == PointUnits::cells ? "cells" : "pixels");
        json.field("anywhere", link.anywhere).field("both", link.both).field("cost", link.cost);
        write_source_line(json, link.place);
        json.end_object();
    }
    if (level.scene().kind == MapKind::wbk && level.scene().links.empty()) {
        for (const Link& link : level.map().links()) {
            const std::string to =
                link.to ? fmt::format("{}:{},{}", link.to_map, link.to->x, link.to->y) : link.to_map;
            json.begin_object().field("name", link.name).field("at", coordinates.shown(link.at));
            json.field("to", to).field("units", "pixels");
            json.field("anywhere", link.anywhere).field("both", false).field("cost", link.cost).end_object();
        }
    }
    json.end_array();
}

std::vector<double> costs_in(const Level& level) {
    std::vector<double> costs;
    for (const CostLayer& layer : level.cost_layers())
        costs.push_back(layer.cost);
    if (!level.tiling()) return costs;
    const Costs& of_cells = level.grid(level.default_body()).costs;
    return of_cells.empty() ? costs : std::vector(of_cells.values.begin() + 1, of_cells.values.end());
}

std::string effect_of(const Layer& layer) {
    if (layer.op == Layer::Op::cost) return fmt::format("open at cost {}", layer.cost);
    return layer.op == Layer::Op::solid ? "solid" : "open";
}

}  // namespace

void write_contents(JsonWriter& json, const Level& level) {
    const Coordinates& coordinates = level.coordinates();
    json.field("movement", level.tiling() ? "tiles" : "pixels");
    json.field("cell_size", Point{level.cell_size().w, level.cell_size().h});
    json.key("points").begin_array();
    for (const PointSpec& point : level.scene().points)
        json.begin_object().field("name", point.name).field("at", coordinates.shown(point.at)).end_object();
    json.end_array().key("gates").begin_array();
    for (const Gate& gate : level.gates()) {
        json.begin_object().field("name", gate.name);
        json.field("rect", coordinates.shown(pixels_round(level, gate.area.rect())));
        json.field("opened_by", gate.opened_by).end_object();
    }
    json.end_array();
    write_link_list(json, level);
    json.field("costs", costs_in(level));
}

MapAndPoint address_in(std::span<const MapSource> sources, const std::string& text, const Place& place) {
    const std::size_t colon = text.find(':');
    const std::string map = text.substr(0, colon);
    std::vector<std::string> names;
    for (const MapSource& source : sources) {
        const bool is_named = source.name == map || source.name == stem_of(map);
        if (is_named && colon != std::string::npos) return {source, text.substr(colon + 1)};
        names.push_back(source.name);
    }
    if (sources.size() == 1) return {sources.front(), text};
    if (colon != std::string::npos)
        throw Error(place, "there is no map called " + quote(map), suggest(map, names));
    throw Error(place, fmt::format("there are {} maps", sources.size()),
                "say which, as in " + names.front() + ":" + text);
}

Explanation explain_place(const Level& level, const MapSource& source, const LoadOptions& options,
                          Point pixel) {
    ImportOptions import = options.import;
    if (options.cell_size) import.cell_size = options.cell_size;
    Explanation explanation = explain_place(level.session(), source, import, pixel);
    for (const Layer::Op op : {Layer::Op::solid, Layer::Op::carve, Layer::Op::cost}) {
        for (const Layer& layer : level.scene().layers) {
            const auto* image = std::get_if<ImageFile>(&layer.source);
            if (!image || layer.op != op ||
                !covers_bit(level.bits_of(layer, layer.place).patch(), bit_under(level, pixel)))
                continue;
            const Place place = layer.place.file.empty() ? Place{image->path} : layer.place;
            explanation.decisions.push_back({"image " + quote(image->path), place, effect_of(layer), {}});
        }
    }
    return explanation;
}

void write_explanation(JsonWriter& json, const Level& level, const Explanation& explanation) {
    const Grid& grid = level.grid(level.default_body());
    const Cell cell = grid.cell_at(explanation.at);
    const Point bit = bit_under(level, explanation.at);
    const bool is_in_grid = grid.contains(cell);
    json.begin_object().field("pixel", level.coordinates().shown(explanation.at));
    json.field("cell", level.coordinates().shown(cell));
    json.field("solid", level.map().mask().solid.test(bit)).field("walkable", grid.allows(cell));
    json.field("cost", is_in_grid ? grid.cost(cell) : 1)
        .field("exits", is_in_grid ? int{grid.exits(cell)} : 0);
    json.key("gates").begin_array();
    for (const Gate& gate : level.gates()) {
        if (covers_bit(gate.area, bit)) json.value(gate.name);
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

std::string to_string(const Level& level, const Explanation& explanation) {
    const bool is_solid = level.map().mask().solid.test(bit_under(level, explanation.at));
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

}  // namespace walkbake
