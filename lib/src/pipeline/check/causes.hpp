#pragma once

#include "found.hpp"
#include "gaps.hpp"
#include "journey.hpp"

namespace walkbake::check {

/// Says why a journey does not get somewhere. Each answer is the end of a finding's sentence, in the map
/// where the fault lies, with the key of its cause. Goals in one region share one answer.
class Causes {
public:
    /// `journey` must outlive it.
    explicit Causes(const Journey& journey) : journey_(journey) {}

    /// The body can stand at `goal`, but does not get there.
    [[nodiscard]] Found of_goal(const WorldPoint& goal, Range near);
    /// It does not come to the link, though it is in the link's map.
    [[nodiscard]] Found of_link(std::size_t link);
    /// It comes into none of `maps`.
    [[nodiscard]] Found of_maps(std::span<const std::size_t> maps);

    /// The cause of what a link's own fault cuts off, or else its being sealed for `body`.
    [[nodiscard]] static std::string key_of(const World& world, std::size_t link, const NamedBody& body);

private:
    struct Target {
        std::size_t map = 0;
        Point at;
        Place place;
        std::optional<Zone> aim;  ///< Unset for whole maps.
        std::vector<WayNode> nodes;
        bool is_link = false;
    };
    /// Whether a search plays the gates through or sees them open.
    enum class Gates : std::uint8_t { played, open };
    /// A lock that stays shut, on the way with the fewest such.
    struct Barrier {
        LockId lock = 0;
        WayNode node = 0;
        std::size_t key = 0;  ///< The first of its keys that is not reached.
    };
    /// For a node that is not reached, the first barred node on such a way to it.
    struct Approach {
        int barriers = INT_MAX;
        WayNode first = 0;
    };

    [[nodiscard]] Found explain(const Target& target);
    [[nodiscard]] Target target_of(const WorldPoint& site, Range range) const;
    [[nodiscard]] Target target_of(std::size_t link) const;
    [[nodiscard]] Found answer(std::size_t map, Point at, const Place& place, std::string text,
                               std::string cause) const;

    void find_approaches();
    [[nodiscard]] std::optional<Barrier> first_barrier(std::span<const WayNode> nodes);
    [[nodiscard]] Found lockout(const Target& target, Barrier barrier);
    [[nodiscard]] std::string lock_text(LockId lock) const;
    [[nodiscard]] Point pixel_in(const Barrier& barrier) const;

    /// For a target that no open way leads to, whatever the locks.
    [[nodiscard]] Found cut_off(const Target& target, Gates gates);
    [[nodiscard]] std::vector<WayNode> ways_into(const Target& target) const;
    /// For a target among maps that no link leads into.
    [[nodiscard]] Found unlinked(const Target& target, const std::vector<bool>& is_beyond) const;
    [[nodiscard]] Found behind_link(std::size_t link, Gates gates);
    [[nodiscard]] Found walled_off(const Target& target, Gates gates);
    [[nodiscard]] Blockage measure(std::size_t map, const Zone& aim, Gates gates);
    [[nodiscard]] bool is_entered(std::size_t map) const;

    const Journey& journey_;
    std::vector<Approach> approaches_;
    std::optional<Journey> from_every_landing_;
    std::map<std::vector<WayNode>, Found> known_;
    /// For the map that was measured last.
    std::shared_ptr<MapView> view_;
    std::map<Gates, Blockages> blockages_;
};

}  // namespace walkbake::check
