#pragma once

#include "painter.hpp"

namespace walkbake {

/// A hint looks through all that a map holds, so only its first few rules that fail get one.
inline constexpr std::size_t most_hints = 16;

/// All that a map holds or defines. Unpacks every layer, so it is made only when something is amiss.
struct Inventory {
    explicit Inventory(const PaintedMap& painted);

    [[nodiscard]] bool any_passes(const Pick::Test& test) const;
    [[nodiscard]] std::vector<std::string> property_names() const;

    std::vector<Piece> pieces;
    std::vector<const Piece*> all;
    bool has_tiles = false;           ///< Some are placed.
    bool has_nameless_shape = false;  ///< As walls drawn as objects are.
};

/// Enters in the run's tally which written rules have matched, and what the others may have meant.
void count_rules(const PaintedMap& painted, const Scene& scene);

}  // namespace walkbake
