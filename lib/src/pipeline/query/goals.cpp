#include "goals.hpp"

#include <algorithm>

namespace walkbake::query {

std::vector<Point> outsets_in(const World& world, std::size_t map, const PlayQuery& query) {
    std::vector<Point> outsets;
    if (query.map == map) outsets.push_back(query.from);
    for (const auto& [its_map, via] : query.vias)
        if (its_map == map) outsets.push_back(via);
    for (const std::size_t link : world.map(map).links_in)
        outsets.push_back(*world.links()[link].landing);
    return outsets;
}

Goals::Goals(const World& world, Atlas& atlas, PlayQuery query)
    : world_(world), atlas_(atlas), query_(std::move(query)) {
    for (const auto& [map, positions] : query_.goals) {
        aims_.push_back(atlas.ground(map)->aim_at(positions));
        Rect& box = boxes_.emplace_back(world.map(map).lattice.pixels_in(positions.rect()));
        for (const auto& [begin, hop] : aims_.back().ends)
            if (hop.crossing) box = hull(box, Rect::at(begin, {1, 1}));
    }
}

std::optional<std::size_t> Goals::at(std::size_t map, Bit position) const {
    for (std::size_t goal = 0; goal < aims_.size(); ++goal)
        if (query_.goals[goal].first == map && aims_[goal].positions.holds(position)) return goal;
    return std::nullopt;
}

const std::vector<Goals::End>& Goals::ends_from(Atlas::PlaceId place) {
    if (place >= ends_.size()) ends_.resize(place + 1);
    if (ends_[place]) return *ends_[place];
    std::vector<End>& ends = ends_[place].emplace();
    const Atlas::Spot& spot = atlas_[place];
    const Lattice& lattice = world_.map(spot.map).lattice;
    for (std::size_t goal = 0; goal < aims_.size(); ++goal) {
        if (query_.goals[goal].first != spot.map) continue;
        const std::shared_ptr<Ground> ground = atlas_.ground(spot.map);
        if (!query_.towards.empty()) {
            const Hop hop = ground->walk_towards(query_.towards[goal], spot.at);
            ends.push_back({hop, goal, gap_between(lattice, hop.to, query_.towards[goal])});
        } else if (aims_[goal].positions.holds(lattice.bit_at(spot.at))) {
            ends.push_back({{spot.at}, goal});
        } else {
            for (Hop& hop : ground->hops_into(aims_[goal], spot.at))
                ends.push_back({std::move(hop), goal});
        }
    }
    return ends;
}

double Goals::least_cost(Atlas::PlaceId place) {
    if (place >= least_.size()) least_.resize(place + 1, -1);
    double& least = least_[place];
    if (least >= 0) return least;
    const Atlas::Spot& spot = atlas_[place];
    const std::vector<std::size_t>& links = world_.map(spot.map).links_out;
    const auto leads_away = [this](std::size_t link) { return world_.links()[link].landing.has_value(); };
    least = !query_.towards.empty() || std::any_of(links.begin(), links.end(), leads_away) ? 0 : endless;
    for (std::size_t goal = 0; least > 0 && goal < boxes_.size(); ++goal)
        if (query_.goals[goal].first == spot.map)
            least = std::min(least, atlas_.ground(spot.map)->least_cost(spot.at, boxes_[goal]));
    return least;
}

}  // namespace walkbake::query
