#include <walkbake/map/spaces.hpp>
#include <walkbake/map/zone.hpp>

#include <algorithm>

namespace walkbake {

Spaces::Kept Spaces::find(const Body& body, const Shut& shut) {
    const auto found = std::find_if(kept_.begin(), kept_.end(),
                                    [&](const Kept& each) { return each.shut == shut && each.body == body; });
    return found == kept_.end() ? Kept{body, shut} : *found;
}

void Spaces::keep(Kept entry) {
    constexpr std::size_t most_bytes = std::size_t{128} << 20;
    constexpr std::size_t least_entries = 2;
    constexpr std::size_t most_entries = 64;
    const auto bytes_of = [](const Kept& each) {
        const std::size_t graph = each.graph ? each.graph->regions.runs.view().size_bytes() : 0;
        if (!each.space) return graph;
        return graph + each.space->free.open.words().size_bytes() +
               each.space->regions.runs.view().size_bytes();
    };
    std::erase_if(kept_,
                  [&](const Kept& each) { return each.shut == entry.shut && each.body == entry.body; });
    kept_.push_back(std::move(entry));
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
    Kept entry = find(body, shut);
    if (!entry.space) {
        FreeSpace free = make_free_space(body, shut);
        Regions regions = label_regions(free.open);
        entry.space = std::make_shared<Space>(Space{std::move(free), std::move(regions)});
    }
    keep(entry);
    return entry.space;
}

std::shared_ptr<const RegionGraph> Spaces::graph(const Body& body) {
    if (const Kept known = find(body, {}); known.graph) return known.graph;
    std::vector<Patch> barred;
    for (const Gate& gate : map_.gates())
        barred.push_back(positions_over(gate.area, body));
    RegionGraph made;
    if (map_.tiling() != nullptr) {
        made = region_graph(make_free_space(body, {}).open, map_.tiling(), barred);
    } else if (barred.empty()) {
        made.regions = space(body)->regions;
    } else {
        made = region_graph(space(body)->free.open, nullptr, barred);
    }
    Kept entry = find(body, {});
    entry.graph = std::make_shared<RegionGraph>(std::move(made));
    keep(entry);
    return entry.graph;
}

}  // namespace walkbake
