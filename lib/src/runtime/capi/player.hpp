#pragma once

#include "handles.hpp"

#include <walkbake/play/play.hpp>

namespace walkbake::capi {

/// A player, whom his handle, his movers and his pathfinders keep alive between them.
struct SharedPlayer {
    Play play;
    PlayProgress progress = play.start();
    std::shared_ptr<SharedMap> map = {};  ///< Null until he enters one.
    Stance stance = {};
    std::uint64_t entries = 0;  ///< A mover is his only until this changes.
    bool is_mid_step = false;   ///< Between two tiles. A link fires once he has arrived on it.
    PlayEvents news = {};       ///< Since he was last asked, but for `links`, which stay until he enters.
    std::vector<std::size_t> listed = {};  ///< What the last call handed out.

    /// False if a gate or a link keeps him from setting out. He may also stop on the way.
    bool walk(Point to);
    /// Adds to `news`, and keeps the map's gates as the rules have them.
    void take_in(const PlayEvents& events);
    void set_gates();
};

/// A new mover at rest where `player` stands, whose steps are his.
[[nodiscard]] walkbake_mover* mover_of(std::shared_ptr<SharedPlayer> player, const walkbake_body& body);

}  // namespace walkbake::capi

struct walkbake_play {
    wb::Play rules;
};

struct walkbake_player {
    std::shared_ptr<wb::capi::SharedPlayer> data;
};
