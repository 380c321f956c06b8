#include "page_data.hpp"

#include "page_assets.hpp"
#include "page_packing.hpp"
#include "page_trace.hpp"

#include <walkbake/store/outline.hpp>

#include <array>

namespace walkbake::page {
namespace {

const char* name_of_state(WorldChart::State state) {
    constexpr std::array names{"sound", "warned", "cut-off", "broken"};
    return names.at(static_cast<std::size_t>(state));
}

void write_boxes_and_arrows(JsonWriter& json, const WorldChart& chart) {
    const std::vector<Rect> places = places_of(chart);
    auto place = places.begin();
    write_objects(
        json.begin_object().field("title", chart.title).key("boxes"), chart.boxes,
        [&](const WorldChart::Box& box) {
            json.field("name", box.name).field("rect", *place++).field("state", name_of_state(box.state));
            json.field("isStart", box.is_start).field("isCutOff", box.is_cut_off);
            json.field("isMissing", box.is_missing);
        });
    write_objects(json.key("arrows"), chart.arrows, [&](const WorldChart::Arrow& arrow) {
        json.field("from", arrow.from).field("to", arrow.to).field("state", name_of_state(arrow.state));
    });
    json.end_object();
}

void write_keys(JsonWriter& json, const World& world) {
    write_objects(json, world.play().rules().keys, [&](const PlayRules::Key& key) {
        json.field("name", key.map ? world.point_of(key).name : key.name).field("map", key.map);
        json.field("at", key.at).field("isPoint", key.point.has_value());
    });
}

/// The map and the number of each gate that takes a small key.
void write_small_locks(JsonWriter& json, const Play& play) {
    json.begin_array();
    for (std::size_t map = 0; map < play.map_count(); ++map)
        for (std::size_t gate = 0; gate < play.map(map).gates.size(); ++gate)
            if (play.map(map).gates[gate].spends) json.value(std::vector{map, gate});
    json.end_array();
}

/// A `.wbk` for each map, cut down to what play needs, since the page reads a map's walls only on entering
/// it.
void write_outlines(JsonWriter& json, const PlayRules& rules) {
    write_packed(json, [&](const ByteSink& sink) {
        for (const PlayRules::Part& part : rules.parts) {
            const auto& [name, lattice, points, gates, links, key_reach] = part.map;
            std::vector<bool> is_key(points.size());
            for (const KeyId key : part.keys)
                if (const auto point = rules.keys[key].point) is_key[*point] = true;
            std::vector<NamedPoint> keys;
            for (std::size_t point = 0; point < points.size(); ++point)
                if (is_key[point]) keys.push_back(points[point]);
            const Tiling tiling{lattice.bits(),    lattice.bit_size(), lattice.pixels_of({}).corner(), {},
                                lattice.wraps_x(), lattice.wraps_y()};
            const Size size =
                lattice.size() == Size{} ? Size{1, 1} : lattice.size();  // It could not be read.
            write_outline(
                {name, size, lattice.has_tiles() ? &tiling : nullptr, keys, gates, links, key_reach}, sink);
        }
    });
}

std::vector<WorldPoint> starts_in(const World& world) {
    try {
        return world.starts();
    } catch (const Error&) {
        return {};  // The check has reported it, and the maps can still be looked at.
    }
}

}  // namespace

void write_data(JsonWriter& json, const Subject& subject, const std::optional<WorldChart>& chart,
                const std::function<void(std::size_t)>& write_source,
                const std::function<void()>& write_sheets) {
    const World& world = subject.world;
    json.begin_object().field("name", world.source().name).field("file", world.source().file);
    json.field("version", WALKBAKE_VERSION).field("replayArguments", subject.options.arguments);
    if (subject.options.stamp) json.field("stamp", *subject.options.stamp);
    write_verdict(json, subject);
    write_traces(json.key("traces"), world, world.source().traces, std::nullopt);
    write_small_locks(json.key("smallLocks"), world.play());
    write_keys(json.key("keys"), world);
    write_objects(json.key("starts"), starts_in(world),
                  [&](const WorldPoint& start) { json.field("map", start.map).field("at", start.at); });
    if (chart) {
        write_boxes_and_arrows(json.key("chart"), *chart);
    } else {
        json.key("chart").null();
    }
    std::size_t index = 0;
    write_objects(json.key("maps"), world.maps(), [&](const WorldMap& map) {
        json.field("name", map.name).field("origin", map.coordinates.origin);
        json.field("firstCell", map.coordinates.first_cell).field("entries", subject.results[index].entries);
        json.field("tile", map.lattice.has_tiles() ? std::optional(map.lattice.pixels_of({})) : std::nullopt);
        json.key("landings").begin_array();
        for (const std::size_t link : map.links_in)
            json.value(world.links()[link].landing);
        json.end_array();
        write_source(index++);
    });
    json.key("sheets");
    write_sheets();
    if (!subject.has_runtime()) {
        json.key("wasm").null().key("outlines").null();
    } else {
        write_packed<char>(json.key("wasm"), runtime_wasm());
        write_outlines(json.key("outlines"), world.play().rules());
    }
    json.end_object();
}

}  // namespace walkbake::page
