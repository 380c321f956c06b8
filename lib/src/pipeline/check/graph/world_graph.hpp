#pragma once

#include "../map_view.hpp"
#include "../shapes.hpp"
#include "flood.hpp"

#include <map>

namespace walkbake::check {

/// The places that a world's rules speak of, by map. A graph must tell those from the ground round them.
struct Landmarks {
    struct OfMap {
        std::vector<Point> starts;
        std::vector<Zone> goals;
        std::vector<Zone> shunned;  ///< What a `without` names.
    };

    std::vector<OfMap> maps;
};

/// Where play goes on for a body that starts or is put down somewhere.
struct Landing {
    std::size_t map = 0;
    Bit at = {};  ///< For a buried body, the nearest free one; under tile movement, the cell itself.
    bool is_blocked = false;
    std::vector<Bit> entries = {};  ///< The bits at which it first stands on free ground.
    NodeId node = 0;
};

/// A world as one body meets it. A region ends wherever the body comes onto a gate, a key, a goal or a link
/// that fires on touch, and at a one-way side. So within one he can go anywhere, and nothing happens.
///
/// Each map has a node for being in it at all, one for each region, and one for each perch: a blocked bit
/// that he is put down on. Then each link has a node for being taken.
class WorldGraph {
public:
    /// Reads the maps in parallel. The body is grown by `margin`. `views` and `body` must outlive the graph.
    WorldGraph(MapViews& views, Play play, const NamedBody& body, int margin, const Landmarks& landmarks);

    [[nodiscard]] const World& world() const { return views_.world(); }
    [[nodiscard]] MapViews& views() const { return views_; }
    [[nodiscard]] const Play& play() const { return play_; }
    [[nodiscard]] const PlayRules& rules() const { return play_.rules(); }
    [[nodiscard]] const NamedBody& body() const { return body_; }
    [[nodiscard]] int margin() const { return margin_; }
    /// With the margin.
    [[nodiscard]] const Body& body_in(std::size_t map) const { return parts_[map].body; }
    [[nodiscard]] const Regions& regions_of(std::size_t map) const { return parts_[map].graph->regions; }

    /// Every step and link, as if each link were a choice.
    [[nodiscard]] const LockedGraph& nodes() const { return nodes_; }
    /// The links that fire on touch, and that the body is on in that node.
    [[nodiscard]] const Lists& touch_links_on() const { return touch_links_on_; }

    /// With `no_region`, the node for being in the map.
    [[nodiscard]] NodeId node_of(std::size_t map, RegionId region) const { return firsts_[map] + region; }
    [[nodiscard]] NodeId node_of_link(std::size_t link) const {
        return firsts_.back() + static_cast<NodeId>(link);
    }
    [[nodiscard]] std::optional<std::size_t> link_of(NodeId node) const;
    /// For a link, the map that it starts in.
    [[nodiscard]] std::size_t map_of(NodeId node) const;
    /// `no_region` unless the node is a region.
    [[nodiscard]] RegionId region_of(NodeId node) const;
    /// Whether it is a region or a perch.
    [[nodiscard]] bool is_ground(NodeId node) const {
        return !link_of(node) && node != firsts_[map_of(node)];
    }
    /// In bits. A perch has no pixels.
    [[nodiscard]] const Extent& extent_of_node(NodeId ground) const;

    /// The regions in which the body is in `zone`.
    [[nodiscard]] std::vector<NodeId> nodes_in(std::size_t map, const Zone& zone) const;
    /// Those, and the perches in it.
    [[nodiscard]] std::vector<NodeId> ground_in(std::size_t map, const Zone& zone) const;
    /// The ground from which a link can be taken. None for one that can be from anywhere.
    [[nodiscard]] std::vector<NodeId> departures(std::size_t link) const;
    /// `pixel` is a start of the landmarks, or where a link lands.
    [[nodiscard]] const Landing& landing_at(std::size_t map, Point pixel) const {
        return parts_[map].landings.at({pixel.x, pixel.y});
    }
    /// Null for a link that leads nowhere.
    [[nodiscard]] const Landing* landing_of(std::size_t link) const;

    /// The gate or link that a lock belongs to.
    struct Owner {
        std::size_t map = 0;
        std::optional<std::size_t> gate = {};  ///< Among that map's.
        std::optional<std::size_t> link = {};  ///< Among the world's.
    };
    [[nodiscard]] const Owner& owner_of(LockId lock) const { return owners_[lock]; }

private:
    /// One map. Its nodes count from 0 here.
    struct Part {
        Body body;
        std::shared_ptr<const RegionGraph> graph = std::make_shared<RegionGraph>();
        LockedGraph::Parts nodes = {1};
        std::vector<Lists::Pair> touch_links = {};
        std::vector<Lists::Pair> departures = {};  ///< A node, and a link.
        std::map<std::pair<int, int>, Landing> landings = {};
        mutable std::vector<Extent> extents = {};  ///< By node, made on first use.
    };

    void cut_regions(MapView& view, const Landmarks::OfMap& landmarks);
    void add_landing(MapView& view, Point pixel);
    void add_perch(MapView& view, Landing& landing);
    void join_maps();

    MapViews& views_;
    Play play_;
    const NamedBody& body_;
    int margin_;
    bool is_order_free_;  ///< Every step can be taken back, so it does not matter when a goal is reached.
    std::vector<Part> parts_;
    std::vector<NodeId> firsts_;  ///< By map, its first node; then that of the first link.
    std::vector<Owner> owners_;
    LockedGraph nodes_;
    Lists touch_links_on_;
};

/// Whether anything in the game can be done that cannot be undone.
[[nodiscard]] bool has_one_way_moves(const World& world);

}  // namespace walkbake::check
