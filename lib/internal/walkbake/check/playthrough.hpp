#pragma once

#include <walkbake/check/check.hpp>

// TEMPORARY: the page is moving to `World::play` and `Finding::vantage`.
namespace walkbake {

struct Playthrough {
    using Keys = std::vector<std::size_t>;
    struct Approach {
        std::optional<Point> at = {};
        Keys keys = {};
    };
    std::vector<WorldPoint> keys;
    Range key_range;
    std::map<std::pair<std::size_t, std::size_t>, Keys> gates;
    std::map<std::size_t, Keys> links;
    std::vector<std::vector<Approach>> approaches;
};

inline Playthrough play_through(const World&, std::span<const CheckResult> results, const Rules&) {
    Playthrough none;
    for (const CheckResult& result : results)
        none.approaches.emplace_back(result.findings.size());
    return none;
}

}  // namespace walkbake
