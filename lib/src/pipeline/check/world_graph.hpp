#pragma once

#include "map_view.hpp"

#include <walkbake/map/ways.hpp>

#include <map>

namespace walkbake::check {

/// A gate, or the `needs` of a link, with its keys looked up.
struct Lock {
    std::string name;
    std::size_t map = 0;
    std::optional<std::size_t> gate = {};  ///< Among that map's.
    std::optional<std::size_t> link = {};  ///< Among the world's.
    Place place = {};
    std::vector<WorldPoint> keys = {};
};

/// Where play goes on for a walker that is put down somewhere.
struct Arrival {
    std::size_t map = 0;
    Point origin = {};  ///< The bit that it sets out from. For a buried body, the nearest free one.
    bool is_blocked = false;
    std::vector<Point> entries = {};      ///< The bits at which it first stands.
    std::vector<std::size_t> links = {};  ///< Those that it can take from a blocked cell.
};

/// A world as one body meets it. Each map has a node for being in it at all and one for each of its regions,
/// and each link has a node for being taken.
class WorldGraph {
public:
    /// Reads the maps in parallel. The body is grown by `margin`. Throws if a key does not exist.
    WorldGraph(MapViews& views, const NamedBody& body, int margin);

    [[nodiscard]] const World& world() const { return world_; }
    /// With the margin.
    [[nodiscard]] const Body& body_in(std::size_t map) const { return parts_[map].body; }
    [[nodiscard]] const Regions& regions_of(std::size_t map) const { return parts_[map].graph->regions; }
    [[nodiscard]] const std::vector<Lock>& locks() const { return locks_; }
    /// The map's gates are the locks from this one on.
    [[nodiscard]] LockId first_lock(std::size_t map) const { return parts_[map].first_lock; }
    [[nodiscard]] std::size_t gate_count(std::size_t map) const { return parts_[map].gates.size(); }

    /// With `no_region`, the node for being in the map.
    [[nodiscard]] WayNode node_of(std::size_t map, RegionId region) const { return firsts_[map] + region; }
    [[nodiscard]] WayNode node_of_link(std::size_t link) const {
        return firsts_.back() + static_cast<WayNode>(link);
    }
    [[nodiscard]] std::optional<std::size_t> link_of(WayNode node) const;
    /// For a link, the map that it starts in.
    [[nodiscard]] std::size_t map_of(WayNode node) const;
    /// `no_region` unless the node is a region.
    [[nodiscard]] RegionId region_of(WayNode node) const;

    /// The regions from which the body is at `aim`.
    [[nodiscard]] std::vector<WayNode> nodes_at(std::size_t map, const Zone& aim) const;
    /// The nodes that one comes to by `arrival`.
    [[nodiscard]] std::vector<WayNode> nodes_after(const Arrival& arrival) const;
    /// The regions from which a link can be taken. None for one that can be from anywhere.
    [[nodiscard]] const std::vector<WayNode>& departures(std::size_t link) const { return departures_[link]; }
    /// Unset for a link without a landing.
    [[nodiscard]] const std::optional<Arrival>& arrival(std::size_t link) const { return arrivals_[link]; }
    [[nodiscard]] Arrival arrive(MapView& view, Point pixel) const;

    /// With keys that count as reached from `key_range` away. Made on first use.
    [[nodiscard]] const Ways& ways(Range key_range);

private:
    struct Part {
        Body body;
        std::shared_ptr<const RegionGraph> graph = std::make_shared<RegionGraph>();
        std::vector<Lock> gates = {};
        LockId first_lock = 0;
    };

    void read_map(MapView& view, const NamedBody& body, int margin);

    const World& world_;
    std::vector<Part> parts_;
    std::vector<WayNode> firsts_;  ///< By map, its first node; then that of the first link.
    std::vector<Lock> locks_;
    std::vector<std::vector<WayNode>> departures_;
    std::vector<std::optional<Arrival>> arrivals_;
    std::map<Range, Ways> ways_;
};

}  // namespace walkbake::check
