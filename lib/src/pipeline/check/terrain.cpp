#include "terrain.hpp"

#include "shapes.hpp"

#include <numeric>

namespace walkbake::check {
namespace {

constexpr std::size_t kept_bytes = std::size_t{128} << 20;
constexpr std::size_t least_kept = 2;
constexpr std::size_t most_kept = 64;

std::size_t bytes_of(const Space& space) {
    return space.free.open.words().size_bytes() + space.regions.runs.view().size_bytes();
}

/// Takes from `space` the positions where `body` would touch `gate`, working only on the gate's surroundings.
void shut_gate(FreeSpace& space, const Body& body, const Patch& gate) {
    const Size size = gate.mask.size();
    const Size pad = body.size();
    const Mask alone{cropped(gate.mask.solid, {-pad.w, -pad.h, size.w + 2 * pad.w, size.h + 2 * pad.h})};
    // From these positions the body lies within `alone`, so that its border does not count as a wall.
    const Rect near = Rect::at(body.anchor(), {size.w + pad.w + 1, size.h + pad.h + 1});
    blend(space.open, cropped(free_space(alone, body).open, near),
          gate.at - Point{pad.w, pad.h} + near.corner(), Blend::intersect);
}

}  // namespace

FreeSpace with_room(Bitmap open, int spare) {
    invert(open);
    return free_space({std::move(open)}, *Body::box({spare + 1, spare + 1}));
}

Terrain::Terrain(const Mask& mask, std::vector<Lock> locks) : mask_(mask), locks_(std::move(locks)) {}

FreeSpace Terrain::make_free_space(const Body& body, const Shut& shut, int spare) {
    if (spare > 0) return with_room(space(body, shut)->free.open, spare);
    if (shut.empty()) return free_space(mask_, body);
    FreeSpace free = space(body)->free;
    for (const std::size_t lock : shut)
        shut_gate(free, body, locks_[lock].area);
    return free;
}

void Terrain::trim_cache() {
    std::size_t bytes = 0;
    for (const KeptSpace& kept : spaces_)
        bytes += bytes_of(*kept.space);
    while (spaces_.size() > most_kept || (spaces_.size() > least_kept && bytes > kept_bytes)) {
        bytes -= bytes_of(*spaces_.front().space);
        spaces_.erase(spaces_.begin());
    }
}

std::shared_ptr<const Space> Terrain::space(const Body& body, const Shut& shut, int spare) {
    const auto kept = std::find_if(spaces_.begin(), spaces_.end(), [&](const KeptSpace& each) {
        return each.spare == spare && each.shut == shut && each.body == body;
    });
    if (kept != spaces_.end()) {
        std::rotate(kept, kept + 1, spaces_.end());
        return spaces_.back().space;
    }
    auto made = std::make_shared<Space>();
    made->free = make_free_space(body, shut, spare);
    made->regions = label_regions(made->free.open);
    spaces_.push_back({body, shut, spare, made});
    trim_cache();
    return made;
}

void Terrain::set_key_range(int pixels) {
    if (pixels != key_range_) plays_.clear();
    key_range_ = pixels;
}

std::optional<Point> Terrain::key_spot(const Space& space, std::optional<RegionId> region, Point key) const {
    return nearest_within(space.regions, key, key_range_,
                          [&](RegionId here, Point) { return !region || here == *region; });
}

Reach Terrain::play(const Body& body, Point start, std::optional<std::size_t> jammed) {
    Reach reach;
    reach.shut.resize(locks_.size());
    std::iota(reach.shut.begin(), reach.shut.end(), std::size_t{0});
    // A body opens at least the gates that one which covers it has opened.
    bool is_known = false;
    for (const KeptPlay& kept : plays_) {
        if (jammed || kept.start != start || !covers(kept.body, body)) continue;
        if (kept.shut.size() < reach.shut.size()) reach.shut = kept.shut;
        is_known = is_known || kept.body == body;
    }
    const auto open_gates = [&] {
        return std::erase_if(reach.shut, [&](std::size_t lock) {
            const auto& keys = locks_[lock].keys;
            return lock != jammed && std::all_of(keys.begin(), keys.end(), [&](const NamedPoint& key) {
                       return has_key(reach, key.at);
                   });
        });
    };
    open_gates();  // Those that need no key.
    do {
        reach.space = space(body, reach.shut);
        reach.region = reach.space->regions.at(start);
    } while (open_gates() > 0);

    if (!is_known && !jammed && !locks_.empty()) {
        if (plays_.size() == most_kept) plays_.erase(plays_.begin());
        plays_.push_back({body, start, reach.shut});
    }
    return reach;
}

}  // namespace walkbake::check
