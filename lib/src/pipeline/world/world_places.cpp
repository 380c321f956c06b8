// How a world looks up the places that users write.
#include <walkbake/import/godot.hpp>
#include <walkbake/import/pattern.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>
#include <walkbake/scene/notation.hpp>
#include <walkbake/world/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake {
namespace {

bool has_wildcard(std::string_view text) {
    return text.find_first_of("*?") != std::string_view::npos;
}

/// Whether `text` names only points that the map need not have.
bool is_optional(const WorldMap& map, std::string_view text) {
    return std::any_of(map.optional_points.begin(), map.optional_points.end(), [&](const std::string& name) {
        return matches_pattern(name, text) || matches_pattern(text, name);
    });
}

}  // namespace

std::optional<std::size_t> World::map_called(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> World::find_map(std::string_view name) const {
    if (is_godot_reference(name)) return map_called(name);  // Godot looks nowhere else either.
    const std::size_t slash = name.find_last_of("/\\");
    const std::string_view last = name.substr(slash + 1);
    const std::string stem = stem_of(last);
    for (const std::string_view spelling : {name, last, std::string_view(stem)})
        if (const auto found = map_called(spelling)) return found;
    if (slash == name.npos) return std::nullopt;
    const std::string_view folders = name.substr(0, slash);
    return map_called(fmt::format("{}/{}", folders.substr(folders.find_last_of("/\\") + 1), stem));
}

std::vector<std::string> World::map_names() const {
    std::vector<std::string> names;
    for (const WorldMap& map : maps_)
        names.push_back(map.name);
    return names;
}

std::string_view World::own_name(const WorldPoint& point) const {
    return std::string_view(point.name).substr(maps_[point.map].prefix.size());
}

const NameIndex& World::known_maps() const {
    return name_indices_.back().get([this] { return NameIndex(map_names()); });
}

const NameIndex& World::known_points(std::size_t map) const {
    return name_indices_[map].get([&] {
        std::vector<std::string> names;
        for (const WorldPoint& point : maps_[map].points)
            names.emplace_back(own_name(point));
        return NameIndex(std::move(names));
    });
}

std::vector<WorldPoint> World::points_called(std::size_t map, std::string_view name,
                                             bool is_whole_path) const {
    std::vector<WorldPoint> found;
    const auto [first, end] = points_by_name_.equal_range({map, std::string(name)});
    for (auto named = first; named != end; ++named)
        found.push_back(*named->second);
    return found.empty() && maps_[map].arrival ? nodes_called(map, name, is_whole_path) : found;
}

Point World::pixel_in(std::size_t map, Point written, const Mention& mention,
                      std::optional<std::size_t> home) const {
    const WorldMap& own = maps_[map];
    if (!mention.frame) return own.pixel_at(written, mention.units);
    const Point zero = map == home ? mention.frame->zero : own.editor_zero;
    return own.pixel_at(written, mention.units, {zero, mention.frame->cell});
}

World::Address World::address_of(std::string_view text, std::optional<std::size_t> home) const {
    if (is_godot_reference(text)) {
        const std::size_t colon = std::min(text.find(':', text.find('/')), text.size());
        const std::optional<std::size_t> map = map_called(text.substr(0, colon));
        return {map, map ? trim(text.substr(std::min(colon + 1, text.size()))) : text};
    }
    // The name of a map or of a point may itself hold a colon.
    if (home && points_by_name_.contains({*home, std::string(text)})) return {home, text};
    for (std::size_t colon = text.find(':'); colon != text.npos; colon = text.find(':', colon + 1)) {
        const std::string_view name = trim(text.substr(0, colon));
        std::optional<std::size_t> map = find_map(name);
        // Of maps that share a name, it means the one beside the map at hand.
        if (!map && home) map = find_map(platform::joined(platform::parent_of(maps_[*home].file), name));
        if (map) return {map, trim(text.substr(colon + 1))};
    }
    return {text.find(':') == text.npos ? home : std::nullopt, text};
}

WorldPoint World::point_at(std::size_t map, Point pixel, std::string_view written) const {
    const WorldMap& own = maps_[map];
    if (own.prefix.empty()) return {map, own.text_of(pixel), pixel};
    return {map, own.prefix + (written.empty() ? own.coordinates.text(pixel) : std::string(written)), pixel};
}

std::vector<WorldPoint> World::matches(std::string_view pattern, std::optional<std::size_t> home) const {
    const Address address = address_of(pattern, home);
    const std::size_t colon = address.map ? pattern.npos : pattern.find(':');
    const std::string_view maps = colon == pattern.npos ? "*" : pattern.substr(0, colon);
    const std::string_view names = address.map ? address.rest : pattern.substr(colon + 1);
    const Pattern of_maps = Pattern::wildcards(maps, {});
    const Pattern of_names = Pattern::wildcards(names, {});
    // The colon may also be part of the points' own names.
    const Pattern whole = Pattern::wildcards(pattern, {});
    std::vector<WorldPoint> found;
    const std::size_t end = address.map ? *address.map + 1 : maps_.size();
    for (std::size_t map = address.map.value_or(0); map < end; ++map) {
        const Pattern& wanted = of_maps.matches(maps_[map].name) ? of_names : whole;
        const auto add = [&](const std::vector<WorldPoint>& points) {
            for (const WorldPoint& point : points)
                if (wanted.matches(own_name(point)) ||
                    (maps_[map].arrival && wanted.matches(file_name(own_name(point)))))
                    found.push_back(point);
        };
        const std::size_t before = found.size();
        add(maps_[map].points);
        // A pattern that fits a node fits its sprites and shapes too.
        if (wanted.text() != "*" && !(maps_[map].arrival && found.size() > before)) add(maps_[map].scenery);
    }
    return found;
}

bool World::is_left_out(const Mention& mention, std::optional<std::size_t> home) const {
    if (left_out_count_ == 0 || is_story_key(mention.text)) return false;
    if (const Address address = address_of(mention.text, home); address.map)
        return maps_[*address.map].is_left_out;
    const std::size_t colon = mention.text.find(':');
    const std::string maps = colon == std::string::npos ? "*" : mention.text.substr(0, colon);
    const auto may_hold_it = [&](const WorldMap& map) {
        return map.is_left_out && matches_pattern(maps, map.name);
    };
    return std::any_of(maps_.begin(), maps_.end(), may_hold_it) && matches(mention.text, home).empty();
}

WorldPoint World::find_point(const Mention& mention, std::optional<std::size_t> home) const {
    if (maps_.size() == 1) home = 0;
    const Address address = address_of(mention.text, home);
    const std::size_t colon = mention.text.rfind(':');
    if (!address.map && colon != std::string::npos) {
        const std::string name =
            mention.text.substr(0, mention.text.compare(colon, 3, "://") == 0 ? std::string::npos : colon);
        throw Error(mention.place, "there is no map called " + quote(name),
                    known_maps().suggest(stem_of(name)));
    }
    if (!address.map) {
        const std::vector<WorldPoint> named = matches(mention.text, std::nullopt);
        if (named.size() == 1) {
            maps_[named.front().map].require_inside(named.front().at, mention.place);
            return named.front();
        }
        throw Error(mention.place, quote(mention.text) + " does not say which map it lies in",
                    "write MAP:POINT or MAP:X,Y, as in " +
                        quote(named.empty() ? maps_.front().name + ":" + mention.text : named.front().name));
    }

    const WorldMap& map = maps_[*address.map];
    if (map.error) throw Error(*map.error);
    std::vector<WorldPoint> named = points_called(*address.map, address.rest);
    if (named.size() == 1) {
        map.require_inside(named.front().at, mention.place);
        return std::move(named.front());
    }
    const auto written = named.empty() ? parse_point(address.rest) : std::nullopt;
    if (!written) throw no_such_point(mention, address);
    const Point pixel = pixel_in(*address.map, *written, mention, home);
    return point_at(*address.map, map.require_inside(pixel, mention.place), address.rest);
}

Error World::no_such_point(const Mention& mention, const Address& address) const {
    std::vector<std::string> places;
    for (const WorldPoint& point : points_called(*address.map, address.rest))
        places.push_back(maps_[point.map].coordinates.text(point.at));
    if (!places.empty())
        return {mention.place,
                fmt::format("{} points are called {}: those at {}", places.size(), quote(address.rest),
                            quote_all(places)),
                "give one of those places, or a name of its own to each"};
    if (address.rest.find(',') != std::string_view::npos)
        return {mention.place, quote(address.rest) + " is not a point", "write two numbers, as in 120,48"};
    const std::string problem = "there is no point called " + quote(address.rest);
    // A key is often named from a gate in another map.
    for (std::size_t map = 0; map < maps_.size() && address.rest == mention.text; ++map)
        if (points_by_name_.contains({map, mention.text}))
            return {mention.place, problem + " in this map",
                    fmt::format("write {}, or {} for those of all maps",
                                quote(maps_[map].name + ":" + mention.text), quote("*:" + mention.text))};
    if (known_points(*address.map).empty())
        return {mention.place, quote(address.rest) + " is not a point",
                R"(write two numbers, as in 120,48, or give an object or a colour that "name")"};
    return {mention.place, problem, suggest_point(*address.map, address.rest)};
}

std::vector<WorldPoint> World::find_points(const Mention& mention, std::optional<std::size_t> home) const {
    // What a world's own file names must exist, however few maps it has.
    const bool is_of_one_map = home || source_.is_lone;
    if (maps_.size() == 1) home = 0;
    const Address address = address_of(mention.text, home);
    const std::size_t namesakes =
        address.map ? points_by_name_.count({*address.map, std::string(address.rest)}) : 0;
    if (has_wildcard(mention.text) && (namesakes == 0 || mention.text.ends_with('*'))) {
        std::vector<WorldPoint> found = matches(mention.text, home);
        if (!found.empty() || address.rest == "*") return found;
    }
    if (namesakes == 1) return points_called(*address.map, address.rest);
    if (!address.map && !has_wildcard(mention.text) && mention.text.find(':') == std::string::npos)
        if (std::vector<WorldPoint> found = matches(mention.text, home); found.size() == 1) return found;
    const bool may_lack =
        is_of_one_map && address.map && address.map == home && is_optional(maps_[*home], address.rest);
    if (namesakes == 0 && may_lack && !parse_point(address.rest)) return {};
    if (!address.map && has_wildcard(mention.text))
        throw Error(mention.place, "no point of any map matches " + quote(mention.text),
                    "see the names with \"walkbake info\"");
    try {
        return {find_point(mention, home)};
    } catch (const Error& error) {
        if (namesakes < 2) throw;
        throw Error(
            error.place(), error.problem(),
            fmt::format("{}, or write {} for all of them", error.remedy(), quote(mention.text + "*")));
    }
}

std::vector<WorldPoint> World::find_namesakes(const Mention& mention, std::optional<std::size_t> home) const {
    if (maps_.size() == 1) home = 0;
    const Address address = address_of(mention.text, home);
    std::vector<WorldPoint> found =
        address.map ? points_called(*address.map, address.rest) : std::vector<WorldPoint>();
    if (found.empty() && has_wildcard(mention.text)) found = matches(mention.text, home);
    if (found.empty()) found.push_back(find_point(mention, home));
    return found;
}

std::vector<std::string> World::key_names(const Mention& key, std::size_t home, bool with_own_map) const {
    if (is_story_key(key.text)) return {key.text};
    const auto named = [&](std::size_t map, std::string_view place) {
        return (with_own_map || map != home ? maps_[map].name + ":" : "") + std::string(place);
    };
    const Address address = address_of(key.text, home);
    const bool is_name = address.map && points_by_name_.contains({*address.map, std::string(address.rest)});
    std::set<std::string> names;
    if (!is_name && has_wildcard(key.text))
        for (const WorldPoint& point : matches(key.text, home))
            names.insert(named(point.map, own_name(point)));
    if (!names.empty()) return {names.begin(), names.end()};
    if (!address.map) return {key.text};
    // Play knows a node only if it is a point, and only by its whole path.
    if (const auto nodes = maps_[*address.map].arrival ? points_called(*address.map, address.rest)
                                                       : std::vector<WorldPoint>();
        !nodes.empty()) {
        const std::vector<WorldPoint>& points = maps_[*address.map].points;
        for (const WorldPoint& node : nodes) {
            const bool is_point = std::any_of(points.begin(), points.end(),
                                              [&](const WorldPoint& point) { return point.is(node); });
            names.insert(named(node.map, is_point ? std::string(own_name(node))
                                                  : fmt::format("{},{}", node.at.x, node.at.y)));
        }
        return {names.begin(), names.end()};
    }
    const auto written = is_name ? std::nullopt : parse_point(address.rest);
    if (!written) return {named(*address.map, address.rest)};
    const Point pixel = pixel_in(*address.map, *written, key, home);
    return {named(*address.map, fmt::format("{},{}", pixel.x, pixel.y))};
}

std::vector<WorldPoint> World::starts() const {
    std::vector<WorldPoint> all;
    for (const Mention& start : source_.start) {
        if (is_left_out(start)) continue;
        std::vector<WorldPoint> found = find_points(start);
        if (found.empty()) found.push_back(find_point(start));
        for (const WorldPoint& point : found)
            maps_[point.map].require_inside(point.at, start.place);
        all.insert(all.end(), found.begin(), found.end());
    }
    if (all.empty() && !source_.start.empty())
        throw Error(source_.start.front().place, "the game starts in a map that cannot be read",
                    "mend that map, since nothing can be played without it");
    return all;
}

}  // namespace walkbake
