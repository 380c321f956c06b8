// Reading a world's maps, and letting go of them.
#include "compose.hpp"
#include "world_links.hpp"

#include <walkbake/grid/parts.hpp>
#include <walkbake/io/parallel.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace walkbake {
namespace {

/// Maps are kept until they take about this much together.
constexpr std::int64_t kept_world_bytes = std::int64_t{32} << 20;

/// Links past this many are only counted at first, so that a world that has too many is refused in little
/// memory.
constexpr std::size_t links_taken_on_trust = 100'000;

/// A guess at what a level takes once it has been checked.
std::int64_t bytes_when_used(const WorldMap& map, const Scene& scene) {
    constexpr std::int64_t fixed = 8 << 10;
    const auto links = static_cast<std::int64_t>(scene.links.size() * sizeof(LinkSpec));
    return fixed + links +
           (map.lattice.has_tiles() ? 2 * map.lattice.bits().area() : map.lattice.size().area() / 2);
}

std::string own_image_of(const Scene& scene) {
    for (const Layer& layer : scene.layers) {
        const auto* image = std::get_if<ImageFile>(&layer.source);
        if (image != nullptr && layer.op == Layer::Op::solid && layer.offset == Point{} && layer.scale == 1 &&
            !layer.size)
            return image->path;
    }
    return {};
}

/// From a cell's top-left pixel to the one that stands for it, as in a route.
Point stand_in_cell(const Level& level) {
    const GridOptions options = level.grid_options(level.default_body());
    if (options.rule.kind == CellRule::Kind::fit) return stand_of(level.default_body().body, options);
    return {level.cell_size().w / 2, level.cell_size().h / 2};
}

/// Those of a `.wbk` come before those of the scene.
std::vector<WorldGate> gates_of(const Level& level) {
    const std::vector<GateSpec>& specs = level.scene().gates;
    std::vector<WorldGate> gates;
    for (const Gate& gate : level.gates())
        gates.push_back({gate, PointUnits::map_pixels, {level.scene().file}});
    for (std::size_t i = 0; i < specs.size(); ++i) {
        WorldGate& gate = gates[gates.size() - specs.size() + i];
        gate.units = specs[i].units;
        gate.place = specs[i].place;
        gate.frame = specs[i].frame;
    }
    return gates;
}

void summarise(const Level& level, std::size_t index, WorldMap& map) {
    const Scene& scene = level.scene();
    const PlayMap& contents = level.contents();
    map.file = scene.file;
    map.title = scene.title;
    map.story = scene.story;
    map.lattice = level.lattice();
    map.cell_size = level.cell_size();
    map.coordinates = level.coordinates();
    map.stand_in_cell = stand_in_cell(level);
    const Cell first = map.coordinates.read(Cell{});
    map.first_stand = map.lattice.pixels_of({}).corner() + map.stand_in_cell +
                      Point{first.x * map.cell_size.w, first.y * map.cell_size.h};
    for (std::size_t i = 0; i < scene.points.size(); ++i) {
        const PointSpec& spec = scene.points[i];
        map.points.push_back({index,
                              map.prefix + spec.name,
                              spec.at,
                              contents.points[i].area,
                              spec.is_all_of_area,
                              {spec.place.file, spec.place.line}});
    }
    for (const PointSpec& spec : scene.scenery)
        map.scenery.push_back({index,
                               map.prefix + spec.name,
                               spec.at,
                               spec.area ? compose_area(level.session(), *spec.area, map.lattice) : BitArea(),
                               false,
                               {spec.place.file, spec.place.line}});
    map.editor_zero = scene.editor_zero;
    map.arrival = scene.arrival;
    if (scene.arrival && !level.default_body().spec.empty()) map.body = level.default_body().body;
    map.parts = scene.parts;
    map.is_made_of_tiles = scene.tile_size && scene.kind != MapKind::wbk && scene.kind != MapKind::moving_ai;
    map.optional_points = scene.optional_points;
    try {
        map.gates = gates_of(level);
    } catch (const Error& error) {
        map.gate_error = error;
    }
    map.key_reach = contents.key_reach;
    map.rules = scene.rules;
    map.end = scene.end;
    map.doubts = scene.doubts;
    map.walls_outside = scene.walls_outside;
    map.image = own_image_of(scene);
    map.has_traces = !scene.traces.empty();
    map.has_image_layers = has_image_layers(scene);
}

/// Throws what a level would only once it is used, as for an image that is damaged past its header.
void read_to_the_end(const Level& level) {
    static_cast<void>(level.blank_layers());
    static_cast<void>(level.gates());
    static_cast<void>(level.bodies());
}

bool is_about_every_point(const Rule& rule) {
    const std::string& name = rule.name.text;
    if (name != "reachable" && name != "unreachable" && name != "fits") return false;
    const std::vector<Mention>& points = name == "fits" ? rule.at : rule.to;
    const auto is_all = [](const Mention& point) { return point.text == "*" || point.text.ends_with(":*"); };
    return points.empty() || std::any_of(points.begin(), points.end(), is_all);
}

/// A goal that is the only one of its kind looks like scenery once it has been dragged off the map.
void note_scenery(const World& world) {
    const auto takes_all = [](const Rules& rules) {
        return std::any_of(rules.begin(), rules.end(), is_about_every_point);
    };
    const bool in_every_map = world.source().is_lone || takes_all(world.source().rules);
    for (const WorldMap& map : world.maps()) {
        if (map.scenery.empty() || map.arrival || !(in_every_map || takes_all(map.rules))) continue;
        std::vector<std::string> names;
        for (const WorldPoint& point : map.scenery)
            names.push_back(fmt::format("{} at {}", world.own_name(point), map.coordinates.text(point.at)));
        world.session().note({map.file}, "outside the map, so checked only by a rule that names them: " +
                                             quote_all(names));
    }
}

std::size_t count_ways(std::span<const LinkSpec> links) {
    const auto is_both = [](const LinkSpec& link) { return link.both; };
    return links.size() + static_cast<std::size_t>(std::count_if(links.begin(), links.end(), is_both));
}

/// Keeps the most that any rule allows, in each of the units.
void widen_for_keys(std::map<PointUnits, double>& most, const Rules& rules) {
    for (const Rule& rule : rules)
        if (rule.within && rule.name.text != "island")
            most[rule.units] = std::max<double>(most[rule.units], *rule.within);
}

Error too_many_maps(std::span<const std::string> arguments, std::span<const WorldSource> worlds) {
    std::vector<std::string> names;
    for (const WorldSource& world : worlds)
        for (const MapSource& map : world.maps)
            names.push_back(map.level.value_or(map.files.front()));
    return {{arguments.front()},
            fmt::format("this command takes one map, not {}: {}", names.size(), quote_all(names)),
            worlds.front().maps.front().level ? "choose one with --level NAME, or join them with --world"
                                              : "name just one"};
}

}  // namespace

World::World(Session& session, WorldSource source, const LoadOptions& options)
    : session_(session), source_(std::move(source)), options_(options),
      sessions_(session, source_.maps.size()) {
    const std::size_t count = source_.maps.size();
    if (count > limits::world_maps)
        throw Error({source_.file},
                    fmt::format("{} maps pass a world's limit of {}", count, limits::world_maps),
                    "part it into several worlds");
    options_.import.with_art = options.import.with_art && count == 1;
    for (const MapSource& map : source_.maps)
        maps_.push_back({map.name, map.files.front(), source_.is_lone ? "" : map.name + ":"});
    kept_.resize(count);

    std::vector<std::vector<LooseLink>> loose(count);
    std::vector<std::shared_ptr<const LinkTargets>> targets(count);
    read_maps(loose, targets);
    count_unread_maps();
    try {
        // A lone map may be one of many that share their picks, so whoever listed it has this to do.
        if (!source_.is_lone) doubts_ = finish_import(session, source_.maps);
    } catch (const Error& error) {
        errors_.push_back(error);
    }
    link_maps(std::move(loose), targets);
    note_scenery(*this);
    for (std::size_t i = 0; i < count; ++i)
        if (kept_[i]) kept_[i]->set_contents(contents_of(i));
}

void World::read_maps(std::vector<std::vector<LooseLink>>& loose,
                      std::vector<std::shared_ptr<const LinkTargets>>& targets) {
    std::atomic<std::int64_t> bytes = 0;
    std::vector<char> is_done(maps_.size());
    const auto read_if = [&](std::size_t i, const auto& is_wanted) {
        try {
            const std::shared_ptr<Level> level = read(i, options_.import.with_art);
            if (!is_wanted(count_ways(level->scene().links))) return;
            if (source_.maps[i].may_be_left_out) read_to_the_end(*level);
            loose[i] = loose_links(*level, i);
            summarise(*level, i, maps_[i]);
            targets[i] = level->scene().link_targets;
            if (maps_.size() == 1 || (bytes += bytes_when_used(maps_[i], level->scene())) <= kept_world_bytes)
                kept_[i] = level;
        } catch (const Error& error) {
            maps_[i] = {maps_[i].name, maps_[i].file, maps_[i].prefix, error};
            loose[i].clear();
        }
        is_done[i] = 1;
    };
    std::atomic<std::size_t> links = count_ways(source_.links);
    for_each_map([&](std::size_t i) {
        if (links > limits::world_links) return;
        read_if(i,
                [&](std::size_t own) { return (links += own) <= links_taken_on_trust || maps_.size() == 1; });
    });
    require_link_count(links, {source_.file});
    if (std::find(is_done.begin(), is_done.end(), 0) == is_done.end()) return;
    for_each_map([&](std::size_t i) {
        if (is_done[i] == 0) read_if(i, [](std::size_t) { return true; });
    });
}

void World::index_names() {
    name_indices_ = std::vector<Once<NameIndex, std::mutex>>(maps_.size() + 1);
    for (std::size_t i = 0; i < maps_.size(); ++i) {
        const WorldMap& map = maps_[i];
        by_name_.emplace(map.name, i);
        for (const std::string& reference : source_.maps[i].references)
            by_name_.emplace(reference, i);
        for (const std::vector<WorldPoint>* points : {&map.points, &map.scenery})
            for (const WorldPoint& point : *points)
                points_by_name_.emplace(std::pair(i, std::string(own_name(point))), &point);
        // In a project of several worlds, a level's name begins with its world's.
        for (const MapPart& level : map.parts)
            levels_by_name_.emplace(level.name.substr(level.name.rfind('/') + 1), std::pair(i, &level));
    }
    // Maps whose files share a name have been given longer ones, but a door still names the file.
    std::multimap<std::string, std::size_t> by_file;
    for (std::size_t i = 0; i < maps_.size(); ++i) {
        const std::string& file = maps_[i].file;
        if (source_.maps[i].level || maps_[i].name == stem_of(file)) continue;
        by_file.emplace(file_name(file), i);
        by_file.emplace(file_name(platform::parent_of(file)) + "/" + stem_of(file), i);
    }
    for (const auto& [name, map] : by_file)
        if (by_file.count(name) == 1) by_name_.emplace(name, map);

    std::map<std::string, std::size_t> aliases;
    for (const auto& [alias, meant] : source_.aliases) {
        const std::optional<std::size_t> map = find_map(meant.text);
        if (!map) {
            errors_.emplace_back(meant.place, "there is no map called " + quote(meant.text),
                                 known_maps().suggest(stem_of(meant.text)));
        } else if (map_called(alias).value_or(*map) != *map) {
            errors_.emplace_back(meant.place, quote(alias) + " already is the name of another map",
                                 "remove this alias");
        } else {
            aliases.emplace(alias, *map);
        }
    }
    by_name_.insert(aliases.begin(), aliases.end());
}

void World::link_maps(std::vector<std::vector<LooseLink>> loose,
                      std::span<const std::shared_ptr<const LinkTargets>> targets) {
    index_names();
    TargetIndex index;
    // A painted map keeps its objects even if no link looks them up.
    const auto is_by_pick = [](const auto& link) { return link.to_pick != nullptr; };
    bool needs_index = std::any_of(source_.links.begin(), source_.links.end(), is_by_pick);
    for (const std::vector<LooseLink>& links : loose)
        needs_index = needs_index || std::any_of(links.begin(), links.end(), is_by_pick);
    for (std::size_t i = 0; needs_index && i < maps_.size(); ++i)
        index.add(i, targets[i]);
    Linker linker(*this, index);
    const auto attempt = [&](const auto& action) {
        try {
            action();
        } catch (const Error& error) {
            errors_.push_back(error);
        }
    };
    for (std::size_t i = 0; i < maps_.size(); ++i)
        for (LooseLink& link : std::exchange(loose[i], {}))
            attempt([&] { linker.add(std::move(link), i); });
    for (const LinkSpec& spec : source_.links)
        attempt([&] { linker.add(spec); });
    attempt([&] { linker.settle_landings(targets); });

    links_ = std::move(linker.links());
    require_link_count(links_.size(), {source_.file});  // Those of a `.wbk` were not counted.
    std::stable_sort(links_.begin(), links_.end(),
                     [](const WorldLink& a, const WorldLink& b) { return a.map < b.map; });
    for (std::size_t i = 0; i < links_.size(); ++i) {
        maps_[links_[i].map].links_out.push_back(i);
        if (links_[i].landing) maps_[*links_[i].to_map].links_in.push_back(i);
    }
    settle_arrivals();

    // Without keys a reach means nothing, and would only keep a `.wbk` from older readers.
    const auto has_gates = [](const WorldMap& map) { return !map.gates.empty(); };
    const auto has_needs = [](const WorldLink& link) { return !link.needs.empty(); };
    if (std::none_of(maps_.begin(), maps_.end(), has_gates) &&
        std::none_of(links_.begin(), links_.end(), has_needs))
        return;
    std::map<PointUnits, double> most;
    widen_for_keys(most, source_.rules);
    for (const WorldMap& map : maps_)
        widen_for_keys(most, map.rules);
    for (WorldMap& map : maps_) {
        for (const auto& [units, amount] : most) {
            const Radius reach = map.error ? Radius{} : map.radius_of({amount, units});
            map.key_reach = {std::max(reach.x, map.key_reach.x), std::max(reach.y, map.key_reach.y)};
        }
    }
}

void World::count_unread_maps() {
    unread_count_ =
        std::count_if(maps_.begin(), maps_.end(), [](const WorldMap& map) { return map.error.has_value(); });
    if (unread_count_ == maps_.size()) return;  // Nothing would be left to play.
    for (std::size_t i = 0; i < maps_.size(); ++i) {
        maps_[i].is_left_out = maps_[i].error && source_.maps[i].may_be_left_out;
        left_out_count_ += maps_[i].is_left_out ? 1 : 0;
    }
}

void World::require_whole() const {
    for (const WorldMap& map : maps_)
        if (map.error) throw Error(*map.error);
    if (!errors_.empty()) throw Error(errors_.front());
}

std::shared_ptr<Level> World::read(std::size_t map, bool with_art, bool with_stacks) const {
    LoadOptions options = options_;
    options.import.with_art = with_art;
    options.import.with_stacks = with_stacks;
    if (source_.scene) return std::make_shared<Level>(sessions_[map], *source_.scene, options);
    return std::make_shared<Level>(sessions_[map], source_.maps[map], options);
}

std::shared_ptr<const Level> World::read_again(std::size_t map, bool with_art) const {
    if (maps_[map].error) throw Error(*maps_[map].error);
    const std::shared_ptr<Level> level = read(map, with_art);
    level->set_contents(contents_of(map));
    return level;
}

std::shared_ptr<const Level> World::level(std::size_t map) const {
    return kept_[map] ? kept_[map] : read_again(map, false);
}

std::shared_ptr<const Level> World::level_with_art(std::size_t map) const {
    return options_.import.with_art ? level(map) : read_again(map, true);
}

std::shared_ptr<const Level> World::level_with_stacks(std::size_t map) const {
    return read(map, false, true);
}

void World::for_each_map(const std::function<void(std::size_t)>& job) const {
    sessions_.for_each([&](std::size_t map) {
        if (!maps_[map].error) job(map);
    });
}

World load_world(Session& session, std::span<const std::string> arguments, const LoadOptions& options) {
    std::vector<WorldSource> sources = list_worlds(session, arguments, options.import);
    if (sources.size() > 1) throw too_many_maps(arguments, sources);
    World world(session, std::move(sources.front()), options);
    world.require_whole();
    return world;
}

Level load_level(Session& session, std::span<const std::string> arguments, const LoadOptions& options) {
    World world = load_world(session, arguments, options);
    if (world.maps().size() > 1) throw too_many_maps(arguments, {&world.source(), 1});
    return std::move(*world.kept_.front());
}

}  // namespace walkbake
