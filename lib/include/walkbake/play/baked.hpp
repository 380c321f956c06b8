#pragma once

#include <walkbake/play/play.hpp>

namespace walkbake {

/// What a `Play` needs of a `.wbk`. It reads neither walls nor bodies, so a game of many maps need not open
/// them all, and it keeps nothing of the bytes. Safe on untrusted bytes.
///
/// A `name` takes the place of the stored one, also where the map's own links and keys use that.
[[nodiscard]] Result<PlayMap> read_play_map(const BakedMap& baked, std::string_view name = {});

/// Opens every gate for good, and lets every link go without its needs.
void remove_locks(PlayMap& map);

}  // namespace walkbake
