#include "atlas.hpp"

#include <algorithm>

namespace walkbake::query {
namespace {

/// A tile's centre may lie before the map's first pixel, and 24 bits hold either sign.
std::uint64_t packed_place(std::size_t map, Point pixel) {
    const auto part = [](int value) { return static_cast<std::uint64_t>(value) & 0xFFFFFF; };
    return std::uint64_t{map} << 48 | part(pixel.y) << 24 | part(pixel.x);
}

}  // namespace

std::shared_ptr<Ground> Atlas::ground(std::size_t map) {
    constexpr std::size_t least_kept = 8;
    constexpr std::int64_t most_bytes = std::int64_t{32} << 20;
    const auto known = std::find_if(grounds_.rbegin(), grounds_.rend(),
                                    [map](const auto& kept) { return kept.first == map; });
    if (known != grounds_.rend()) {
        std::rotate(known.base() - 1, known.base(), grounds_.end());
        return grounds_.back().second;
    }
    std::int64_t bytes = 0;
    for (const auto& kept : grounds_)
        bytes += kept.second->bytes();
    for (; grounds_.size() >= least_kept && bytes > most_bytes; grounds_.erase(grounds_.begin()))
        bytes -= grounds_.front().second->bytes();
    return grounds_.emplace_back(map, make_(map)).second;
}

Atlas::PlaceId Atlas::number_of(std::size_t map, Point pixel, const Marks& marks) {
    const auto [known, is_new] = numbers_.try_emplace(packed_place(map, pixel), spots_.size());
    if (is_new) spots_.push_back({map, pixel, marks.links_at(marks.lattice().bit_at(pixel))});
    return known->second;
}

const Atlas::Landing& Atlas::landing(std::size_t map, Point pixel) {
    const std::uint64_t key = packed_place(map, pixel);
    if (const auto known = landings_.find(key); known != landings_.end()) return known->second;
    const std::shared_ptr<Ground> there = ground(map);
    const Marks& marks = there->marks();
    const Point outset = there->outset(pixel);
    return landings_[key] = {number_of(map, outset, marks), marks.landing_at(marks.lattice().bit_at(outset))};
}

std::vector<Atlas::Edge> Atlas::edges_of(std::size_t map, std::vector<Hop> hops, const Marks& marks) {
    std::vector<Edge> edges;
    edges.reserve(hops.size());
    for (Hop& hop : hops) {
        const PlaceId to = number_of(map, hop.to, marks);
        edges.push_back({std::move(hop), to});
    }
    edge_count_ += std::ssize(edges);
    return edges;
}

const std::vector<Atlas::Edge>& Atlas::walks_from(PlaceId place) {
    Spot& spot = spots_[place];
    if (!spot.knows_walks) {
        const std::shared_ptr<Ground> here = ground(spot.map);
        spot.walks = edges_of(spot.map, here->walks_from(spot.at), here->marks());
        spot.knows_walks = true;
    }
    return spot.walks;
}

const std::vector<Atlas::Edge>& Atlas::crossings_from(PlaceId place) {
    Spot& spot = spots_[place];
    if (!spot.knows_crossings) {
        const std::shared_ptr<Ground> here = ground(spot.map);
        spot.crossings = edges_of(spot.map, here->crossings_from(spot.at), here->marks());
        spot.knows_crossings = true;
    }
    return spot.crossings;
}

void Atlas::trim() {
    constexpr std::int64_t most_bytes = std::int64_t{128} << 20;
    if (bytes() < most_bytes) return;
    spots_.clear();
    numbers_.clear();
    landings_.clear();
    edge_count_ = 0;
}

}  // namespace walkbake::query
