#include "spaces.hpp"

#include <walkbake/map/zone.hpp>

#include <algorithm>

namespace walkbake::check {

void Spaces::forget_oldest() {
    constexpr std::size_t most_bytes = std::size_t{128} << 20;
    constexpr std::size_t least_entries = 2;
    constexpr std::size_t most_entries = 64;
    const auto bytes_of = [](const Kept& each) {
        return each.space->free.open.words().size_bytes() + each.space->regions.runs.view().size_bytes();
    };
    std::size_t bytes = 0;
    for (const Kept& each : kept_)
        bytes += bytes_of(each);
    while (kept_.size() > most_entries || (kept_.size() > least_entries && bytes > most_bytes)) {
        bytes -= bytes_of(kept_.front());
        kept_.erase(kept_.begin());
    }
}

FreeSpace Spaces::make_free_space(const Body& body, const Shut& shut) {
    if (shut.empty()) return free_space(map_.mask(), body);
    FreeSpace free = space(body)->free;
    for (const std::size_t gate : shut) {
        const Patch barred = positions_over(map_.gates()[gate].area, body);
        blend(free.open, barred.mask.solid, barred.at, Blend::subtract);
    }
    return free;
}

std::shared_ptr<const Space> Spaces::space(const Body& body, const Shut& shut) {
    const auto known = std::find_if(kept_.begin(), kept_.end(),
                                    [&](const Kept& each) { return each.shut == shut && each.body == body; });
    if (known != kept_.end()) {
        std::rotate(known, known + 1, kept_.end());
    } else {
        FreeSpace free = make_free_space(body, shut);
        Regions regions = label_regions(free.open);
        kept_.push_back({body, shut, std::make_shared<Space>(Space{std::move(free), std::move(regions)})});
        forget_oldest();
    }
    return kept_.back().space;
}

std::shared_ptr<const RegionGraph> Spaces::graph(const Body& body, std::span<const Patch> cuts) {
    if (map_.tiling() != nullptr)
        return std::make_shared<RegionGraph>(
            region_graph(make_free_space(body, {}).open, map_.tiling(), cuts));
    if (cuts.empty()) return std::make_shared<RegionGraph>(RegionGraph{space(body)->regions});
    return std::make_shared<RegionGraph>(region_graph(space(body)->free.open, nullptr, cuts));
}

}  // namespace walkbake::check
