#pragma once

#include <walkbake/core/bitmap.hpp>

#include <functional>

namespace walkbake::check {

/// Square blocks over a bitmap. Block (i,j) covers `size` bits a side from `corner` + (i,j) * `size`.
struct Blocks {
    const Bitmap& homes;  ///< A bit a block.
    int size = 1;
    Point corner = {};
};

/// A way from one home block to another, through blocks that are not homes.
struct Bridge {
    Cell a;
    Cell b;
    Point middle;   ///< A set bit about half way.
    int steps = 0;  ///< From block to block.
};

/// Gives each set bit of `open` outside the homes to the home that is the fewest steps away through `open`,
/// and calls `visit` wherever the shares of two homes meet. So any two homes that such bits join are joined
/// by a chain of bridges. Linear in the words of `open`, and in its runs outside the homes once cut at the
/// blocks.
void for_each_bridge(const Bitmap& open, const Blocks& blocks,
                     const std::function<void(const Bridge&)>& visit);

}  // namespace walkbake::check
