#pragma once

#include "../graph/reach.hpp"
#include "../map_view.hpp"
#include "blockage.hpp"
#include "breach_search.hpp"
#include "thinnest_wall.hpp"

#include <deque>
#include <map>

namespace walkbake::check {

/// One body's try at the goals of one map.
struct Attempt {
    Body body;
    int margin = 0;  ///< The body is grown by this.
    std::vector<Bit> starts = {};
    /// If set, gates obey their keys, and those of other maps are held as this has them. Else all are open.
    const Reach* game = nullptr;
};

/// Measures what keeps an attempt from its goals. What one goal needed is used again for the next, so many
/// goals behind one wall or gap cost little more than one.
class BlockageFinder {
public:
    /// `view` must outlive it.
    BlockageFinder(MapView& view, Attempt attempt);

    /// Those of the body itself, cut only at gates and one-way sides.
    [[nodiscard]] const Regions& regions() { return trial(0).regions->regions; }
    /// Whether walls and missing keys alone keep the body from `goal`.
    [[nodiscard]] bool is_stopped(const Zone& goal);
    /// For a goal that the body does not get to. Makes about 2 log2(`short_by`) free spaces.
    [[nodiscard]] Blockage to(const Zone& goal);

private:
    /// Where a body of one size gets to.
    struct Trial {
        Body body;
        std::shared_ptr<const RegionGraph> regions;
        LockedGraph graph = {};
        std::vector<NodeId> starts = {};
        Attained got = {};
        Shut shut = {};
    };
    /// A search, and what it reads.
    struct Search {
        std::shared_ptr<const Space> allowed;  ///< Null for everywhere.
        std::shared_ptr<const Space> easy;
        ThinnestWalls thinnest;
    };

    [[nodiscard]] Body shrunk(int by) const;
    /// For the body shrunk by that much.
    [[nodiscard]] const Trial& trial(int by);
    [[nodiscard]] Attained flood_of(const Trial& trial, std::optional<LockId> jammed) const;
    [[nodiscard]] Patch positions(const Zone& zone, const Body& body) const;
    [[nodiscard]] bool holds(const Trial& trial, const Attained& got, const Zone& zone) const;
    [[nodiscard]] ThinnestWalls& thinnest(const std::shared_ptr<const Space>& allowed,
                                          const std::shared_ptr<const Space>& easy);

    [[nodiscard]] std::optional<int> least_shrink(const Zone& goal);
    [[nodiscard]] const Zone& first_missed(const Zone& goal, const Trial& small, const Trial& large);
    [[nodiscard]] Blockage gap(const Zone& goal, int short_by);
    [[nodiscard]] Blockage wall(const Zone& goal);
    [[nodiscard]] std::vector<Rect> walls_to_clear(const Zone& goal);
    [[nodiscard]] Blockage tiles(const Zone& goal);

    MapView& view_;
    Attempt attempt_;
    std::vector<KeyId> held_;  ///< In other maps.
    std::map<int, Trial> trials_;
    Bitmap everywhere_;
    std::deque<Search> searches_;
    std::shared_ptr<const Space> cells_;
    std::map<Breach, BreachSearch> tile_searches_;
};

}  // namespace walkbake::check
