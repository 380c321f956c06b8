#pragma once

#include "blockage.hpp"

#include <walkbake/io/error.hpp>
#include <walkbake/play/locks.hpp>
#include <walkbake/scene/story.hpp>

#include <memory>
#include <variant>

/// Why no play gets somewhere.
namespace walkbake::check {

struct Cause;

/// Walls, a gap or one-way sides within one map.
struct WalledOff {
    std::size_t map = 0;
    Point goal;                             ///< A pixel.
    Place place;                            ///< The goal's.
    std::optional<Blockage> blockage = {};  ///< Unset if the goal lies outside the map.
    bool is_buried = false;                 ///< The body can stand nowhere on the goal.
    bool is_on_blocked_cell = false;
};

/// The way is by a link that is walled off.
struct SealedLink {
    std::size_t link = 0;
    WalledOff wall;
};

/// The way would be by a link whose destination does not exist.
struct BrokenLink {
    std::size_t link = 0;
};

/// A game's story never brings something about. The source of each step needs the next.
struct Unmet {
    struct Step {
        std::string key;
        const StoryNeed* need = nullptr;      ///< Null if the map was baked, and has lost its story.
        const StorySource* source = nullptr;  ///< Null if there is none, or the step closes a circle.
    };

    std::vector<Step> chain;
    const Story* story = nullptr;
    bool is_circle = false;
    std::shared_ptr<const Cause> source_cause = {};  ///< Why no play gets to the last source.
};

/// The way leads over a link that fires on touch.
struct LinkInTheWay {
    std::size_t link = 0;
    std::optional<Unmet> until = {};  ///< What would let him pass.
};

/// No link leads into a group of maps.
struct Unlinked {
    std::size_t first_map = 0;  ///< Of the group.
    std::size_t map = 0;        ///< The goal's.
    Point goal;
    Place place;
    bool is_whole_map = false;                 ///< The goal is just to be in it.
    std::optional<std::size_t> link_out = {};  ///< One that leads from the group to a map that is reached.
};

/// A lock stays shut. Each lock of the chain needs a key that lies behind the next.
struct Lockout {
    enum class Reason : std::uint8_t {
        own_door,      ///< The last key lies behind its own lock,
        circle,        ///< or behind an earlier one of the chain.
        cut_off,       ///< Something else keeps him from it.
        cannot_stand,  ///< He can stand nowhere that reaches it.
        spent,         ///< His small keys run out.
        switched,      ///< A switch has always shut it when he comes.
        no_way_back,   ///< Each key can be reached, but no play brings them to the lock.
        never,         ///< The key is something that the game's story never brings about.
    };
    struct Need {
        LockId lock = 0;
        KeyId key = 0;
    };

    std::vector<Need> chain;
    Reason reason = Reason::cut_off;
    LockId circle_closed_by = 0;
    Point at = {};                                ///< A pixel of the last lock.
    std::optional<Blockage> blockage = {};        ///< A smaller body may get to the key, or round the gate.
    std::shared_ptr<const Cause> key_cause = {};  ///< For `cut_off`, unless that is a gap.
    std::optional<Unmet> unmet = {};              ///< For `never`.
};

struct Cause {
    std::variant<WalledOff, SealedLink, BrokenLink, LinkInTheWay, Unlinked, Lockout> what;
};

}  // namespace walkbake::check
