#pragma once

#include "cheapest_play.hpp"

#include <limits>

namespace walkbake::query {

inline constexpr double endless = std::numeric_limits<double>::infinity();

/// The goals of a query, with what has been worked out about them.
class Goals {
public:
    struct End {
        Hop hop;
        std::size_t goal = 0;
        std::int64_t gap = 0;  ///< See `gap_between`.
    };

    /// `world` and `atlas` must outlive it.
    Goals(const World& world, Atlas& atlas, PlayQuery query);

    /// The first that holds `position`.
    [[nodiscard]] std::optional<std::size_t> at(std::size_t map, Bit position) const;
    /// The hops with which a play may end.
    [[nodiscard]] const std::vector<End>& ends_from(Atlas::PlaceId place);
    /// No play from there to a goal costs less. It counts only the distance as the crow flies.
    [[nodiscard]] double least_cost(Atlas::PlaceId place);

private:
    const World& world_;
    Atlas& atlas_;
    PlayQuery query_;
    std::vector<Aim> aims_;
    std::vector<Rect> boxes_;  ///< In pixels: round each goal, and the cells that it is joined to.
    std::deque<std::optional<std::vector<End>>> ends_;  ///< By place.
    std::vector<double> least_;                         ///< By place. Negative until it is known.
};

}  // namespace walkbake::query
