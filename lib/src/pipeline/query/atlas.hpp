#pragma once

#include "ground.hpp"

#include <deque>
#include <functional>
#include <unordered_map>

namespace walkbake::query {

/// Numbers the places of a world as searches come to them, and keeps their hops, so that later searches are
/// much faster. Of the grounds themselves it keeps only those that were used last. Not thread-safe.
class Atlas {
public:
    using PlaceId = std::uint32_t;
    using GroundMaker = std::function<std::unique_ptr<Ground>(std::size_t map)>;

    struct Edge {
        Hop hop;
        PlaceId to = 0;
    };
    struct Spot {
        std::size_t map = 0;
        Point at;
        std::vector<std::size_t> links;  ///< Those that it lies on.
        std::vector<Edge> walks = {};
        std::vector<Edge> crossings = {};
        bool knows_walks = false;
        bool knows_crossings = false;
    };
    /// Where a body that is put down goes on from, and what it comes onto there.
    struct Landing {
        PlaceId place = 0;
        Contact contact;
    };

    explicit Atlas(GroundMaker make) : make_(std::move(make)) {}

    [[nodiscard]] std::shared_ptr<Ground> ground(std::size_t map);

    // What these give stays valid until `trim`.
    [[nodiscard]] const Spot& operator[](PlaceId place) const { return spots_[place]; }
    [[nodiscard]] const Landing& landing(std::size_t map, Point pixel);
    [[nodiscard]] const std::vector<Edge>& walks_from(PlaceId place);
    [[nodiscard]] const std::vector<Edge>& crossings_from(PlaceId place);

    /// About what its places take of memory.
    [[nodiscard]] std::int64_t bytes() const { return 64 * (edge_count_ + 3 * std::ssize(spots_)); }
    /// Forgets all places if they take much memory.
    void trim();

private:
    [[nodiscard]] PlaceId number_of(std::size_t map, Point pixel, const Marks& marks);
    [[nodiscard]] std::vector<Edge> edges_of(std::size_t map, std::vector<Hop> hops, const Marks& marks);

    GroundMaker make_;
    std::vector<std::pair<std::size_t, std::shared_ptr<Ground>>> grounds_;  ///< The one used last is last.
    std::deque<Spot> spots_;
    std::unordered_map<std::uint64_t, PlaceId> numbers_;
    std::unordered_map<std::uint64_t, Landing> landings_;
    std::int64_t edge_count_ = 0;
};

}  // namespace walkbake::query
