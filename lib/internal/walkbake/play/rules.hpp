#pragma once

#include <walkbake/map/zone.hpp>
#include <walkbake/play/locks.hpp>
#include <walkbake/play/play.hpp>

#include <map>

namespace walkbake {

/// Where `link` can be taken, unless that is anywhere.
[[nodiscard]] Zone link_zone(const Lattice& lattice, const Link& link);

/// A game's maps with every name looked up. Gates and links are numbered through all maps in turn, and gate
/// number g has the lock g.
struct PlayRules {
    struct Key {
        std::string name;                       ///< As first written.
        std::optional<std::size_t> map = {};    ///< Unset if no map has it.
        std::optional<std::size_t> point = {};  ///< Among that map's. Unset for an `X,Y`.
        Point at = {};
        Zone zone = {};
    };
    struct Door {
        Zone zone;
        std::optional<LockId> lock = {};  ///< Unset if it needs nothing.
        bool fires_on_touch = false;      ///< By its trigger, and since it leads somewhere.
    };
    struct Part {
        PlayMap map;
        std::size_t first_point = 0;
        LockId first_gate = 0;
        std::size_t first_link = 0;
        std::vector<KeyId> keys = {};        ///< Those that lie in this map.
        std::vector<Zone> point_zones = {};  ///< A point that is a key is reached as one.
        std::vector<Zone> gate_zones = {};
    };

    explicit PlayRules(std::vector<PlayMap> maps);

    /// The part of `progress` that `locks` works on.
    [[nodiscard]] Locks::State lock_state(PlayProgress& progress) const {
        return std::span(progress.words).subspan(1, locks.words());
    }
    [[nodiscard]] Locks::View lock_state(const PlayProgress& progress) const {
        return std::span(progress.words).subspan(1, locks.words());
    }
    [[nodiscard]] bool meets_needs(Locks::View state, std::size_t link) const {
        return !doors[link].lock || locks.is_open(state, *doors[link].lock);
    }
    /// Whether the link takes a player who has just come onto it. What he reached in that step counts first.
    [[nodiscard]] bool fires(Locks::View state, std::size_t link) const {
        return doors[link].fires_on_touch && meets_needs(state, link);
    }

    std::vector<Part> parts;
    std::map<std::string, std::size_t, std::less<>> by_name;
    std::vector<Key> keys;
    std::vector<Door> doors;  ///< By link.
    Locks locks;
    std::size_t point_count = 0;
    /// Of all that gives a progress its meaning. A progress is this word, the state of the locks, and then a
    /// bit for each point.
    std::uint32_t fingerprint = 0;
};

}  // namespace walkbake
