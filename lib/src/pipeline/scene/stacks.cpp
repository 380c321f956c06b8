#include <walkbake/scene/stacks.hpp>

namespace walkbake {

std::uint32_t StackTable::tile_called(const std::string& name) {
    const auto [entry, is_new] = by_name_.try_emplace(name, static_cast<std::uint32_t>(names_.size()));
    if (is_new) names_.push_back(name);
    return entry->second;
}

StackId StackTable::put(StackId below, std::uint32_t tile) {
    if (below != bare_stack && stacks_[below].tile == tile) return below;
    const auto [entry, is_new] =
        by_parts_.try_emplace(std::uint64_t{below} << 32 | tile, static_cast<StackId>(stacks_.size()));
    if (is_new) stacks_.push_back({below, tile});
    return entry->second;
}

std::vector<StackId> StackTable::take_in(const StackTable& other) {
    std::vector<std::uint32_t> tiles;
    tiles.reserve(other.names_.size());
    for (const std::string& name : other.names_)
        tiles.push_back(tile_called(name));
    std::vector<StackId> numbers(other.stacks_.size(), bare_stack);
    for (std::size_t i = 1; i < numbers.size(); ++i)
        numbers[i] = put(numbers[other.stacks_[i].below], tiles[other.stacks_[i].tile]);
    return numbers;
}

}  // namespace walkbake
