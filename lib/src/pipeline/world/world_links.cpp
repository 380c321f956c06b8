#include "world_links.hpp"

#include "compose.hpp"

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

/// `level` is that of `map`, and may be null unless the link starts from an area.
LooseLink loose_link(const LinkSpec& spec, std::size_t map, const Level* level) {
    LooseLink loose{{map, spec.name, spec.at}, spec.to, spec.to_pick, spec.within};
    WorldLink& link = loose.link;
    link.anywhere = spec.anywhere;
    link.cost = spec.cost;
    link.needs = spec.needs;
    link.any = spec.any;
    link.units = spec.units;
    link.both = spec.both;
    link.trigger = spec.trigger;
    link.place = {spec.place.file, spec.place.line};
    if (const auto* area = std::get_if<Area>(&spec.from)) {
        link.zone = {compose_area(level->session(), *area, level->lattice(), spec.place)};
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
    auto known = suggestions_.find(name);
    if (known == suggestions_.end()) {
        const std::vector<std::string> names = world_.map_names();
        std::string remedy = suggest(stem_of(name), names);
        const auto meant = std::find_if(names.begin(), names.end(), [&](const std::string& each) {
            return remedy.ends_with(quote(each) + "?");
        });
        if (meant == names.end()) remedy = "add it to the world's maps, or lead the link elsewhere";
        const auto map = meant == names.end() ? std::nullopt : world_.find_map(*meant);
        known = suggestions_.emplace(name, std::pair(std::move(remedy), map)).first;
    }
    note_fault(link, LinkFault::no_map,
               fmt::format("there is no map called {}; {}", quote(name), known->second.first));
    link.to_map = known->second.second;
}

std::optional<WorldPoint> Linker::find_place(WorldLink& link, const Mention& to) {
    const World::Address address = world_.address_of(to.text, link.map);
    if (!address.map) {
        note_missing_map(link, std::string_view(to.text).substr(0, to.text.rfind(':')));
        return std::nullopt;
    }
    link.to_map = address.map;
    const WorldMap& map = world_.map(*address.map);
    if (map.error) return std::nullopt;
    const auto named = world_.points_by_name_.lower_bound({*address.map, std::string(address.rest)});
    if (named != world_.points_by_name_.end() && named->first.first == *address.map &&
        named->first.second == address.rest)
        return map.points[named->second];
    if (const auto written = parse_point(address.rest))
        return world_.point_at(*address.map, map.pixel_at(*written, to.units), address.rest);

    std::vector<std::string> names;
    for (const WorldPoint& point : map.points)
        names.emplace_back(world_.own_name(point));
    const bool is_position = names.empty() || address.rest.find(',') != std::string_view::npos;
    note_fault(link, LinkFault::no_point,
               fmt::format("{} has no point called {}; {}", map.name, quote(address.rest),
                           is_position ? "give a point's name, or X,Y" : suggest(address.rest, names)));
    return std::nullopt;
}

std::optional<WorldPoint> Linker::find_pick(WorldLink& link, const TargetPick& pick) const {
    std::vector<TargetIndex::Target> found = targets_.find(pick);
    // Two doors may find each other by a value that they share. An id is often unique only within its map.
    const auto is_itself = [&](const auto& target) { return target.map == link.map && target.at == link.at; };
    const auto is_abroad = [&](const auto& target) { return target.map != link.map; };
    std::erase_if(found, is_itself);
    if (!std::all_of(found.begin(), found.end(), is_abroad)) std::erase_if(found, is_abroad);
    if (found.size() == 1) {
        link.to_map = found[0].map;
        return world_.point_at(found[0].map, found[0].at, {});
    }
    if (found.empty() && !world_.has_every_map()) return std::nullopt;
    note_fault(link, LinkFault::no_point,
               found.empty() ? "no object of any map matches that; point the link at one that exists"
                             : fmt::format("{} objects match that; make it mean just one", found.size()));
    return std::nullopt;
}

void Linker::keep(WorldLink link) {
    if (links_.size() == limits::world_links)
        throw Error(link.place, fmt::format("a world has at most {} links", limits::world_links),
                    "part it into several worlds");
    links_.push_back(std::move(link));
}

std::optional<WorldPoint> Linker::lead(WorldLink& link, const Mention& to, const TargetPick* pick) {
    link.to = to.text;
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
    const std::optional<WorldPoint> landing = lead(link, loose.to, loose.to_pick.get());
    keep(link);
    if (!link.both || !landing) return;

    // The way back needs the same places, of which those without a map lie in this one.
    WorldLink back = link;
    for (Mention& need : back.needs)
        if (const World::Address address = world_.address_of(need.text, link.map); address.map)
            need.text = world_.map(*address.map).name + ":" + std::string(address.rest);
    const WorldMap& there = world_.map(landing->map);
    back.map = landing->map;
    back.at = landing->at;
    back.zone = {there.zone_of(*landing).area, true, there.radius_of({loose.within, link.units})};
    back.is_way_back = true;
    back.trigger = Trigger::choice;
    back.to = link.from ? link.from->text : world_.point_at(link.map, link.at, {}).name;
    back.to_map = link.map;
    back.landing = link.at;
    if (world_.map(link.map).contains(link.at)) keep(std::move(back));
}

void Linker::add(const LinkSpec& spec) {
    if (std::holds_alternative<Mention>(spec.from)) return add(loose_link(spec, 0, nullptr), std::nullopt);
    const Mention name = spec.from_map.value_or(Mention{"", spec.place});
    const std::optional<std::size_t> map = world_.find_map(name.text);
    if (!map)
        throw Error(name.place, "there is no map called " + quote(name.text),
                    suggest(name.text, world_.map_names()));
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
