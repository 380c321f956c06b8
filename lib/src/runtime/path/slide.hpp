// Takes the needless turns out of a cheapest path, without another search.
#pragma once

#include "jps.hpp"
#include "stairs.hpp"

namespace walkbake::path {

/// Reorders the steps of `way`, a cheapest path, so that it has about the fewest turns at the same cost.
void slide_turns(CellPath& way, const Grid& grid, Moves moves, SearchScratch& scratch);
/// The same, but faster, where all steps are plain and cost the same. Given the bitmap of `planes`, it also
/// tries the other sides of obstacles, which takes about as long as an index does to find the path.
void slide_turns(std::vector<Cell>& turns, const JumpPlanes& planes, const Bitmap* open,
                 SearchScratch& scratch);

}  // namespace walkbake::path
