#include "gaps.hpp"

#include "least_that.hpp"
#include "shapes.hpp"

#include <algorithm>

namespace walkbake::check {
namespace {

constexpr int near_miss = 4;
/// Each holds five bits for each pixel of the rows that it has searched.
constexpr std::size_t most_searches = 4;

/// Whether a step or more lead from one of `from` to a node that `play` reached.
bool leads_back(const Ways& ways, const Flood& play, const std::vector<WayNode>& from) {
    std::vector<bool> seen(ways.size());
    for (std::vector<WayNode> stack = from; !stack.empty();) {
        const WayNode node = stack.back();
        stack.pop_back();
        if (play.reached[node]) return true;
        const auto locks = ways.locks_on(node);
        if (seen[node] ||
            std::any_of(locks.begin(), locks.end(), [&](LockId lock) { return !play.open[lock]; }))
            continue;
        seen[node] = true;
        stack.insert(stack.end(), ways.after(node).begin(), ways.after(node).end());
    }
    return false;
}

}  // namespace

Blockages::Blockages(MapView& view, Attempt attempt) : view_(view), attempt_(std::move(attempt)) {
    attempt_.keys.resize(view.spaces.map().gates().size());
}

Body Blockages::shrunk(int by) const {
    return view_.info.lattice.has_tiles() ? Body() : resized(attempt_.body, attempt_.margin - by);
}

Patch Blockages::positions(const Zone& aim, const Body& body) const {
    return view_.info.positions_at(aim, body);
}

bool Blockages::holds(const Reach& reach, const Flood& play, const Zone& aim) const {
    return play.holds_any(regions_under(reach.graph->regions, positions(aim, reach.body)));
}

const Blockages::Reach& Blockages::reach(int by) {
    if (const auto known = reaches_.find(by); known != reaches_.end()) return known->second;
    const Body body = shrunk(by);
    const auto graph = view_.spaces.graph(body);
    WayParts parts;
    // Here the node of no region stands for the keys that were fetched in other maps.
    const WayNode elsewhere = parts.add_map(*graph, 0);
    for (const std::vector<LocalKey>& keys : attempt_.keys) {
        auto& lock = parts.locks.emplace_back();
        for (const LocalKey& key : keys) {
            lock.push_back(key.aim ? regions_under(graph->regions, positions(*key.aim, body))
                                   : WayParts::Key());
            if (key.is_held) lock.back().push_back(elsewhere);
        }
    }
    Reach made{body, graph, Ways(std::move(parts)), {elsewhere}, {}};
    for (const Point start : attempt_.starts)
        made.starts.push_back(graph->regions.at(start));
    made.play = made.ways.play(made.starts);
    for (std::size_t gate = 0; gate < attempt_.keys.size(); ++gate)
        if (!made.play.open[gate]) made.shut.push_back(gate);
    return reaches_.emplace(by, std::move(made)).first->second;
}

Crossings& Blockages::crossings(const std::shared_ptr<const Space>& allowed,
                                const std::shared_ptr<const Space>& easy) {
    for (Search& search : searches_)
        if (search.allowed == allowed && search.easy == easy) return search.crossings;
    if (!allowed && everywhere_.size() != view_.info.lattice.size()) {
        everywhere_ = Bitmap(view_.info.lattice.size());
        invert(everywhere_);
    }
    if (searches_.size() == most_searches) searches_.pop_front();
    const Bitmap& bits = allowed ? allowed->free.open : everywhere_;
    return searches_.emplace_back(Search{allowed, easy, Crossings(bits, *easy, attempt_.starts)}).crossings;
}

std::optional<int> Blockages::least_shrink(const Zone& goal) {
    const int most = longer_side(attempt_.body.size()) + attempt_.margin - 1;
    std::vector<Body> stopped;
    const auto passes = [&](int by) {
        Body body = shrunk(by);
        // Where a body is stopped, so is any that covers it.
        if (std::any_of(stopped.rbegin(), stopped.rend(),
                        [&](const Body& each) { return covers(body, each); }))
            return false;
        if (holds(reach(by), reach(by).play, goal)) return true;
        stopped.push_back(std::move(body));
        return false;
    };
    // Most goals are missed by little or sealed off, and one pixel shows the latter at once.
    int least = most + 1;
    if (most > 0 && passes(most)) least = least_that(most, passes, std::min(most, near_miss));
    // Boxes nest. But an ellipse may stick out of the next larger one, whose centre is half a pixel away,
    // and a sprite need not hold its own middle; so a larger body may pass where a smaller one does not.
    if (attempt_.body.shape() != Body::Shape::box)
        for (int by = least - 1; by >= 1; --by)
            if (passes(by)) least = by;
    return least <= most ? std::optional(least) : std::nullopt;
}

/// What `small` gets to and `large` does not, with the same gates shut: the goal, or a key to it.
const Zone& Blockages::first_missed(const Zone& goal, const Reach& small, const Reach& large) {
    const auto space = view_.spaces.space(small.body, large.shut);
    const auto walks_to = [&](const Zone& aim) {
        const std::vector<RegionId> regions = regions_under(space->regions, positions(aim, small.body));
        return std::any_of(attempt_.starts.begin(), attempt_.starts.end(), [&](Point start) {
            return std::binary_search(regions.begin(), regions.end(), space->regions.at(start));
        });
    };
    if (walks_to(goal)) return goal;
    const Zone* spare_key = nullptr;
    for (const std::size_t gate : large.shut) {
        for (const LocalKey& key : attempt_.keys[gate]) {
            if (!key.aim || !walks_to(*key.aim) || holds(large, large.play, *key.aim)) continue;
            if (!holds(small, small.ways.play(small.starts, static_cast<LockId>(gate)), goal))
                return *key.aim;
            if (spare_key == nullptr) spare_key = &*key.aim;
        }
    }
    return spare_key != nullptr ? *spare_key : goal;
}

Blockage Blockages::gap(const Zone& goal, int short_by) {
    const Reach& small = reach(short_by);
    // A larger body that does not even stand at the ends shows no gap, so the next that does is taken.
    const auto stands_at_ends = [&](const Reach& each) {
        const auto is_region = [&](WayNode node) { return node != no_region && each.play.reached[node]; };
        return std::any_of(each.starts.begin(), each.starts.end(), is_region) &&
               !regions_under(each.graph->regions, positions(goal, each.body)).empty();
    };
    int by = short_by - 1;
    while (by > 0 && !stands_at_ends(reach(by)))
        --by;
    if (!stands_at_ends(reach(by)) && goal.by_overlap) by = short_by - 1;
    const Reach& large = reach(by);
    const Patch missed = positions(first_missed(goal, small, large), small.body);
    const auto allowed = view_.spaces.space(small.body, large.shut);
    const auto stretches = crossings(allowed, view_.spaces.space(large.body, large.shut)).to(missed);
    const Point position = stretches.empty() ? centre_of(missed.rect()) : middle_of(stretches.front());
    return {short_by, std::nullopt, position + centre_of(extent_of(small.body)), position};
}

std::vector<Rect> Blockages::walls_to_clear(const Zone& goal) {
    const Reach& own = reach(0);
    const Map& map = view_.spaces.map();
    std::vector<Rect> walls;
    for (const Stretch& stretch :
         crossings(nullptr, view_.spaces.space(own.body, own.shut)).to(positions(goal, own.body))) {
        Rect wall;
        for (const Point position : stretch) {
            const Rect box = own.body.box_at(position);
            Bitmap struck = cropped(map.mask().solid, box);
            for (const std::size_t gate : own.shut)
                blend(struck, map.gates()[gate].area.mask.solid, map.gates()[gate].area.at - box.corner(),
                      Blend::unite);
            blend(struck, own.body.mask().solid, {}, Blend::intersect);
            wall = hull(wall, bounds(struck).value_or(Rect{}).moved(box.corner()));
        }
        if (!wall.empty()) walls.push_back(wall);
    }
    return walls;
}

Blockage Blockages::wall(const Zone& goal) {
    const Reach& dot = reach(longer_side(attempt_.body.size()) + attempt_.margin - 1);
    const Patch pixels = positions(goal, dot.body);
    const auto stretches = crossings(nullptr, view_.spaces.space(dot.body, dot.shut)).to(pixels);
    int thickness = 0;
    for (const Stretch& stretch : stretches)
        thickness += static_cast<int>(stretch.size());
    const Point position = stretches.empty() ? centre_of(pixels.rect()) : stretches.front().front();
    return {std::nullopt, thickness, position - dot.body.anchor(), position, walls_to_clear(goal)};
}

Blockage Blockages::tiles(const Zone& goal) {
    const Reach& own = reach(0);
    if (!cells_) cells_ = view_.spaces.space(own.body, own.shut);
    const Patch cells = positions(goal, own.body);
    const auto way_by = [&](Breach breach) {
        const Tiling& tiling = *view_.spaces.map().tiling();
        return tile_searches_.try_emplace(breach, cells_->free.open, tiling, attempt_.starts, breach)
            .first->second.to(cells);
    };
    if (leads_back(own.ways, own.play, regions_under(own.graph->regions, cells))) {
        if (auto way = way_by(Breach::one_way)) {
            way->blockage.is_one_way = true;
            return way->blockage;
        }
    }
    const auto way = way_by(Breach::anything);
    return way ? way->blockage : Blockage{std::nullopt, 0, goal.area.box.corner(), goal.area.box.corner()};
}

Blockage Blockages::to(const Zone& goal) {
    if (view_.info.lattice.has_tiles()) return tiles(goal);
    const std::optional<int> least = least_shrink(goal);
    return least ? gap(goal, *least) : wall(goal);
}

}  // namespace walkbake::check
