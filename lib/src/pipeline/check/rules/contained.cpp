#include "../explain/rough_distances.hpp"
#include "../rule.hpp"
#include "../shapes.hpp"
#include "leak.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

/// One leak in an outer wall may lead to many stretches of the edge, and each takes a search to tell.
constexpr std::size_t most_openings = 64;
constexpr std::size_t most_leaks = 10;

/// A position from which the body touches `edge`.
struct Touch {
    Bit position;
    Bit edge;
};

/// Also those that lie outside the map.
Rect bits_of_wall(const Lattice& lattice, Rect pixels) {
    const Bit last = lattice.bit_at({pixels.right() - 1, pixels.bottom() - 1});
    return hull(BitArea::of(lattice.bit_at(pixels.corner())).box, BitArea::of(last).box);
}

/// Finds where a reach touches the edge of a map, other than where it may.
class EdgeWatch {
public:
    EdgeWatch(const Reach& reach, const ReachedGround& ground, const Rule& rule)
        : ground_(ground), rule_(rule) {
        for (const std::size_t link : ground.map().links_out)
            if (const WorldLink& own = reach.world().links()[link]; !own.anywhere)
                exits_.push_back(positions_in(own.zone, ground.body(), ground.map().lattice));
    }

    /// Clockwise from the top-left corner.
    [[nodiscard]] std::vector<Touch> touches_of_edge() const {
        const Lattice& lattice = ground_.map().lattice;
        std::vector<Touch> touches;
        for (int side = 0; side < 4; ++side) {
            const bool is_row = side % 2 == 0;
            if (is_row ? lattice.wraps_y() : lattice.wraps_x()) continue;
            std::vector<Touch> more = touches_of_side(is_row, side == 1 || side == 2);
            if (side >= 2) std::reverse(more.begin(), more.end());
            touches.insert(touches.end(), more.begin(), more.end());
        }
        return touches;
    }

    /// Where a map was joined from several levels, each group of touches of the void between them.
    [[nodiscard]] std::vector<std::vector<Touch>> touches_of_void() const {
        const Bitmap rim = rim_of_void();
        const auto box = bounds(rim);
        if (!box) return {};
        const Patch over = positions_over({{cropped(rim, *box)}, box->corner()}, ground_.body());
        Bitmap held = cropped(ground_.space().free.open, over.rect());
        blend(held, over.mask.solid, {}, Blend::intersect);
        const Regions groups = label_regions(held);
        std::vector<std::vector<Touch>> touches(groups.count);
        for_each_labelled_run(groups, [&](const Regions::Run& run, int y) {
            for (int x = run.begin; x < run.end; ++x) {
                const Bit position = Bit::at(over.at + Point{x, y});
                if (!ground_.holds(position) || is_at_exit(position)) continue;
                const Bit edge =
                    Bit::at(*nearest_set(rim, position.index() + centre_of(extent_of(ground_.body()))));
                touches[run.region - 1].push_back({position, edge});
            }
        });
        std::erase_if(touches, [](const std::vector<Touch>& group) { return group.empty(); });
        return touches;
    }

private:
    [[nodiscard]] bool is_allowed(Bit bit) const {
        return is_excepted(rule_, ground_.map(), Rect::at(ground_.map().lattice.pixel_of(bit), {1, 1}));
    }

    [[nodiscard]] bool is_at_exit(Bit position) const {
        return std::any_of(exits_.begin(), exits_.end(),
                           [position](const Patch& exit) { return exit.holds(position); });
    }

    /// Which bits of `line`, a row or a column past the edge, hold a wall. They are laid out as one row.
    [[nodiscard]] Bitmap walls_along(Rect line, bool is_row) const {
        const Lattice& lattice = ground_.map().lattice;
        Bitmap walls({is_row ? line.w : line.h, 1});
        for (const Rect wall : ground_.map().walls_outside) {
            const Rect bits = intersection(bits_of_wall(lattice, wall), line);
            if (!bits.empty()) fill(walls, is_row ? Rect{bits.x, 0, bits.w, 1} : Rect{bits.y, 0, bits.h, 1});
        }
        return walls;
    }

    /// From left to right or from top to bottom.
    [[nodiscard]] std::vector<Touch> touches_of_side(bool is_row, bool is_far) const {
        const auto turned = [is_row](Point p) { return is_row ? p : Point{p.y, p.x}; };
        const Body& body = ground_.body();
        const Point size = turned({ground_.map().lattice.bits().w, ground_.map().lattice.bits().h});
        const Rect extent = extent_of(body);
        const Point first = turned(extent.corner());
        const Point last = turned({extent.right() - 1, extent.bottom() - 1});
        const int edge = is_far ? size.y - 1 : 0;
        const int depth = is_far ? last.y : first.y;

        std::vector<int> rim;  // The body's outermost pixels, the middle ones first.
        for (int along = first.x; along <= last.x; ++along)
            if (body.mask().solid.test(turned({along, depth}) + body.anchor())) rim.push_back(along);
        std::rotate(rim.begin(), rim.begin() + static_cast<std::ptrdiff_t>(rim.size() / 2), rim.end());

        std::vector<bool> may_touch(size.x);
        for (int along = 0; along < size.x; ++along)
            may_touch[along] = is_allowed(Bit::at(turned({along, edge})));
        const int beyond = is_far ? size.y : -1;
        const Bitmap walls =
            walls_along(is_row ? Rect{0, beyond, size.x, 1} : Rect{beyond, 0, 1, size.x}, is_row);
        std::vector<Touch> touches;
        for (int along = 0; along < size.x; ++along) {
            const Bit position = Bit::at(turned({along, edge - depth}));
            if (!ground_.holds(position) || is_at_exit(position)) continue;
            if (any_set(walls, {along + first.x, 0, last.x - first.x + 1, 1})) continue;
            const auto hit =
                std::find_if(rim.begin(), rim.end(), [&](int offset) { return !may_touch[along + offset]; });
            if (hit != rim.end()) touches.push_back({position, Bit::at(turned({along + *hit, edge}))});
        }
        return touches;
    }

    /// The bits of the levels that have a bit of no level beside them.
    [[nodiscard]] Bitmap rim_of_void() const {
        const std::vector<MapPart>& parts = ground_.map().parts;
        if (parts.empty()) return {};
        const WorldMap& map = ground_.map();
        Bitmap nothing(map.lattice.bits());
        invert(nothing);
        for (const MapPart& part : parts)
            fill(nothing, map.lattice.bits_under(part.rect).box, false);
        Bitmap unwalled = nothing;
        for (const Rect wall : map.walls_outside)
            fill(unwalled, bits_of_wall(map.lattice, wall), false);
        Bitmap rim = spread(unwalled, Rect{-1, 0, 3, 1});
        blend(rim, spread(unwalled, Rect{0, -1, 1, 3}), {}, Blend::unite);
        blend(rim, nothing, {}, Blend::subtract);
        for (int y = 0; y < rim.height() && !rule_.except.empty(); ++y)
            for (int x = 0; x < rim.width(); ++x)
                if (rim.test(x, y) && is_allowed({x, y})) rim.set(x, y, false);
        return rim;
    }

    const ReachedGround& ground_;
    const Rule& rule_;
    std::vector<Patch> exits_;  ///< Where a link can be taken, the edge is a way out and no leak.
};

/// Parts touches that run round the edge into those that adjoin.
std::vector<std::vector<Touch>> stretches_of(const std::vector<Touch>& touches, int body_side) {
    const auto adjoin = [&](const Touch& a, const Touch& b) {
        return steps_between(a.position.index(), b.position.index()) <= body_side;
    };
    std::vector<std::vector<Touch>> stretches;
    for (const Touch& touch : touches) {
        if (stretches.empty() || !adjoin(stretches.back().back(), touch)) stretches.emplace_back();
        stretches.back().push_back(touch);
    }
    if (stretches.size() > 1 && adjoin(touches.front(), touches.back())) {
        stretches.back().insert(stretches.back().end(), stretches.front().begin(), stretches.front().end());
        stretches.erase(stretches.begin());
    }
    return stretches;
}

/// A stretch of the edge that the body can touch.
struct Opening {
    Touch touch;
    /// A hole in a wall that runs along the edge, which is the leak itself. The way to a longer stretch has
    /// its leak further in.
    bool is_hole = false;
    std::int64_t distance = 0;
};

/// The long ones first, each kind from the nearest on.
std::vector<Opening> openings_of(const std::vector<std::vector<Touch>>& stretches,
                                 const ReachedGround& ground, int body_side) {
    std::vector<Point> positions;
    for (const std::vector<Touch>& stretch : stretches)
        for (const Touch& touch : stretch)
            positions.push_back(touch.position.index());
    std::vector<Point> entries;
    for (const Bit entry : ground.entries())
        entries.push_back(entry.index());
    const auto distances = rough_distances(ground.space().regions, entries, positions);

    const std::size_t longest_hole =
        4 * static_cast<std::size_t>(ground.map().lattice.has_tiles() ? 1 : std::max(body_side, 16));
    std::vector<Opening> openings;
    auto first = distances.begin();
    for (const std::vector<Touch>& stretch : stretches) {
        const bool is_hole = stretch.size() <= longest_hole;
        const auto nearest = std::min_element(first, first + std::ssize(stretch));
        const auto chosen = is_hole ? std::ssize(stretch) / 2 : nearest - first;
        openings.push_back({stretch[chosen], is_hole, *nearest});
        first += std::ssize(stretch);
    }
    std::stable_sort(openings.begin(), openings.end(), [](const Opening& a, const Opening& b) {
        return std::pair(a.is_hole, a.distance) < std::pair(b.is_hole, b.distance);
    });
    openings.resize(std::min(openings.size(), most_openings));
    return openings;
}

void add_leaks(Flaws& flaws, const Reach& reach, ReachedGround& ground, const Rule& rule) {
    const WorldMap& map = ground.map();
    const int side = longer_side(ground.body().size());
    const EdgeWatch watch(reach, ground, rule);
    const std::vector<Touch> touches = watch.touches_of_edge();
    std::vector<std::vector<Touch>> stretches = stretches_of(touches, side);
    for (std::vector<Touch>& group : watch.touches_of_void())
        stretches.push_back(std::move(group));
    if (stretches.empty()) return;

    std::vector<Point> reported;
    const auto is_reported = [&](Point place) {
        return std::any_of(reported.begin(), reported.end(),
                           [&](Point at) { return steps_between(at, place) <= 2 * side; });
    };
    // Where much of the edge is in reach the body is simply outside, and gaps between things there are no
    // holes.
    const bool is_outside = std::cmp_greater(2 * touches.size(), map.lattice.bits().w + map.lattice.bits().h);
    for (const Opening& opening : openings_of(stretches, ground, side)) {
        const auto bottleneck = ground.bottleneck_to(opening.touch.position);
        const bool has_gap = bottleneck && bottleneck->is_gap;
        if (has_gap && is_reported(bottleneck->at)) continue;
        const Point edge = map.lattice.pixel_of(opening.touch.edge);
        const Point at = has_gap && !opening.is_hole ? bottleneck->at : edge;
        std::string message = fmt::format("{} can get to the map's edge at {}",
                                          text_of(map, reach.graph.body()), map.text_of(edge));
        if (has_gap) message += ": " + text_of(map, *bottleneck);
        flaws.push_back(leak_at(reach, ground, at, std::move(message), opening.touch.position, bottleneck));
        flaws.back().finding.details.push_back({"edge", edge});
        reported.push_back(at);
        if (is_outside || reported.size() == most_leaks) break;
    }
}

/// A door that leads nowhere lets the body pass, and one that lands in a wall may put it out on the far side.
/// The leaks that come of that alone are told with the door.
void blame_broken_doors(std::span<Flaw> leaks, const Reach& game, const ReachedGround& ground) {
    const World& world = game.world();
    const WorldMap& map = ground.map();
    std::vector<CauseId> broken;
    for (const std::size_t link : map.links_out)
        if (world.links()[link].fault != LinkFault::none) broken.push_back({CauseId::Kind::link, link});
    for (const std::size_t link : map.links_in)
        if (const Landing* landing = game.graph.landing_of(link); landing != nullptr && landing->is_blocked)
            broken.push_back({CauseId::Kind::landing, link});
    if (broken.empty() || leaks.empty()) return;
    Bitmap open = ground.space().free.open;
    for (const std::size_t link : map.links_out) {
        const Patch door = positions_in(world.links()[link].zone, ground.body(), map.lattice);
        if (world.links()[link].trigger == Trigger::touch)
            blend(open, door.mask.solid, door.at, Blend::subtract);
    }
    const Regions regions = label_regions(open);
    const auto region_at = [&](Point pixel) { return regions.holding(map.lattice.bit_at(pixel)); };
    for (Flaw& leak : leaks) {
        const RegionId outside =
            leak.finding.route.empty() ? no_region : region_at(leak.finding.route.back());
        const auto is_there = [&](Point entrance) {
            return outside != no_region && region_at(entrance) == outside;
        };
        if (std::none_of(map.entrances.begin(), map.entrances.end(), is_there)) leak.may_come_of = broken;
    }
}

/// Scripts and abilities take a player where no walk does. So in a Godot scene he sets out from each entrance
/// too, and from beside each exit that he must walk up to.
Reach with_entrances(Checker& checker, const Task& task, const Reach& game, std::size_t map) {
    const WorldGraph& graph = game.graph;
    const WorldMap& own = checker.world().map(map);
    Reach reach = game;
    reach.starts.points = {checker.world().point_at(map, own.entrances.front())};
    for (const Point pixel : own.entrances) {
        const Landing& landing = graph.landing_at(map, pixel);
        // The middle of an exit that he comes to may well lie beyond the wall.
        const auto is_walked_to = [&](std::size_t index) {
            const WorldLink& link = checker.world().links()[index];
            return link.is_pickup && link.at == pixel && !link.anywhere && reach.comes_to(index);
        };
        if (landing.is_blocked || reach.got.nodes[landing.node] ||
            std::any_of(own.links_out.begin(), own.links_out.end(), is_walked_to))
            continue;
        reach.add(landing, checker.plays(checker.moves_of(task), landing)->outcome_from(0));
        if (pixel != own.entrances.front())
            reach.starts.points.push_back(checker.world().point_at(map, pixel));
    }
    return reach;
}

void add_leaks_of_scene(Flaws& flaws, Checker& checker, const Task& task, const Reach& game,
                        std::size_t map) {
    const WorldMap& own = checker.world().map(map);
    if (own.entrances.empty()) return;  // Nobody walks in a menu or a cutscene.
    const Reach reach = with_entrances(checker, task, game, map);
    ReachedGround ground(reach, map);
    const std::size_t first = flaws.size();
    add_leaks(flaws, reach, ground, task.rule);
    blame_broken_doors(std::span(flaws).subspan(first), game, ground);
    // Like `unvisited`, it takes a scene that nothing leads to for a draft.
    for (Flaw& flaw : std::span(flaws).subspan(first))
        if (!game.visits(map) && own.links_in.empty()) flaw.finding.severity = Severity::warning;
}

Flaws check_contained(Checker& checker, const Task& task) {
    const Reach reach = checker.reach(task);
    Flaws flaws = misfit_starts(reach, task);
    for (std::size_t map = 0; map < checker.world().maps().size(); ++map) {
        if (task.home.value_or(map) != map) continue;
        if (checker.world().map(map).arrival && task.rule.from.empty()) {
            add_leaks_of_scene(flaws, checker, task, reach, map);
            continue;
        }
        if (!reach.visits(map)) continue;
        ReachedGround ground(reach, map);
        add_leaks(flaws, reach, ground, task.rule);
    }
    return flaws;
}

}  // namespace

extern const RuleKind contained_rule{"contained", WhenStated{check_contained}, Severity::error,
                                     "body from within except", "A body can get to the map's edge."};

}  // namespace walkbake::check
