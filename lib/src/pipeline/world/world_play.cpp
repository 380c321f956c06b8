// Hands a world's points, gates and links to the rules of play, in the form that a `.wbk` holds them in too.
#include <walkbake/io/path.hpp>
#include <walkbake/play/baked.hpp>
#include <walkbake/scene/notation.hpp>
#include <walkbake/world/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace walkbake {
namespace {

/// All but its destination and its needs.
Link link_of(const WorldLink& link, const Lattice& lattice) {
    Link plain{link.name, link.at, link.zone.area.patch()};
    const double across = link.zone.reach.x * lattice.bit_size().w;
    // A reach in cells that are not square is no one number of pixels.
    if (std::abs(across - link.zone.reach.y * lattice.bit_size().h) < 0.5) {
        plain.within = static_cast<int>(std::lround(across));
    } else {
        plain.area = positions_in(link.zone, Body(), lattice);
    }
    plain.anywhere = link.anywhere;
    plain.cost = link.cost;
    plain.any = link.any;
    plain.trigger = link.trigger;
    return plain;
}

void apply(GateMode mode, PlayMap& map) {
    if (mode == GateMode::open) remove_locks(map);
    if (mode != GateMode::shut) return;
    for (Gate& gate : map.gates)
        gate = {gate.name, std::move(gate.area), {"\n"}};  // Nothing has that name.
}

}  // namespace

void World::drop_left_out(std::vector<std::string>& keys, std::size_t home, bool one_is_enough) const {
    const auto dropped =
        std::erase_if(keys, [&](const std::string& key) { return is_left_out({key}, home); });
    if (dropped > 0 && one_is_enough) keys.clear();
}

PlayMap World::contents_of(std::size_t map) const {
    const WorldMap& own = maps_[map];
    PlayMap contents{own.name, own.lattice};
    contents.key_reach = own.key_reach;
    for (const WorldPoint& point : own.points)
        contents.points.push_back({std::string(own_name(point)), point.at, point.area, point.is_all_of_area});
    for (const WorldGate& written : own.gates) {
        Gate& gate = contents.gates.emplace_back(written.gate);
        for (std::vector<std::string>* keys : {&gate.opened_by, &gate.shut_by})
            for (const std::string& key : std::exchange(*keys, {}))
                for (std::string& name : key_names(written.mention_of(key), map, false))
                    keys->push_back(std::move(name));
        drop_left_out(gate.opened_by, map, gate.any || gate.spends);
        drop_left_out(gate.shut_by, map, false);
    }
    for (const std::size_t index : own.links_out) {
        const WorldLink& written = links_[index];
        Link& link = contents.links.emplace_back(link_of(written, own.lattice));
        link.to_map = written.to_map && written.fault != LinkFault::no_map
                          ? maps_[*written.to_map].name
                          : stem_of(written.to.substr(0, written.to.rfind(':')));
        link.to = written.landing;
        for (const Mention& need : written.needs)
            for (std::string& name : key_names(need, map, true))
                link.needs.push_back(std::move(name));
        drop_left_out(link.needs, map, link.any);
    }
    return contents;
}

const Play& World::play() const {
    return play_->get([this] {
        std::vector<PlayMap> all;
        for (std::size_t map = 0; map < maps_.size(); ++map) {
            if (maps_[map].gate_error && options_.gates != GateMode::open)
                throw Error(*maps_[map].gate_error);
            apply(options_.gates, all.emplace_back(contents_of(map)));
        }
        return Play(std::move(all));
    });
}

void World::require_keys() const {
    const auto require = [this](const Mention& key, std::size_t home) {
        if (is_left_out(key, home) || is_story_key(key.text)) return;
        for (const WorldPoint& point : find_namesakes(key, home)) {
            // Play knows nothing of scenery, so it could not tell why the lock stays shut.
            const WorldMap& map = maps_[point.map];
            const auto is_it = [&](const WorldPoint& other) { return other.is(point); };
            if (!map.contains(point.at) && std::any_of(map.scenery.begin(), map.scenery.end(), is_it))
                map.require_inside(point.at, point.place);
        }
    };
    for (std::size_t map = 0; map < maps_.size(); ++map)
        for (const WorldGate& written : maps_[map].gates)
            for (const std::vector<std::string>* keys : {&written.gate.opened_by, &written.gate.shut_by})
                for (const std::string& key : *keys)
                    require(written.mention_of(key), map);
    for (const WorldLink& link : links_)
        for (const Mention& need : link.needs)
            require(need, link.map);
}

WorldPoint World::point_of(const PlayRules::Key& key) const {
    return key.point ? maps_[*key.map].points[*key.point] : point_at(*key.map, key.at);
}

}  // namespace walkbake
