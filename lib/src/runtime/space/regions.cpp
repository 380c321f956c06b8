// Run-based labelling, after He, Chao and Suzuki, "A Run-Based Two-Scan Labeling Algorithm" (2008).
#include <walkbake/space/regions.hpp>

namespace walkbake {
namespace {

/// Union-find kept in the runs themselves: until the last pass, `region` is the index of an earlier run of
/// the same group, or the run's own.
RegionId root_of(std::vector<Regions::Run>& runs, RegionId index) {
    while (runs[index].region != index) {
        const RegionId grandparent = runs[runs[index].region].region;
        runs[index].region = grandparent;
        index = grandparent;
    }
    return index;
}

void join(std::vector<Regions::Run>& runs, RegionId a, RegionId b) {
    a = root_of(runs, a);
    b = root_of(runs, b);
    runs[std::max(a, b)].region = std::min(a, b);
}

}  // namespace

RegionId Regions::at(int x, int y) const {
    if (y < 0 || y >= height()) return no_region;
    const auto runs_here = row(y);
    const auto run =
        std::partition_point(runs_here.begin(), runs_here.end(), [x](const Run& r) { return r.end <= x; });
    return run != runs_here.end() && run->begin <= x ? run->region : no_region;
}

Regions label_regions(const Bitmap& bitmap) {
    std::vector<Regions::Run> runs;
    std::vector<std::uint32_t> row_starts{0};
    for (int y = 0; y < bitmap.height(); ++y) {
        const std::uint32_t above_end = row_starts[y];
        std::uint32_t above = y > 0 ? row_starts[y - 1] : 0;
        for_each_run(bitmap.row(y), [&](int begin, int end) {
            while (above < above_end && runs[above].end <= begin)
                ++above;
            const auto touches = [&](std::uint32_t i) { return i < above_end && runs[i].begin < end; };
            // Most runs lie under just one, and take its group with no search for the root.
            const auto index = static_cast<RegionId>(runs.size());
            runs.push_back({static_cast<std::uint16_t>(begin), static_cast<std::uint16_t>(end),
                            touches(above) ? runs[above].region : index});
            for (std::uint32_t i = above + 1; touches(i); ++i)
                join(runs, i, index);
        });
        row_starts.push_back(static_cast<std::uint32_t>(runs.size()));
    }

    RegionId count = 0;
    for (std::size_t i = 0; i < runs.size(); ++i)
        runs[i].region = runs[i].region == i ? ++count : runs[runs[i].region].region;
    return {Array(std::move(runs)), Array(std::move(row_starts)), count};
}

}  // namespace walkbake
