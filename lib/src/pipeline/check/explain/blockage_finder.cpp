#include "blockage_finder.hpp"

#include "../shapes.hpp"
#include "least_that.hpp"

#include <algorithm>

namespace walkbake::check {
namespace {

constexpr int near_miss = 4;
/// Each holds four bits for each pixel of the rows that it has searched.
constexpr std::size_t most_searches = 4;

/// Whether a step or more lead from one of `from` to a node that is attained.
bool leads_back(const LockedGraph& graph, const Attained& got, const std::vector<NodeId>& from) {
    std::vector<bool> seen(graph.size);
    for (std::vector<NodeId> stack = from; !stack.empty();) {
        const NodeId node = stack.back();
        stack.pop_back();
        if (got.nodes[node]) return true;
        const auto locks = graph.locks_on[node];
        if (seen[node] ||
            std::any_of(locks.begin(), locks.end(), [&](LockId lock) { return !got.open[lock]; }))
            continue;
        seen[node] = true;
        stack.insert(stack.end(), graph.after[node].begin(), graph.after[node].end());
    }
    return false;
}

}  // namespace

BlockageFinder::BlockageFinder(MapView& view, Attempt attempt) : view_(view), attempt_(std::move(attempt)) {
    if (attempt_.game == nullptr) return;
    const std::vector<PlayRules::Key>& keys = attempt_.game->graph.rules().keys;
    for (KeyId key = 0; key < keys.size(); ++key)
        if (keys[key].map != view.index && attempt_.game->got.keys[key]) held_.push_back(key);
}

Body BlockageFinder::shrunk(int by) const {
    return view_.info.lattice.has_tiles() ? Body() : resized(attempt_.body, attempt_.margin - by);
}

Patch BlockageFinder::positions(const Zone& zone, const Body& body) const {
    return positions_in(zone, body, view_.info.lattice);
}

bool BlockageFinder::holds(const Trial& trial, const Attained& got, const Zone& zone) const {
    return got.holds_any(regions_under(trial.regions->regions, positions(zone, trial.body)));
}

bool BlockageFinder::is_stopped(const Zone& goal) {
    return !holds(trial(0), trial(0).got, goal);
}

Attained BlockageFinder::flood_of(const Trial& trial, std::optional<LockId> jammed) const {
    if (attempt_.game == nullptr) return flood(trial.graph, {}, trial.starts);
    return flood(trial.graph, attempt_.game->graph.rules().locks, trial.starts, held_, jammed);
}

const BlockageFinder::Trial& BlockageFinder::trial(int by) {
    if (const auto known = trials_.find(by); known != trials_.end()) return known->second;
    const PlayRules* rules = attempt_.game != nullptr ? &attempt_.game->graph.rules() : nullptr;
    const PlayRules::Part none;
    const PlayRules::Part& own = rules != nullptr ? rules->parts[view_.index] : none;
    Trial made{shrunk(by), nullptr};
    std::vector<Patch> gates;
    for (const Zone& gate : own.gate_zones)
        gates.push_back(positions(gate, made.body));
    made.regions = view_.spaces.graph(made.body, gates);
    const Regions& regions = made.regions->regions;
    LockedGraph::Parts parts{regions.count + 1, made.regions->steps};
    for (const auto& [region, gate] : made.regions->covers)
        parts.locks.emplace_back(region, own.first_gate + gate);
    for (const KeyId key : own.keys)
        for (const RegionId region : regions_under(regions, positions(rules->keys[key].zone, made.body)))
            parts.keys.emplace_back(region, key);
    made.graph = LockedGraph(parts, rules != nullptr ? rules->locks.size() : 0);
    for (const Bit start : attempt_.starts)
        made.starts.push_back(regions.holding(start));
    made.got = flood_of(made, std::nullopt);
    for (std::size_t gate = 0; gate < gates.size(); ++gate)
        if (!made.got.open[own.first_gate + gate]) made.shut.push_back(gate);
    return trials_.emplace(by, std::move(made)).first->second;
}

ThinnestWalls& BlockageFinder::thinnest(const std::shared_ptr<const Space>& allowed,
                                        const std::shared_ptr<const Space>& easy) {
    for (Search& search : searches_)
        if (search.allowed == allowed && search.easy == easy) return search.thinnest;
    if (!allowed && everywhere_.size() != view_.info.lattice.size()) {
        everywhere_ = Bitmap(view_.info.lattice.size());
        invert(everywhere_);
    }
    if (searches_.size() == most_searches) searches_.pop_front();
    const Bitmap& bits = allowed ? allowed->free.open : everywhere_;
    std::vector<Point> pixels;
    for (const Bit start : attempt_.starts)
        pixels.push_back(start.index());
    return searches_.emplace_back(Search{allowed, easy, ThinnestWalls(bits, *easy, pixels)}).thinnest;
}

std::optional<int> BlockageFinder::least_shrink(const Zone& goal) {
    const int most = longer_side(attempt_.body.size()) + attempt_.margin - 1;
    std::vector<Body> stopped;
    const auto passes = [&](int by) {
        Body body = shrunk(by);
        // Where a body is stopped, so is any that covers it.
        if (std::any_of(stopped.rbegin(), stopped.rend(),
                        [&](const Body& each) { return covers(body, each); }))
            return false;
        if (holds(trial(by), trial(by).got, goal)) return true;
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
const Zone& BlockageFinder::first_missed(const Zone& goal, const Trial& small, const Trial& large) {
    const auto space = view_.spaces.space(small.body, large.shut);
    const auto walks_to = [&](const Zone& zone) {
        const std::vector<RegionId> regions = regions_under(space->regions, positions(zone, small.body));
        return std::any_of(attempt_.starts.begin(), attempt_.starts.end(), [&](Bit start) {
            return std::binary_search(regions.begin(), regions.end(), space->regions.holding(start));
        });
    };
    if (walks_to(goal)) return goal;
    const Zone* spare_key = nullptr;
    for (const std::size_t gate : large.shut) {
        const PlayRules& rules = attempt_.game->graph.rules();
        const auto lock = static_cast<LockId>(rules.parts[view_.index].first_gate + gate);
        for (const KeyId id : rules.locks[lock].opened_by) {
            const PlayRules::Key& key = rules.keys[id];
            if (key.map != view_.index || !walks_to(key.zone) || holds(large, large.got, key.zone)) continue;
            if (!holds(small, flood_of(small, lock), goal)) return key.zone;
            if (spare_key == nullptr) spare_key = &key.zone;
        }
    }
    return spare_key != nullptr ? *spare_key : goal;
}

Blockage BlockageFinder::gap(const Zone& goal, int short_by) {
    const Trial& small = trial(short_by);
    // A larger body that does not even stand at the ends shows no gap, so the next that does is taken.
    const auto stands_at_ends = [&](const Trial& each) {
        const auto is_region = [&](NodeId node) { return node != no_region && each.got.nodes[node]; };
        return std::any_of(each.starts.begin(), each.starts.end(), is_region) &&
               !regions_under(each.regions->regions, positions(goal, each.body)).empty();
    };
    int by = short_by - 1;
    while (by > 0 && !stands_at_ends(trial(by)))
        --by;
    if (!stands_at_ends(trial(by)) && goal.by_overlap) by = short_by - 1;
    const Trial& large = trial(by);
    const Patch missed = positions(first_missed(goal, small, large), small.body);
    const auto allowed = view_.spaces.space(small.body, large.shut);
    const auto stretches = thinnest(allowed, view_.spaces.space(large.body, large.shut)).to(missed);
    const Point position = stretches.empty() ? centre_of(missed.rect()) : middle_of(stretches.front());
    return {short_by, std::nullopt, Bit::at(position + centre_of(extent_of(small.body))), Bit::at(position)};
}

std::vector<Rect> BlockageFinder::walls_to_clear(const Zone& goal) {
    const Trial& own = trial(0);
    const Map& map = view_.spaces.map();
    std::vector<Rect> walls;
    for (const Stretch& stretch :
         thinnest(nullptr, view_.spaces.space(own.body, own.shut)).to(positions(goal, own.body))) {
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

Blockage BlockageFinder::wall(const Zone& goal) {
    const Trial& dot = trial(longer_side(attempt_.body.size()) + attempt_.margin - 1);
    const Patch pixels = positions(goal, dot.body);
    const auto stretches = thinnest(nullptr, view_.spaces.space(dot.body, dot.shut)).to(pixels);
    int thickness = 0;
    for (const Stretch& stretch : stretches)
        thickness += static_cast<int>(stretch.size());
    const Point position = stretches.empty() ? centre_of(pixels.rect()) : stretches.front().front();
    return {std::nullopt, thickness, Bit::at(position - dot.body.anchor()), Bit::at(position),
            walls_to_clear(goal)};
}

Blockage BlockageFinder::tiles(const Zone& goal) {
    const Trial& own = trial(0);
    if (!cells_) cells_ = view_.spaces.space(own.body, own.shut);
    const Patch cells = positions(goal, own.body);
    const auto way_by = [&](Breach breach) {
        const Tiling& tiling = *view_.spaces.map().tiling();
        return tile_searches_.try_emplace(breach, cells_->free.open, tiling, attempt_.starts, breach)
            .first->second.to(cells);
    };
    if (leads_back(own.graph, own.got, regions_under(own.regions->regions, cells))) {
        if (auto way = way_by(Breach::one_way)) {
            way->blockage.is_one_way = true;
            return way->blockage;
        }
    }
    const auto way = way_by(Breach::anything);
    return way ? way->blockage
               : Blockage{std::nullopt, 0, Bit::at(goal.area.box.corner()), Bit::at(goal.area.box.corner())};
}

Blockage BlockageFinder::to(const Zone& goal) {
    if (view_.info.lattice.has_tiles()) return tiles(goal);
    const std::optional<int> least = least_shrink(goal);
    return least ? gap(goal, *least) : wall(goal);
}

}  // namespace walkbake::check
