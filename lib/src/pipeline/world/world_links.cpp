#include "world_links.hpp"

#include "compose.hpp"

#include <walkbake/import/godot.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

void note_fault(WorldLink& link, LinkFault fault, std::string problem) {
    link.fault = fault;
    link.problem = std::move(problem);
}

std::string extent_text(const WorldMap& map, PointUnits units) {
    const Size size = map.lattice.size();
    if (units != PointUnits::cells) return fmt::format("{} by {} px", size.w, size.h);
    const Size cells = map.lattice.has_tiles()
                           ? map.lattice.bits()
                           : Size{ceil_div(size.w, map.cell_size.w), ceil_div(size.h, map.cell_size.h)};
    return fmt::format("{} by {} cells", cells.w, cells.h);
}

/// `hint` names the points that could be meant, if there are any.
std::string text_of_missing(const std::string& owner, std::string_view name, const std::string& hint) {
    const bool is_position = hint.empty() || name.find(',') != std::string_view::npos;
    return fmt::format("{} has no point called {}; {}", owner, quote(name),
                       is_position ? "give a point's name, or X,Y" : hint);
}

std::string text_of_namesakes(const std::string& owner, std::string_view name, const WorldMap& map,
                              std::span<const WorldPoint> points) {
    std::vector<std::string> places;
    for (const WorldPoint& point : points)
        places.push_back(map.coordinates.text(point.at));
    return fmt::format(
        "{} has {} points called {}, those at {}; give the one that is meant a name of its own", owner,
        points.size(), quote(name), quote_all(places));
}

/// Lets a link that lies outside the map be taken at the edge, if it touches that or reaches that far.
void start_at_edge(LooseLink& loose, Rect outside, const Level& level) {
    const Lattice& lattice = level.lattice();
    const Rect map = lattice.pixels_in(Rect::at({}, lattice.bits()));
    const Size bit = lattice.bit_size();
    const Point gap{std::max(map.x - outside.right(), outside.x - map.right()),
                    std::max(map.y - outside.bottom(), outside.y - map.bottom())};
    // Anything in the next cell can be stepped onto, but nothing that lies off a corner.
    if (gap.x >= 0 && gap.y >= 0) return;
    const bool is_beside = gap.x > gap.y;
    const Size unit = loose.link.units == PointUnits::cells ? level.cell_size() : Size{1, 1};
    const int pixels_off = is_beside ? gap.x / bit.w * bit.w : gap.y / bit.h * bit.h;
    const double units_off = std::max(pixels_off, 0) / static_cast<double>(is_beside ? unit.w : unit.h);
    if (units_off > loose.within) return;

    const Rect edge =
        is_beside ? Rect{outside.x < map.x ? map.x : map.right() - bit.w, outside.y, bit.w, outside.h}
                  : Rect{outside.x, outside.y < map.y ? map.y : map.bottom() - bit.h, outside.w, bit.h};
    loose.link.zone = {lattice.bits_under(intersection(edge, map))};
    loose.within -= units_off;
    // It fires on a step off the map, so it does not bar the way along the edge.
    loose.link.trigger = Trigger::choice;
}

/// `level` is that of `map`, and may be null unless the link starts from an area.
LooseLink loose_link(const LinkSpec& spec, std::size_t map, const Level* level) {
    LooseLink loose{{map, spec.name, spec.at},
                    spec.to,
                    spec.to_pick,
                    spec.within,
                    spec.is_unread,
                    spec.map_line,
                    spec.point_line};
    WorldLink& link = loose.link;
    link.anywhere = spec.anywhere;
    link.cost = spec.cost;
    link.needs = spec.needs;
    link.any = spec.any;
    link.units = spec.units;
    link.both = spec.both;
    link.story = spec.story;
    link.trigger = spec.trigger;
    link.node_at = spec.node_at;
    link.is_pickup = spec.is_pickup;
    link.why_deaf = spec.why_deaf;
    link.place = {spec.place.file, spec.place.line};
    if (const auto* area = std::get_if<Area>(&spec.from)) {
        link.zone = {compose_area(level->session(), *area, level->lattice(), spec.place)};
        const auto* rect = std::get_if<Rect>(area);
        if (rect != nullptr && link.zone.area.empty() && !link.anywhere) start_at_edge(loose, *rect, *level);
    } else {
        link.from = std::get<Mention>(spec.from);
    }
    return loose;
}

}  // namespace

std::vector<LooseLink> loose_links(const Level& level, std::size_t map) {
    std::vector<LooseLink> links;
    for (const LinkSpec& spec : level.scene().links)
        links.push_back(loose_link(spec, map, &level));
    if (level.scene().kind != MapKind::wbk) return links;
    const Place place{level.scene().file};
    for (const Link& baked : level.contents().links) {
        const std::string pixel = baked.to ? fmt::format("{},{}", baked.to->x, baked.to->y) : "";
        LooseLink loose{{map, baked.name, baked.at, {BitArea::of(baked.area)}, baked.anywhere, baked.cost},
                        {baked.to_map + ":" + pixel, place, PointUnits::map_pixels}};
        loose.link.any = baked.any;
        loose.link.trigger = baked.trigger;
        loose.link.place = place;
        loose.within = baked.within;
        for (const std::string& need : baked.needs)
            loose.link.needs.push_back({need, place, PointUnits::map_pixels});
        links.push_back(std::move(loose));
    }
    return links;
}

void Linker::find_start(LooseLink& loose, std::optional<std::size_t> home) const {
    WorldLink& link = loose.link;
    if (link.from) {
        const WorldPoint start = world_.find_point(*link.from, home);
        link.map = start.map;
        link.at = start.at;
        link.zone = {world_.map(start.map).zone_of(start).area};
    }
    link.zone.reach = world_.map(link.map).radius_of({loose.within, link.units});
}

void Linker::note_missing_map(WorldLink& link, std::string_view name) {
    if (world_.source().is_lone)
        return note_fault(
            link, LinkFault::no_map,
            fmt::format("this map stands alone, so there is none called {}; list both in a world "
                        "file, and check that",
                        quote(name)));
    auto known = maps_meant_.find(name);
    if (known == maps_meant_.end())
        known = maps_meant_.emplace(name, world_.known_maps().nearest(stem_of(name))).first;
    const std::optional<std::string>& meant = known->second;
    link.to_map = meant && !name.starts_with("uid://") ? world_.map_called(*meant) : std::nullopt;
    std::string remedy = name.starts_with("uid://")
                             ? "no level has that uid, so choose the scene again in Godot"
                             : "add it to the world's maps, or lead the link elsewhere";
    if (link.to_map) {
        const std::vector<std::string>& references = world_.source().maps[*link.to_map].references;
        const std::string& spelling =
            is_godot_reference(name) && !references.empty() ? references.front() : *meant;
        remedy = suggestion_text(&spelling, {&spelling, 1});
    }
    note_fault(link, LinkFault::no_map, fmt::format("there is no map called {}; {}", quote(name), remedy));
}

std::optional<std::pair<std::size_t, const MapPart*>> Linker::find_level(std::string_view name,
                                                                         std::size_t home) const {
    auto [first, end] = world_.levels_by_name_.equal_range(name);
    if (first == end) std::tie(first, end) = world_.levels_by_name_.equal_range(stem_of(name));
    const auto own =
        std::find_if(first, end, [home](const auto& level) { return level.second.first == home; });
    if (own != end) return own->second;
    return first != end && std::next(first) == end ? std::optional(first->second) : std::nullopt;
}

std::optional<WorldPoint> Linker::find_place(WorldLink& link, const Mention& to) {
    World::Address address = world_.address_of(to.text, link.map);
    // A door that is called `cave:stairs` does not mean itself by that.
    if (to.text == link.name && world_.address_of(to.text, {}).map) address = world_.address_of(to.text, {});
    const MapPart* level = nullptr;
    if (!address.map) {
        const std::size_t colon = to.text.rfind(':');
        const std::string_view name = std::string_view(to.text).substr(0, colon);
        const auto joined = find_level(trim(name), link.map);
        if (!joined) {
            note_missing_map(link, name);
            return std::nullopt;
        }
        address = {joined->first, trim(std::string_view(to.text).substr(colon + 1))};
        level = joined->second;
    }
    link.to_map = address.map;
    const WorldMap& map = world_.map(*address.map);
    if (map.error) return std::nullopt;

    const std::pair key(*address.map, (to.is_whole_path ? "./" : "") + std::string(address.rest));
    const auto known = level == nullptr ? missing_points_.find(key) : missing_points_.end();
    if (known != missing_points_.end()) {
        note_fault(link, LinkFault::no_point, known->second);
        return std::nullopt;
    }
    std::vector<WorldPoint> named = world_.points_called(*address.map, address.rest, to.is_whole_path);
    if (level != nullptr)
        std::erase_if(named, [level](const WorldPoint& point) { return !level->rect.contains(point.at); });
    if (named.size() == 1) return std::move(named.front());
    if (const auto written = named.empty() ? parse_point(address.rest) : std::nullopt) {
        const Point pixel =
            level != nullptr ? map.pixel_at(*written, to.units, {level->zero, to.frame ? to.frame->cell : 0})
                             : world_.pixel_in(*address.map, *written, to, link.map);
        return world_.point_at(*address.map, pixel, level != nullptr ? "" : address.rest);
    }

    const std::string& owner = level != nullptr ? level->name : map.name;
    note_fault(link, LinkFault::no_point,
               named.empty()
                   ? text_of_missing(
                         owner, address.rest,
                         level || map.points.empty() ? "" : world_.suggest_point(*address.map, address.rest))
                   : text_of_namesakes(owner, address.rest, map, named));
    if (level == nullptr) missing_points_.emplace(key, link.problem);
    return std::nullopt;
}

std::optional<std::string> Linker::missing_map_of(const TargetPick& pick, std::size_t home) const {
    const auto may_exist = [&](const Pattern& name) {
        if (!name.is_literal() || world_.find_map(name.text()) || find_level(name.text(), home)) return true;
        // An LDtk level may go by another name as a map.
        return targets_.has_level(name.text());
    };
    for (const Pick::Test& test : pick.pick.tests)
        if (pick.complete && test.key == Pick::Key::level && !test.any_of.empty() &&
            std::none_of(test.any_of.begin(), test.any_of.end(), may_exist))
            return test.any_of.front().text();
    return std::nullopt;
}

std::string Linker::remedy_for(WorldLink& link, TargetPick pick) const {
    const Pick whole = pick.pick;
    std::erase_if(pick.pick.tests, [](const Pick::Test& test) { return test.key != Pick::Key::level; });
    std::vector<const Piece*> nodes;
    if (link.node_at && pick.complete && !pick.pick.tests.empty())
        for (const TargetIndex::Target& target : targets_of(link, pick)) {
            nodes.push_back(target.object);
            link.to_map = target.map;
        }
    Pick rest = whole;
    std::erase_if(rest.tests, [](const Pick::Test& test) { return test.key == Pick::Key::level; });
    return nodes.empty() ? "point the link at one that exists" : hint_for(rest, nodes);
}

std::optional<WorldPoint> Linker::find_pick(WorldLink& link, const TargetPick& pick) {
    const std::vector<TargetIndex::Target> found = targets_of(link, pick);
    const auto is_with_first = [&](const auto& target) { return target.map == found[0].map; };
    const bool can_choose = pick.pick.nearest && std::all_of(found.begin(), found.end(), is_with_first);
    if (found.size() == 1 || (can_choose && !found.empty())) {
        link.to_map = found[0].map;
        return world_.point_at(found[0].map, found[0].at, {});
    }
    if (const auto name = found.empty() ? missing_map_of(pick, link.map) : std::nullopt) {
        note_missing_map(link, *name);
        return std::nullopt;
    }
    if (found.empty() && !world_.has_every_map()) return std::nullopt;
    note_fault(link, LinkFault::no_point,
               found.empty() ? "no object of any map matches that; " + remedy_for(link, pick)
                             : fmt::format("{} objects match that; make it mean just one", found.size()));
    return std::nullopt;
}

std::optional<WorldPoint> Linker::lead(WorldLink& link, const Mention& to, const TargetPick* pick) {
    link.to = to.text;
    link.is_by_pick = pick != nullptr;
    std::optional<WorldPoint> landing = pick != nullptr ? find_pick(link, *pick) : find_place(link, to);
    if (landing && !world_.map(landing->map).contains(landing->at)) {
        const WorldMap& map = world_.map(landing->map);
        note_fault(link, LinkFault::outside,
                   fmt::format("that lies outside {}, which is {}", map.name, extent_text(map, to.units)));
        landing.reset();
    }
    if (landing) link.landing = landing->at;
    return landing;
}

void Linker::add(LooseLink loose, std::optional<std::size_t> home) {
    find_start(loose, home);
    WorldLink& link = loose.link;
    if (loose.is_unread) {
        link.to = loose.to.text;
        note_fault(link, LinkFault::no_point,
                   R"(no pattern of "parse" covers that text; mend it, add a pattern, or narrow the pick)");
        links_.push_back(std::move(link));
        return;
    }
    const std::optional<WorldPoint> landing = lead(link, loose.to, loose.to_pick.get());
    if (const int line = link.fault == LinkFault::no_map ? loose.map_line : loose.point_line;
        link.fault != LinkFault::none && line > 0)
        link.place.line = line;
    if (landing && loose.to_pick && (loose.to_pick->pick.nearest || loose.to_pick->pick.beside)) {
        OpenLanding& open =
            open_landings_.emplace_back(OpenLanding{links_.size(), {}, loose.to_pick->pick.beside});
        for (const TargetIndex::Target& target : targets_of(link, *loose.to_pick))
            if (world_.map(target.map).contains(target.at)) open.choices.push_back(target.at);
    }
    // Only now, since a pick tells a link from its destination by where their objects lie.
    if (const WorldMap& own = world_.map(link.map); !own.contains(link.at) && !link.zone.area.empty()) {
        const Rect box = link.zone.area.box;
        const Bit bit = own.lattice.bit_at(link.at);
        link.at = own.lattice.pixel_of(
            {std::clamp(bit.x, box.x, box.right() - 1), std::clamp(bit.y, box.y, box.bottom() - 1)});
    }
    links_.push_back(link);
    if (!link.both || !landing) return;

    // The way back needs the same places, of which those without a map lie in this one.
    WorldLink back = link;
    back.needs.clear();
    back.why_deaf.clear();
    for (const Mention& need : link.needs)
        for (std::string& name : world_.key_names(need, link.map, true))
            back.needs.push_back({std::move(name), need.place, PointUnits::map_pixels});
    const WorldMap& there = world_.map(landing->map);
    back.map = landing->map;
    back.at = landing->at;
    back.zone = {there.zone_of(*landing).area, true, there.radius_of({loose.within, link.units})};
    back.is_way_back = true;
    back.trigger = Trigger::choice;
    back.to = link.from ? link.from->text : world_.point_at(link.map, link.at, {}).name;
    back.to_map = link.map;
    back.landing = link.at;
    if (world_.map(link.map).contains(link.at)) links_.push_back(std::move(back));
}

void Linker::add(const LinkSpec& spec) {
    const auto* from = std::get_if<Mention>(&spec.from);
    if (from != nullptr && world_.is_left_out(*from)) return;
    if (from != nullptr) return add(loose_link(spec, 0, nullptr), std::nullopt);
    const Mention name = spec.from_map.value_or(Mention{"", spec.place});
    const std::optional<std::size_t> map = world_.find_map(name.text);
    if (!map)
        throw Error(name.place, "there is no map called " + quote(name.text),
                    world_.known_maps().suggest(name.text));
    if (world_.map(*map).is_left_out) return;
    // Only now is it known how large that map's cells are.
    LinkSpec placed = spec;
    auto* rect = std::get_if<Rect>(&std::get<Area>(placed.from));
    if (rect != nullptr) {
        *rect = world_.map(*map).rect_at(*rect, spec.units);
        placed.at = {rect->x + rect->w / 2, rect->y + rect->h / 2};
    }
    add(loose_link(placed, *map, world_.level(*map).get()), map);
}

WorldLink World::try_link(std::size_t map, const LinkSpec& link, const TargetIndex& targets) const {
    WorldLink tried{map, link.name, link.at};
    Linker(*this, targets).lead(tried, link.to, link.to_pick.get());
    return tried;
}

}  // namespace walkbake
