// Why a game's story never brings something about: nothing would, or what would needs something else, or lies
// out of reach.
#include "cause_finder.hpp"

namespace walkbake::check {
namespace {

/// A longer tale helps nobody.
constexpr std::size_t most_keys_told = 8;

}  // namespace

const Story* story_of(const World& world) {
    for (const WorldMap& map : world.maps())
        if (map.story) return map.story->game.get();
    return nullptr;
}

std::optional<CauseFinder::Target> CauseFinder::target_of(const StorySource& source) const {
    const std::optional<std::size_t> map = reach_.world().map_called(source.map);
    if (!map || reach_.world().map(*map).error) return std::nullopt;
    Target target{*map, source.at, source.place, std::nullopt, {graph_.node_of(*map, no_region)}};
    if (source.cells.empty()) return target;
    Rect box;
    for (const Cell cell : source.cells)
        box = hull(box, {cell.x, cell.y, 1, 1});
    Patch cells{Mask{Bitmap(box.size())}, box.corner()};
    for (const Cell cell : source.cells)
        cells.mask.solid.set(cell.x - box.x, cell.y - box.y);
    target.zone = {BitArea::of(std::move(cells))};
    target.nodes = graph_.nodes_in(*map, *target.zone);
    return target;
}

const StorySource* CauseFinder::likeliest_of(const StoryNeed& need) {
    const StorySource* best = nullptr;
    std::tuple<bool, int, bool> least;
    for (const StorySource& source : need.sources) {
        const std::optional<Target> target = target_of(source);
        if (!target) continue;
        const bool is_reached = reach_.got.holds_any(target->nodes);
        const bool is_circle = std::count(keys_at_hand_.begin(), keys_at_hand_.end(), source.needs) > 0;
        const int barriers = is_reached ? 0 : approach_to(target->nodes).value_or(Approach{}).barriers;
        const std::tuple rank(is_circle, barriers, !reach_.visits(target->map));
        if (best != nullptr && rank >= least) continue;
        best = &source;
        least = rank;
    }
    return best;
}

Unmet CauseFinder::unmet_of(std::string key) {
    Unmet unmet{{}, story_of(reach_.world())};
    const std::size_t depth = keys_at_hand_.size();
    while (!key.empty()) {
        Unmet::Step& step = unmet.chain.emplace_back(Unmet::Step{key});
        unmet.is_circle = std::count(keys_at_hand_.begin(), keys_at_hand_.end(), key) > 0;
        if (unmet.is_circle || unmet.story == nullptr || keys_at_hand_.size() == most_keys_told) break;
        const auto need = unmet.story->needs.find(key);
        if (need == unmet.story->needs.end()) break;
        keys_at_hand_.push_back(key);
        step.need = &need->second;
        step.source = likeliest_of(need->second);
        if (step.source == nullptr) break;
        const Target target = *target_of(*step.source);
        const bool is_there = reach_.got.holds_any(target.nodes) || (!target.zone && reach_.sees(target.map));
        if (!is_there) unmet.source_cause = std::make_shared<Cause>(explain(target, Gates::played));
        key = is_there ? step.source->needs : "";
    }
    keys_at_hand_.resize(depth);
    return unmet;
}

}  // namespace walkbake::check
