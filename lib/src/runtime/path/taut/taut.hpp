#pragma once

#include <walkbake/path/search.hpp>

namespace walkbake::path {

/// The ends and turns of a shortest way between two set pixels of `open`, of all whose legs pass
/// `line_is_free`. Empty if there is none, which it learns only by visiting every corner of the region.
[[nodiscard]] std::vector<Point> taut_way(const Bitmap& open, Point from, Point to, SearchScratch& scratch);

}  // namespace walkbake::path
