// Reading a world's maps, and letting go of them.
#include "world_links.hpp"

#include <walkbake/io/parallel.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace walkbake {
namespace {

/// Maps are kept until they take about this much together.
constexpr std::int64_t kept_world_bytes = std::int64_t{32} << 20;

/// A guess at what a level takes once it has been checked.
std::int64_t bytes_when_used(const WorldMap& map) {
    constexpr std::int64_t fixed = 8 << 10;
    return fixed + (map.tiling ? 2 * map.bits().area() : map.size.area() / 2);
}

std::string own_image_of(const Scene& scene) {
    for (const Layer& layer : scene.layers) {
        const auto* image = std::get_if<ImageFile>(&layer.source);
        if (image != nullptr && layer.op == Layer::Op::solid && layer.offset == Point{} && layer.scale == 1)
            return image->path;
    }
    return {};
}

std::vector<Site> sites_of(const Level& level, std::size_t map, const std::string& prefix) {
    std::vector<Site> sites;
    for (const PointSpec& spec : level.scene().points) {
        Site& site = sites.emplace_back(Site{map, prefix + spec.name, spec.at});
        site.place = {spec.place.file, spec.place.line};
        if (spec.area) site.area = std::make_shared<Patch>(level.patch_of(*spec.area, spec.place));
    }
    return sites;
}

WorldMap summary_of(const Level& level, std::size_t index, const std::string& name,
                    const std::string& prefix) {
    const Scene& scene = level.scene();
    WorldMap map{name, scene.file};
    map.title = scene.title;
    map.size = level.size();
    if (const Tiling* tiling = level.tiling())
        map.tiling = {tiling->cells,   tiling->cell_size, tiling->offset, {},
                      tiling->wraps_x, tiling->wraps_y,   tiling->diamond};
    map.cell_size = level.cell_size();
    map.coordinates = level.coordinates();
    map.first_stand = level.pixel_at({}, PointUnits::cells);
    const Point stand = map.first_stand - (map.tiling ? map.tiling->offset : Point{});
    map.stand_in_cell = {stand.x - floor_div(stand.x, map.cell_size.w) * map.cell_size.w,
                         stand.y - floor_div(stand.y, map.cell_size.h) * map.cell_size.h};
    map.points = sites_of(level, index, prefix);
    map.optional_points = scene.optional_points;
    map.rules = scene.rules;
    map.doubts = scene.doubts;
    map.advice = scene.advice;
    map.image = own_image_of(scene);
    map.has_traces = !scene.traces.empty();
    return map;
}

}  // namespace

World::World(Session& session, WorldSource source, const LoadOptions& options)
    : session_(session), source_(std::move(source)), options_(options) {
    const std::size_t count = source_.maps.size();
    if (count > limits::world_maps)
        throw Error({source_.file},
                    fmt::format("{} maps pass a world's limit of {}", count, limits::world_maps),
                    "part it into several worlds");
    options_.import.with_art = false;
    for (const MapSource& map : source_.maps) {
        maps_.push_back({map.name, map.files.front()});
        sessions_.push_back(session.fork(std::max(1, session.threads() / static_cast<int>(count))));
    }
    kept_.resize(count);

    std::vector<std::vector<LooseLink>> loose(count);
    std::vector<std::shared_ptr<const LinkTargets>> targets(count);
    std::atomic<std::int64_t> bytes = 0;
    for_each_map([&](std::size_t i) {
        try {
            const auto read = std::make_shared<const Level>(sessions_[i], source_.maps[i], options_);
            loose[i] = loose_links(*read, i);
            maps_[i] = summary_of(*read, i, maps_[i].name, maps_[i].name + ":");
            targets[i] = read->scene().link_targets;
            if (count == 1 || (bytes += bytes_when_used(maps_[i])) <= kept_world_bytes) kept_[i] = read;
        } catch (const Error& error) {
            maps_[i].error = error;
            loose[i].clear();
        }
    });
    try {
        doubts_ = finish_import(session, source_.maps);
    } catch (const Error& error) {
        errors_.push_back(error);
    }
    link_maps(std::move(loose), targets);
}

World::World(const Level& level)
    : session_(level.session()), source_{level.scene().name, level.scene().file, {}, {}, {}, {}},
      alone_(&level), maps_{summary_of(level, 0, level.scene().name, "")} {
    link_maps({loose_links(level, 0)}, std::vector{level.scene().link_targets});
}

void World::link_maps(std::vector<std::vector<LooseLink>> loose,
                      std::span<const std::shared_ptr<const LinkTargets>> targets) {
    TargetIndex index;
    for (std::size_t i = 0; i < maps_.size(); ++i) {
        by_name_.emplace(maps_[i].name, i);
        for (std::size_t point = 0; point < maps_[i].points.size(); ++point)
            points_by_name_.emplace(std::pair(i, std::string(own_name(maps_[i].points[point]))), point);
        index.add(i, targets[i]);
    }
    Linker linker(*this, index);
    const auto attempt = [this](const auto& action) {
        try {
            action();
        } catch (const Error& error) {
            if (links_.size() == limits::world_links) throw;
            errors_.push_back(error);
        }
    };
    for (std::size_t i = 0; i < maps_.size(); ++i)
        for (LooseLink& link : loose[i])
            attempt([&] { linker.add(std::move(link), i); });
    for (const LinkSpec& spec : source_.links)
        attempt([&] { linker.add(spec); });
}

bool World::has_every_map() const {
    return std::none_of(maps_.begin(), maps_.end(),
                        [](const WorldMap& map) { return map.error.has_value(); });
}

void World::require_whole() const {
    for (const WorldMap& map : maps_)
        if (map.error) throw Error(*map.error);
    if (!errors_.empty()) throw Error(errors_.front());
}

std::shared_ptr<const Level> World::level(std::size_t map) const {
    if (alone_ != nullptr) return {std::shared_ptr<const Level>(), alone_};  // Owns nothing.
    if (maps_[map].error) throw Error(*maps_[map].error);
    return kept_[map] ? kept_[map]
                      : std::make_shared<const Level>(sessions_[map], source_.maps[map], options_);
}

Level World::load(std::size_t map, bool with_art) const {
    LoadOptions options = options_;
    options.import.with_art = with_art;
    Level read(sessions_[map], source_.maps[map], options);
    read.set_links(links_of(map));
    return read;
}

void World::for_each_map(const std::function<void(std::size_t)>& job) const {
    if (alone_ != nullptr) return job(0);
    std::atomic<int> finished = 0;
    parallel_for(maps_.size(), session_.threads(), [&](std::size_t i, int) {
        if (!maps_[i].error) job(i);
        session_.progress("maps", ++finished / static_cast<double>(maps_.size()));
    });
    // A map that is read again says the same again.
    for (Session& fork : sessions_)
        for (std::string& line : fork.take_messages())
            if (said_.insert(line).second) session_.say(std::move(line));
}

}  // namespace walkbake
