#pragma once

#include "../octile.hpp"

#include <walkbake/path/search.hpp>

namespace walkbake::path {

struct CornerGraph;

/// What may speed a search.
struct TautHints {
    const CornerGraph* graph = nullptr;  ///< That of the free space.
    double longest = infinity;           ///< Some way is no longer than this.
};

/// The ends and turns of a shortest way between two set pixels of `open`, of all whose legs pass
/// `line_is_free`. Empty if there is none, which it learns only by visiting every corner of the region.
[[nodiscard]] std::vector<Point> taut_way(const Bitmap& open, Point from, Point to, TautHints hints,
                                          SearchScratch& scratch);

}  // namespace walkbake::path
