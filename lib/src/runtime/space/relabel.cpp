// The changed rows and one more on each side make a band. Every way into the band leads through those two
// rims, which have not changed. So if the runs of the rims that the band joined before are joined by it
// still, no region has been cut, and the band's new groups only have to be merged with the regions that they
// touch.
#include <walkbake/core/disjoint_sets.hpp>
#include <walkbake/space/relabel.hpp>

namespace walkbake {
namespace {

Bitmap bits_of(const Regions& regions, Rect band) {
    Bitmap bits(band.size());
    for (int y = 0; y < band.h; ++y)
        for (const Regions::Run& run : regions.row(band.y + y))
            fill_run(bits.edit_row(y), run.begin, run.end);
    return bits;
}

/// The runs of `before` with those of `band` in place of the rows from `top` on. The band's regions are
/// numbered after those of `before`.
Regions spliced(const Regions& before, const Regions& band, int top) {
    const std::uint32_t first = before.row_starts[top];
    const std::uint32_t end = before.row_starts[top + band.height()];
    std::vector<Regions::Run> runs;
    runs.reserve(before.runs.size() + band.runs.size());
    runs.assign(before.runs.begin(), before.runs.begin() + first);
    for (const Regions::Run& run : band.runs)
        runs.push_back({run.begin, run.end, before.count + run.region});
    const std::uint32_t growth = static_cast<std::uint32_t>(runs.size()) - end;  // Modular, if it shrank.
    runs.insert(runs.end(), before.runs.begin() + end, before.runs.end());

    std::vector<std::uint32_t> starts(before.row_starts.begin(), before.row_starts.end());
    for (int y = 0; y < band.height(); ++y)
        starts[top + y] = first + band.row_starts[y];
    for (std::size_t y = top + band.height(); y < starts.size(); ++y)
        starts[y] += growth;
    return {Array(std::move(runs)), Array(std::move(starts)), before.count + band.count};
}

/// Gives the regions that `sets` joins one number, and all of them their numbers in reading order.
void renumber(Regions& regions, DisjointSets& sets) {
    std::vector<RegionId> numbers(regions.count + 1, no_region);
    regions.count = 0;
    for (Regions::Run& run : regions.runs.edit()) {
        RegionId& number = numbers[run.region];
        if (number == no_region) {
            RegionId& shared = numbers[sets.root_of(run.region)];
            if (shared == no_region) shared = ++regions.count;
            number = shared;
        }
        run.region = number;
    }
}

/// Nothing if a region is cut in two as far as the band shows.
std::optional<Regions> relabelled_by_band(const Regions& before, const Bitmap& bitmap, Rect changed) {
    const Rect band = intersection({0, changed.y - 1, bitmap.width(), changed.h + 2}, bitmap.rect());
    const Regions old_groups = label_regions(bits_of(before, band));
    const Regions new_groups = label_regions(cropped(bitmap, band));

    DisjointSets sets(before.count + new_groups.count + 1);
    std::vector<RegionId> became(old_groups.count + 1, no_region);
    for (const int rim : {changed.y - 1, changed.bottom()}) {
        if (rim < 0 || rim >= bitmap.height()) continue;
        for (std::size_t i = 0; i < before.row(rim).size(); ++i) {
            const RegionId group = new_groups.row(rim - band.y)[i].region;
            RegionId& successor = became[old_groups.row(rim - band.y)[i].region];
            if (successor != no_region && successor != group) return std::nullopt;
            successor = group;
            sets.join(before.row(rim)[i].region, before.count + group);
        }
    }
    Regions regions = spliced(before, new_groups, band.y);
    renumber(regions, sets);
    return regions;
}

}  // namespace

Regions relabelled(const Regions& before, const Bitmap& bitmap, Rect changed) {
    // The two sides of a new wall mostly meet again nearby, which a taller band shows.
    constexpr int most_of_the_height = 4;  // As a divisor. A band is labelled twice, and may still fail.
    for (; changed.h * most_of_the_height <= bitmap.height(); changed = changed.grown(changed.h))
        if (auto regions = relabelled_by_band(before, bitmap, changed)) return *std::move(regions);
    return label_regions(bitmap);
}

}  // namespace walkbake
