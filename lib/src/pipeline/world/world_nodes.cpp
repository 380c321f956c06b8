// How a world looks up the nodes of a Godot scene.
#include "apply_options.hpp"

#include <walkbake/import/explain.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/world/world.hpp>

#include <algorithm>

namespace walkbake {
namespace {

std::string_view last_name_in(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

/// Whether `path` is `tail`, or ends with it after a slash.
bool has_tail(std::string_view path, std::string_view tail) {
    return path.ends_with(tail) && (path.size() == tail.size() || path[path.size() - tail.size() - 1] == '/');
}

}  // namespace

std::vector<WorldPoint> World::nodes_called(std::size_t map, std::string_view path,
                                            bool is_whole_path) const {
    const WorldMap& own = maps_[map];
    if (path.empty()) return {{map, own.prefix + own.coordinates.text(own.arrival->at), own.arrival->at}};
    if (path.starts_with("./")) return points_called(map, path.substr(2), true);
    std::vector<WorldPoint> found;
    for (const std::vector<WorldPoint>* points : {&own.points, &own.scenery})
        if (found.empty() && !is_whole_path)
            std::copy_if(points->begin(), points->end(), std::back_inserter(found),
                         [&](const WorldPoint& point) { return has_tail(own_name(point), path); });
    return found;
}

std::string World::suggest_point(std::size_t map, std::string_view name) const {
    const WorldMap& own = maps_[map];
    // A node that was moved keeps the end of its path, and one that was renamed has a name like its old one.
    for (std::string_view tail = name; own.arrival && !tail.empty();) {
        if (const std::vector<WorldPoint> found = nodes_called(map, tail, false); !found.empty()) {
            const std::string meant(own_name(found.front()));
            return suggestion_text(&meant, {&meant, 1});
        }
        tail.remove_prefix(std::min(tail.find('/'), tail.size() - 1) + 1);
    }
    std::vector<std::string> names;
    for (const WorldPoint& point : own.arrival ? std::span(own.points) : std::span<const WorldPoint>())
        names.emplace_back(last_name_in(own_name(point)));
    const std::string* nearest = nearest_name(last_name_in(name), names);
    if (nearest == nullptr) return known_points(map).suggest(name);
    const std::string meant(own_name(own.points[static_cast<std::size_t>(nearest - names.data())]));
    return suggestion_text(&meant, {&meant, 1});
}

std::string World::node_that_blocks(std::size_t map, Point pixel) const {
    if (!maps_[map].arrival) return {};
    ImportOptions options = import_options_of(options_);
    options.with_art = false;
    const Explanation explanation = explain_place(session_, source_.maps[map], options, pixel);
    // A door is often no thinner than the wall that it stands in.
    constexpr int near_cells = 8;
    if (explanation.removable && explanation.removable->first <= near_cells * maps_[map].cell_size.w)
        return explanation.removable->second;
    return explanation.decisions.empty() ? "" : explanation.decisions.back().layer;
}

}  // namespace walkbake
