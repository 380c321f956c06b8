#pragma once

#include "../graph/spaces.hpp"

#include <memory>
#include <span>
#include <vector>

namespace walkbake::check {

/// Pixels in a row along a route.
using Stretch = std::vector<Point>;

/// Of the 4-connected routes over the pixels of `allowed` and `easy`, those with the fewest hard pixels:
/// the ones outside `easy`. One search from the starts serves every goal, and goes only as far as they need.
/// It is linear in the runs of `easy`, and in the hard pixels that close to a start, about eight at a time.
class ThinnestWalls {
public:
    /// `allowed` and `easy` must outlive it.
    ThinnestWalls(const Bitmap& allowed, const Space& easy, std::span<const Point> starts);
    ThinnestWalls(ThinnestWalls&&) noexcept;
    ~ThinnestWalls();

    /// The hard pixels of such a route to any of `goal`, in order. Of equal ones it takes one near the
    /// straight line. Empty if there is no route, or one needs none.
    [[nodiscard]] std::vector<Stretch> to(const Patch& goal);

private:
    class Search;
    std::unique_ptr<Search> search_;
};

/// The same for one start and one goal, searched from the one in the smaller region.
[[nodiscard]] std::vector<Stretch> thinnest_wall(const Bitmap& allowed, const Space& easy, Point from,
                                                 Point to);

[[nodiscard]] inline Point middle_of(const Stretch& stretch) {
    return stretch[stretch.size() / 2];
}

}  // namespace walkbake::check
