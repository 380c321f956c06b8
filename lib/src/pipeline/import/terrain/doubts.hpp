#pragma once

#include "../picks/picker.hpp"
#include "rulebook.hpp"

namespace walkbake {

/// A map whose terrain has been laid.
struct PaintedMap {
    const EditorMap& map;
    std::span<const MapObject> loose;
    Sheets& sheets;
    const Rulebook& rulebook;
    const Picks& picks;
    const PickScope& scope;
    bool hinders = false;  ///< Something in it keeps someone from going somewhere.
};

/// Enters in the run's tally which rules have matched. If the map came out without walls, it looks for
/// the reason, to tell a map that is empty from one whose walls were missed.
void report_doubts(Session& session, const PaintedMap& painted, Scene& scene);

}  // namespace walkbake
