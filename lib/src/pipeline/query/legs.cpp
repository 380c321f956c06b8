#include "legs.hpp"

#include <walkbake/grid/tile_regions.hpp>
#include <walkbake/path/flood.hpp>
#include <walkbake/path/line.hpp>

#include <cmath>
#include <tuple>
#include <utility>

namespace walkbake::query {
namespace {

/// `route` up to its first pixel among `positions`, with the same cells and cost. Only for pixel movement.
Route cut_short(Route route, const Patch& positions) {
    std::vector<Point>& points = route.waypoints;
    for (std::size_t i = 1; i < points.size(); ++i) {
        for (int step = 1; step <= line_steps(points[i - 1], points[i]); ++step) {
            const Point at = line_point(points[i - 1], points[i], step);
            if (!positions.holds(Bit::at(at))) continue;
            points.resize(i);
            points.push_back(at);
            route.length = length_along(points);
            return route;
        }
    }
    return route;
}

bool is_switch(const Locks& locks, KeyId key) {
    const auto can_shut = [&](LockId lock) { return !locks[lock].shut_by.empty(); };
    return !locks.shut_with(key).empty() ||
           std::any_of(locks.opened_with(key).begin(), locks.opened_with(key).end(), can_shut);
}

}  // namespace

WorldRoute LegMaker::route_of(const FoundPlay& play, const PlayQuery& asked) {
    state_ = world_.play().rules().locks.start();
    WorldRoute route{std::nullopt, play.goal};
    for (const FoundPlay::Leg& leg : play.legs) {
        ground_ = atlas_.ground(leg.map);
        const Patch* aim = leg.link ? nullptr : &asked.goals[play.goal].second;
        for (const Mark& mark : ground_->marks().all())
            if (mark.kind == Mark::Kind::choice_link && mark.number == leg.link) aim = &mark.positions;
        const std::vector<std::uint32_t> before = state_;
        Route& walked = route.legs.emplace_back(leg_of(leg, aim)).route;
        skip_crossing_cells(walked, leg, before);
        route.cost += walked.cost + (leg.link ? world_.links()[*leg.link].cost : 0);
        route.length += walked.length;
    }
    if (const FoundPlay::Leg& last = play.legs.back(); last.is_cut) {
        for (const std::size_t link : last.hops.back().crossing->contacts.back().links) {
            if (route.taken_away || !world_.play().rules().fires(state_, link)) continue;
            const WorldLink& own = world_.links()[link];
            route.taken_away = {link, atlas_[atlas_.landing(*own.to_map, *own.landing).place].at};
        }
    }
    return route;
}

/// The leg ends as soon as it is among the positions of `aim`, if that is not null.
WorldRoute::Leg LegMaker::leg_of(const FoundPlay::Leg& leg, const Patch* aim) {
    const Lattice& lattice = ground_->marks().lattice();
    WorldRoute::Leg made{leg.map, {}, leg.link};
    static_cast<void>(changes_locks({&atlas_.landing(leg.map, leg.from).contact, 1}, made.fetched));

    Point at = leg.from;
    Route stretch = ground_->walk(at, at);
    std::size_t kept = 0;  // The waypoints up to the last via.
    for (const Hop& hop : leg.hops) {
        append(stretch, ground_->walk(at, hop.crossing ? hop.crossing->route.waypoints.front() : hop.to));
        at = hop.to;
        const bool is_cut = leg.is_cut && &hop == &leg.hops.back();
        std::vector<std::uint32_t> other = state_;
        if (changes_locks(hop.contacts(), made.fetched) || is_cut) {
            const auto& [way, contacts] = *hop.crossing;
            // The stretch before a crossing is walked with the locks as they were.
            std::swap(state_, other);
            append(made.route, shaped(std::move(stretch)), kept);
            std::swap(state_, other);
            const bool is_whole = !is_cut || lattice.has_tiles();
            append(made.route, is_whole ? way : cut_short(way, BitArea::of(contacts.back().at).patch()),
                   kept);
            if (is_cut) return made;
            stretch = ground_->walk(at, at);
        } else if (hop.crossing) {
            append(stretch, hop.crossing->route);
        }
        if (hop.ends_at_via) {
            append(made.route, shaped(std::exchange(stretch, ground_->walk(at, at))), kept);
            kept = made.route.waypoints.size();
        }
    }

    stretch = shaped(std::move(stretch));
    if (aim != nullptr && !lattice.has_tiles()) {
        // A part of a slanting line need not have the line's own pixels.
        const Route cut = cut_short(stretch, *aim);
        const std::span last = std::span(cut.waypoints).last(std::min<std::size_t>(2, cut.waypoints.size()));
        if (line_is_free(ground_->router()->space(), last.front(), last.back()) && is_uneventful(cut))
            stretch = cut;
    }
    append(made.route, stretch, kept);
    if (made.route.cells.empty() && made.route.length == 0)
        made.route.cells = {ground_->router()->search().grid().cell_at(at)};
    return made;
}

/// The step that meets a key or a lock runs from cell to cell, and puts a kink into a smooth route. Each of
/// its ends is left out if all happens as before. `state` is that at the leg's start.
void LegMaker::skip_crossing_cells(Route& route, const FoundPlay::Leg& leg,
                                   const std::vector<std::uint32_t>& state) const {
    const Router& router = *ground_->router();
    const Grid& grid = router.search().grid();
    if (!options_.route.smooth || options_.route.margin > 0 || grid.tiling || !grid.costs.empty()) return;
    const auto events_along = [&](std::span<const Point> points) {
        std::vector<std::uint32_t> now = state;
        static_cast<void>(meet(world_.play().rules(), now, atlas_.landing(leg.map, leg.from).contact));
        std::vector<std::pair<std::vector<std::uint32_t>, std::optional<Point>>> events{{now, std::nullopt}};
        for (const Contact& contact : ground_->marks().along(points)) {
            if (meet(world_.play().rules(), now, contact) != Effect::goes_on) {
                events.emplace_back(now, Point{contact.at.x, contact.at.y});
            } else if (now != events.back().first) {
                events.emplace_back(now, std::nullopt);
            }
        }
        return events;
    };
    const auto may_go = [&](Point point) {
        const auto is_via = [&](const Hop& hop) { return hop.ends_at_via && hop.to == point; };
        const auto is_crossed = [&](const Hop& hop) {
            return hop.crossing && (hop.crossing->route.waypoints.front() == point || hop.to == point);
        };
        return std::any_of(leg.hops.begin(), leg.hops.end(), is_crossed) &&
               std::none_of(leg.hops.begin(), leg.hops.end(), is_via);
    };
    std::vector<Point>& points = route.waypoints;
    const auto events = events_along(points);
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const Point last = points[i - 1];
        if (!may_go(points[i]) || last == points[i + 1] || !line_is_free(router.space(), last, points[i + 1]))
            continue;
        std::vector<Point> fewer = points;
        fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
        if (events_along(fewer) != events) continue;
        points = std::move(fewer);
        route.length = length_along(points);
        --i;
    }
}

bool LegMaker::changes_locks(std::span<const Contact> contacts, std::vector<WorldPoint>& fetched) {
    const PlayRules& rules = world_.play().rules();
    bool has_changed = false;
    for (const Contact& contact : contacts) {
        const std::vector<std::uint32_t> before = state_;
        static_cast<void>(meet(rules, state_, contact));
        if (state_ == before) continue;
        has_changed = true;
        for (const KeyId key : contact.keys)
            if (!Locks::has_reached(before, key) || is_switch(rules.locks, key))
                fetched.push_back(world_.point_of(rules.keys[key]));
    }
    return has_changed;
}

bool LegMaker::may_act(const Mark& mark) const {
    const PlayRules& rules = world_.play().rules();
    switch (mark.kind) {
    case Mark::Kind::gate: return !rules.locks.is_open(state_, mark.number);
    case Mark::Kind::key:
        return !Locks::has_reached(state_, mark.number) || is_switch(rules.locks, mark.number);
    default: return rules.fires(state_, mark.number);
    }
}

bool LegMaker::is_uneventful(const Route& route) const {
    std::vector<std::uint32_t> state = state_;
    const auto does_nothing = [&](const Contact& contact) {
        return meet(world_.play().rules(), state, contact) == Effect::goes_on && state == state_;
    };
    const std::vector<Contact> contacts = ground_->marks().along(route.waypoints, route.wraps);
    return std::all_of(contacts.begin(), contacts.end(), does_nothing);
}

Route LegMaker::shaped(Route stretch) {
    const Point from = stretch.waypoints.front();
    const Point to = stretch.waypoints.back();
    if (from == to) return stretch;
    RouteOptions options = options_.on(ground_->router()->search().grid());
    options.nearest = false;

    std::vector<const Mark*> in_the_way;
    const Bit first = ground_->marks().lattice().bit_at(from);
    for (const Mark& mark : ground_->marks().all())
        if (may_act(mark) && !mark.positions.holds(first)) in_the_way.push_back(&mark);
    constexpr double noise = 1e-7;
    if (!in_the_way.empty() && !options.smooth && options.margin == 0) {
        // Most ways meet no mark, and need no map in which those are walls.
        Route route = ground_->router()->find(from, to, scratch_, options);
        if (route.found && std::abs(route.cost - stretch.cost) <= noise && is_uneventful(route)) return route;
    }

    const Router& router = in_the_way.empty() ? *ground_->router() : router_round(in_the_way);
    Route route = router.find(from, to, scratch_, options);
    // The shortest way may pass a mark more closely than cells can. The cells stay those of the search.
    const bool leaves_cells = route.by_pixels || (options.margin == 0 && route.cost > stretch.cost + noise);
    if (options.smooth && route.found && leaves_cells && router.search().grid().costs.empty() &&
        route.length <= stretch.length + noise)
        std::tie(route.cells, route.cost, route.by_pixels) =
            std::tie(stretch.cells, stretch.cost, stretch.by_pixels);
    const bool is_as_cheap = in_the_way.empty() || options.margin > 0 || route.cost <= stretch.cost + noise;
    if (route.found && is_as_cheap && is_uneventful(route)) return route;

    // A mark that lies between cells is no wall to a router, so the search's own way has to do.
    if (!options.smooth) return stretch;
    route = stretch;
    straighten(route, router.search().grid(), router.space());
    return is_uneventful(route) ? route : stretch;
}

const Router& LegMaker::router_round(const std::vector<const Mark*>& marks) {
    constexpr std::size_t most_kept = 8;
    for (const auto& detour : detours_)
        if (detour->marks == marks) return *detour->router;
    if (detours_.size() == most_kept) detours_.pop_front();

    const Router& whole = *ground_->router();
    Detour& detour = *detours_.emplace_back(
        std::make_unique<Detour>(Detour{ground_, marks, whole.search().grid(), whole.space()}));
    Grid& grid = detour.grid;
    const Lattice& lattice = ground_->marks().lattice();
    for (const Mark* mark : marks) {
        blend(detour.space.open, mark->positions.mask.solid, mark->positions.at, Blend::subtract);
        const Rect cells = cells_round(whole, lattice.pixels_in(mark->positions.rect()));
        for (int y = cells.y; y < cells.bottom(); ++y)
            for (int x = cells.x; x < cells.right(); ++x)
                if (grid.allows({x, y}) && mark->positions.holds(lattice.bit_at(whole.pixel_of({x, y}))))
                    grid.walkable.set(x, y, false);
    }
    grid.regions = grid.tiling ? label_tiles(grid.walkable, *grid.tiling, Joined::either_way)
                               : label_regions(grid.walkable);
    grid.revision = Revision();
    return detour.router.emplace(grid, detour.space);
}

}  // namespace walkbake::query
