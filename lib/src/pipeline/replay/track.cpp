#include <walkbake/core/limits.hpp>
#include <walkbake/replay/track.hpp>

namespace walkbake {
namespace {

constexpr std::uint16_t same_place = 0xFFFF;
constexpr std::uint16_t longest_repeat = 0xFFFF;
static_assert(same_place >= limits::map_side);

/// Makes every coordinate positive, so that no high half looks like `same_place`.
constexpr int wide_bias = 2 * limits::coordinate;

std::uint16_t low_half(int coordinate) {
    return static_cast<std::uint16_t>(coordinate);
}

std::uint16_t high_half(int coordinate) {
    return static_cast<std::uint16_t>((coordinate + wide_bias) >> 16);
}

int joined(std::uint16_t high, std::uint16_t low) {
    return (high << 16 | low) - wide_bias;
}

}  // namespace

void Track::push(Point position, std::int64_t frames) {
    frames_ += frames;
    if (entries_.empty() || position != last_) {
        if (Rect{0, 0, same_place, same_place}.contains(position)) {
            entries_.push_back({low_half(position.x), low_half(position.y)});
        } else {
            // A map of tiles can reach left of 0.
            entries_.push_back({same_place, 0});
            entries_.push_back({low_half(position.x), low_half(position.y)});
            entries_.push_back({high_half(position.x), high_half(position.y)});
        }
        last_ = position;
        --frames;
    }
    while (frames > 0) {
        if (entries_.back().x != same_place || entries_.back().y == longest_repeat)
            entries_.push_back({same_place, 0});
        const std::int64_t added = std::min<std::int64_t>(frames, longest_repeat - entries_.back().y);
        entries_.back().y = static_cast<std::uint16_t>(entries_.back().y + added);
        frames -= added;
    }
}

Track::Stay Track::next(std::size_t& cursor) const {
    if (cursor >= entries_.size()) return {};
    Stay stay{{entries_[cursor].x, entries_[cursor].y}, 1};
    if (entries_[cursor].x == same_place) {
        const Entry low = entries_[++cursor];
        const Entry high = entries_[++cursor];
        stay.position = {joined(high.x, low.x), joined(high.y, low.y)};
    }
    while (++cursor < entries_.size() && entries_[cursor].x == same_place && entries_[cursor].y > 0)
        stay.frames += entries_[cursor].y;
    return stay;
}

std::vector<Point> Track::positions() const {
    std::vector<Point> all;
    for (std::size_t cursor = 0; cursor < entries_.size();) {
        const Stay stay = next(cursor);
        all.insert(all.end(), stay.frames, stay.position);
    }
    return all;
}

}  // namespace walkbake
