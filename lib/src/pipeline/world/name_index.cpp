#include <walkbake/io/strings.hpp>
#include <walkbake/world/name_index.hpp>

#include <algorithm>
#include <set>

namespace walkbake {
namespace {

/// Up to this many names are all compared.
constexpr std::size_t few_names = 256;
/// On each side of the unknown name, in each order.
constexpr std::ptrdiff_t neighbours_compared = 16;

std::string lower_backwards(std::string_view name) {
    const std::string forwards = lower(name);
    return {forwards.rbegin(), forwards.rend()};
}

}  // namespace

NameIndex::NameIndex(std::vector<std::string> names) : names_(std::move(names)) {
    std::sort(names_.begin(), names_.end());
    names_.erase(std::unique(names_.begin(), names_.end()), names_.end());
    for (std::size_t i = 0; i < names_.size(); ++i) {
        by_beginning_.emplace_back(lower(names_[i]), i);
        by_end_.emplace_back(lower_backwards(names_[i]), i);
    }
    std::sort(by_beginning_.begin(), by_beginning_.end());
    std::sort(by_end_.begin(), by_end_.end());
}

std::vector<std::string> NameIndex::candidates_for(std::string_view unknown) const {
    if (names_.size() <= few_names) return names_;
    std::set<std::string> near;
    const auto add_neighbours = [&](const Order& order, const std::string& spelling) {
        const std::ptrdiff_t at =
            std::lower_bound(order.begin(), order.end(), Order::value_type(spelling, 0)) - order.begin();
        const std::ptrdiff_t end = std::min(at + neighbours_compared, std::ssize(order));
        for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(at - neighbours_compared, 0); i < end; ++i)
            near.insert(names_[order[static_cast<std::size_t>(i)].second]);
    };
    add_neighbours(by_beginning_, lower(unknown));
    add_neighbours(by_end_, lower_backwards(unknown));
    return {near.begin(), near.end()};
}

std::optional<std::string> NameIndex::nearest(std::string_view unknown) const {
    const std::vector<std::string> candidates = candidates_for(unknown);
    const std::string* found = nearest_name(unknown, candidates);
    return found != nullptr ? std::optional(*found) : std::nullopt;
}

std::string NameIndex::suggest(std::string_view unknown) const {
    const std::vector<std::string> candidates = candidates_for(unknown);
    return suggestion_text(nearest_name(unknown, candidates), names_);
}

}  // namespace walkbake
