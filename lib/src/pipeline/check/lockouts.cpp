// Why locks stay shut: each needs a key, which is behind the next.
#include "causes.hpp"
#include "shapes.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {

void Causes::find_approaches() {
    const Ways& ways = journey_.ways;
    const Flood& play = journey_.play;
    const auto is_barred = [&](WayNode node) {
        const auto locks = ways.locks_on(node);
        return std::any_of(locks.begin(), locks.end(), [&](LockId lock) { return !play.open[lock]; });
    };
    approaches_.resize(ways.size());
    std::deque<WayNode> queue;
    for (WayNode node = 0; node < ways.size(); ++node) {
        if (!play.reached[node]) continue;
        approaches_[node].barriers = 0;
        queue.push_back(node);
    }
    while (!queue.empty()) {
        const WayNode node = queue.front();
        queue.pop_front();
        const Approach here = approaches_[node];
        for (const WayNode next : ways.after(node)) {
            const Approach offer{here.barriers + (is_barred(next) ? 1 : 0),
                                 here.barriers == 0 ? next : here.first};
            if (offer.barriers >= approaches_[next].barriers) continue;
            approaches_[next] = offer;
            is_barred(next) ? queue.push_back(next) : queue.push_front(next);
        }
    }
}

std::optional<Causes::Barrier> Causes::first_barrier(std::span<const WayNode> nodes) {
    const Flood& play = journey_.play;
    if (std::find(play.open.begin(), play.open.end(), false) == play.open.end()) return std::nullopt;
    if (approaches_.empty()) find_approaches();
    Approach best;
    for (const WayNode node : nodes)
        if (approaches_[node].barriers < best.barriers) best = approaches_[node];
    if (best.barriers == Approach().barriers) return std::nullopt;
    for (const LockId lock : journey_.ways.locks_on(best.first)) {
        const auto& keys = journey_.ways.keys_of(lock);
        for (std::size_t key = 0; key < keys.size(); ++key)
            if (!play.holds_any(keys[key])) return Barrier{lock, best.first, key};
    }
    return std::nullopt;
}

std::string Causes::lock_text(LockId lock) const {
    const Lock& own = journey_.graph.locks()[lock];
    const World& world = journey_.world();
    const std::string name = own.link ? text_of(world.links()[*own.link]) : "the gate " + quote(own.name);
    return !world.source().is_lone ? name + " in " + world.map(own.map).name : name;
}

/// A pixel of the gate, where the body would pass it.
Point Causes::pixel_in(const Barrier& barrier) const {
    const Lock& lock = journey_.graph.locks()[barrier.lock];
    if (lock.link) return journey_.world().links()[*lock.link].at;
    const RegionId region = journey_.graph.region_of(barrier.node);
    const Rect inside = extents_of(journey_.graph.regions_of(lock.map))[region].bounds;
    const auto view = journey_.views.of(lock.map);
    const Patch& gate = view->spaces.map().gates()[*lock.gate].area;
    return view->info.pixel_of(gate.at +
                               nearest_set(gate.mask.solid, centre_of(inside) - gate.at).value_or(Point{}));
}

Found Causes::lockout(const Target& target, Barrier barrier) {
    const std::vector<Lock>& locks = journey_.graph.locks();
    const auto key_of_barrier = [&](const Barrier& each) -> const WorldPoint& {
        return locks[each.lock].keys[each.key];
    };
    const auto nodes_of_key = [&](const Barrier& each) -> const std::vector<WayNode>& {
        return journey_.ways.keys_of(each.lock)[each.key];
    };

    std::string text = fmt::format("{} needs {}", lock_text(barrier.lock), key_of_barrier(barrier).name);
    std::string reason;
    std::vector<LockId> seen{barrier.lock};
    while (const auto next = first_barrier(nodes_of_key(barrier))) {
        if (next->lock == barrier.lock) {
            text += ", which is behind its own door";
            reason = "own_door";
            break;
        }
        text += ", which is behind " + lock_text(next->lock);
        if (const auto again = std::find(seen.begin(), seen.end(), next->lock); again != seen.end()) {
            text += ", so they lock each other";
            reason = "circle";
            seen.push_back(*std::min_element(again, seen.end()));  // Wherever one comes in, it is one circle.
            break;
        }
        text += ", which needs " + key_of_barrier(*next).name;
        barrier = *next;
        seen.push_back(barrier.lock);
    }

    const Lock& lock = locks[barrier.lock];
    const WorldPoint& key = key_of_barrier(barrier);
    const WorldMap& map = journey_.world().map(lock.map);
    std::string cause = fmt::format("lock {} {}", seen.back(), journey_.body.name);
    // A smaller body may get to the key, or round the gate.
    std::optional<Blockage> blockage;
    if (target.aim && lock.gate && lock.map == target.map && !map.lattice.has_tiles() && is_entered(lock.map))
        blockage = measure(lock.map, *target.aim, Gates::played);
    const bool is_gap = blockage && blockage->short_by;
    if (nodes_of_key(barrier).empty()) {
        reason = "cannot_stand";
        text += ", where it cannot stand; for a key on a wall, give the rule \"within\"";
    } else if (reason.empty()) {
        reason = "cut_off";
        text += ", which is cut off";
        if (!is_gap) {
            const Found why = cut_off(target_of(key, journey_.key_range), Gates::open);
            text += ": " + why.finding.message;
            cause = why.causes.front();
        }
    }
    if (is_gap) text += "; " + text_of(map, *blockage);

    // The thinnest wall may be anywhere, and is not what is wrong.
    Found found = answer(lock.map, is_gap ? blockage->at : pixel_in(barrier), lock.place, text, cause);
    Finding& finding = found.finding;
    if (blockage) {
        blockage->walls.clear();
        show_blockage(finding, map, *blockage, journey_.graph.body_in(lock.map));
    }
    finding.details.push_back({lock.gate ? "gate" : "link", lock.name});
    finding.details.push_back({"key", key.name});
    if (key.map == lock.map) finding.details.push_back({"key_at", key.at});
    finding.details.push_back({"reason", reason});
    if (is_gap) return found;
    if (lock.gate)
        finding.area =
            map.lattice.pixels_in(journey_.views.of(lock.map)->spaces.map().gates()[*lock.gate].area.rect());
    if (key.map == lock.map) finding.area = hull(finding.area, Rect::at(key.at, {1, 1}));
    return found;
}

}  // namespace walkbake::check
