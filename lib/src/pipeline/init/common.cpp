#include "common.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/platform/paths.hpp>

#include <algorithm>

namespace walkbake::starter {

std::string reference_from(const std::string& referrer, const std::string& target) {
    return path_beside(path_from(referrer, path_beside(target, ".")) + "/", file_name(target));
}

void require_room_for(const std::string& file, const StarterOptions& options) {
    if (!options.replace && platform::kind_of(file) == platform::PathKind::file)
        throw Error({file}, "this file is already there",
                    "name another with -o, or add --force to replace it");
}

Extent largest_region(const Grid& grid) {
    std::vector<Extent> regions(grid.regions.count + 1);
    for (int y = 0; y < grid.rows(); ++y) {
        for (const Regions::Run& run : grid.regions.row(y)) {
            Extent& extent = regions[run.region];
            if (extent.cells == 0) extent.first = {run.begin + (run.end - run.begin) / 4, y};
            extent.last = {run.end - 1 - (run.end - run.begin) / 4, y};
            extent.cells += run.end - run.begin;
        }
    }
    return *std::max_element(regions.begin(), regions.end(),
                             [](const Extent& a, const Extent& b) { return a.cells < b.cells; });
}

}  // namespace walkbake::starter
