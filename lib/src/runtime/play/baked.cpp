#include <walkbake/play/baked.hpp>
#include <walkbake/store/take_part.hpp>

namespace walkbake {
namespace {

void rename_map(PlayMap& map, std::string_view name) {
    const std::string former = std::exchange(map.name, name);
    if (former.empty()) return;
    // Only a link's needs spell out their own map.
    for (Link& link : map.links) {
        if (link.to_map == former) link.to_map = name;
        for (std::string& need : link.needs)
            if (need.starts_with(former + ':')) need.replace(0, former.size(), name);
    }
}

}  // namespace

Result<PlayMap> read_play_map(const BakedMap& baked, std::string_view name) {
    PlayMap map{{}, Lattice(baked.size())};
    if (baked.has_tiles()) {
        const Result<Tiling> tiling = baked.tiling();
        if (!tiling) return tiling.failure();
        map.lattice = {*tiling, baked.size()};
    }
    for (const auto& failure : {take_part(baked.name(), map.name), take_part(baked.points(), map.points),
                                take_part(baked.gates(), map.gates), take_part(baked.links(), map.links),
                                take_part(baked.key_reach(), map.key_reach)})
        if (failure) return *failure;
    if (!name.empty()) rename_map(map, name);
    return map;
}

void remove_locks(PlayMap& map) {
    for (Gate& gate : map.gates)
        gate = {gate.name, std::move(gate.area), {}};
    for (Link& link : map.links)
        link.needs.clear();
}

}  // namespace walkbake
