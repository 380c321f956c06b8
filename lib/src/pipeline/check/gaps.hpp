#pragma once

#include "blockage.hpp"
#include "crossing.hpp"
#include "map_view.hpp"
#include "tile_search.hpp"

#include <walkbake/map/ways.hpp>

#include <deque>
#include <map>

namespace walkbake::check {

/// A key as one map sees it.
struct LocalKey {
    std::optional<Zone> aim;  ///< Unset for one in another map.
    bool is_held = false;     ///< For one in another map.
};

/// One body's try at the goals of one map.
struct Attempt {
    Body body;
    int margin = 0;  ///< The body is grown by this.
    std::vector<Point> starts = {};
    /// For each of the map's gates, its keys. Leave it empty to have all gates open.
    std::vector<std::vector<LocalKey>> keys = {};
};

/// Measures what keeps an attempt from its goals. What one goal needed is used again for the next, so many
/// goals behind one wall or gap cost little more than one.
class Blockages {
public:
    /// `view` must outlive it.
    Blockages(MapView& view, Attempt attempt);

    /// For a goal that the body does not get to. Makes about 2 log2(`short_by`) free spaces.
    [[nodiscard]] Blockage to(const Zone& goal);

private:
    /// Where a body of one size gets to.
    struct Reach {
        Body body;
        std::shared_ptr<const RegionGraph> graph;
        Ways ways;
        std::vector<WayNode> starts;
        Flood play;
        Shut shut = {};
    };
    /// A search, and what it reads.
    struct Search {
        std::shared_ptr<const Space> allowed;  ///< Null for everywhere.
        std::shared_ptr<const Space> easy;
        Crossings crossings;
    };

    [[nodiscard]] Body shrunk(int by) const;
    /// For the body shrunk by that much.
    [[nodiscard]] const Reach& reach(int by);
    [[nodiscard]] Patch positions(const Zone& aim, const Body& body) const;
    [[nodiscard]] bool holds(const Reach& reach, const Flood& play, const Zone& aim) const;
    [[nodiscard]] Crossings& crossings(const std::shared_ptr<const Space>& allowed,
                                       const std::shared_ptr<const Space>& easy);

    [[nodiscard]] std::optional<int> least_shrink(const Zone& goal);
    [[nodiscard]] const Zone& first_missed(const Zone& goal, const Reach& small, const Reach& large);
    [[nodiscard]] Blockage gap(const Zone& goal, int short_by);
    [[nodiscard]] Blockage wall(const Zone& goal);
    [[nodiscard]] std::vector<Rect> walls_to_clear(const Zone& goal);
    [[nodiscard]] Blockage tiles(const Zone& goal);

    MapView& view_;
    Attempt attempt_;
    std::map<int, Reach> reaches_;
    Bitmap everywhere_;
    std::deque<Search> searches_;
    std::shared_ptr<const Space> cells_;
    std::map<Breach, TileSearch> tile_searches_;
};

}  // namespace walkbake::check
