#pragma once

#include "blockage_finder.hpp"
#include "cause.hpp"

#include <set>

namespace walkbake::check {

/// Null unless an importer has followed the events of its maps.
[[nodiscard]] const Story* story_of(const World& world);

/// Finds why a body does not get somewhere. Goals in one region share one answer.
class CauseFinder {
public:
    /// `reach` must outlive it.
    explicit CauseFinder(const Reach& reach) : reach_(reach), graph_(reach.graph) {}

    /// The body can stand in `zone`, which is that of `goal`, but does not get there.
    [[nodiscard]] Cause of_goal(const WorldPoint& goal, const Zone& zone);
    /// It does not come to the link, though it is in the link's map.
    [[nodiscard]] Cause of_link(std::size_t link);
    /// It comes into none of `maps`.
    [[nodiscard]] Cause of_maps(std::span<const std::size_t> maps);
    /// The chain and reason alone, if a lock is the first thing in the way of `nodes`.
    [[nodiscard]] std::optional<Lockout> locks_before(std::span<const NodeId> nodes);
    /// Why no play gives a key of the game's story.
    [[nodiscard]] Unmet unmet_of(std::string key);

private:
    struct Target {
        std::size_t map = 0;
        Point at;
        Place place;
        std::optional<Zone> zone;  ///< Unset for whole maps.
        std::vector<NodeId> nodes;
        bool is_link = false;
    };
    /// Whether a search plays the gates through or sees them open.
    enum class Gates : std::uint8_t { played, open };
    /// For a node that is not reached, the way to it with the fewest barriers, and its step off reached
    /// ground.
    struct Approach {
        int barriers = INT_MAX;
        NodeId from = 0;
        NodeId first = 0;
    };

    [[nodiscard]] Cause explain(const Target& target, Gates gates);
    [[nodiscard]] Target target_of(const WorldPoint& point, const Zone& zone) const;
    [[nodiscard]] Target target_of(std::size_t link) const;

    void find_approaches();
    /// Nothing if walls, or the lack of a link, leave no way at all.
    [[nodiscard]] std::optional<Approach> approach_to(std::span<const NodeId> nodes);
    /// Nothing if it is a link that bars the step.
    [[nodiscard]] std::optional<LockId> lock_in(const Approach& approach) const;
    [[nodiscard]] std::vector<NodeId> nodes_of_key(KeyId key) const;
    [[nodiscard]] Point pixel_in(LockId lock, NodeId node) const;
    void add_details(Lockout& lockout, const Target& target);

    [[nodiscard]] std::optional<Target> target_of(const StorySource& source) const;
    /// The one that a play comes nearest to running.
    [[nodiscard]] const StorySource* likeliest_of(const StoryNeed& need);

    /// For a target that no open way leads to, whatever the locks.
    [[nodiscard]] Cause cut_off(const Target& target, Gates gates);
    [[nodiscard]] std::vector<NodeId> ways_into(const Target& target) const;
    /// The first that he comes to.
    [[nodiscard]] std::optional<std::size_t> broken_link_into(const std::set<std::size_t>& maps);
    [[nodiscard]] Unlinked unlinked(const Target& target, const std::set<std::size_t>& beyond) const;
    [[nodiscard]] WalledOff walled_off(const Target& target, Gates gates);
    [[nodiscard]] BlockageFinder& blockages_in(std::size_t map, Gates gates);
    [[nodiscard]] bool is_entered(std::size_t map) const { return !reach_.landings_in(map).empty(); }

    const Reach& reach_;
    const WorldGraph& graph_;
    std::vector<Approach> approaches_;
    Lists key_nodes_;
    std::optional<Reach> from_every_landing_;
    std::optional<std::map<std::size_t, std::size_t>> broken_links_;  ///< By the map that each would lead to.
    std::map<std::vector<NodeId>, Cause> known_;
    std::vector<std::string> keys_at_hand_;  ///< Those of the story that are being explained.
    /// For the map that was measured last.
    std::shared_ptr<MapView> view_;
    std::map<Gates, BlockageFinder> blockages_;
};

}  // namespace walkbake::check
